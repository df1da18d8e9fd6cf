#pragma once

//! Calls `ROW(Trait, function, arity, home)` for each math function but `sincos`, which has output parameters. `home`
//! says what implements it for numbers: `std`; `scalar`, for `detail::scalar`; or `real`, for `detail::scalar` after
//! integers have been converted to floating point.
#define ALPAKA_MATH_TABLE(ROW)        \
    ROW(Abs, abs, 1, scalar)          \
    ROW(Acos, acos, 1, std)           \
    ROW(Acosh, acosh, 1, std)         \
    ROW(Arg, arg, 1, scalar)          \
    ROW(Asin, asin, 1, std)           \
    ROW(Asinh, asinh, 1, std)         \
    ROW(Atan, atan, 1, std)           \
    ROW(Atan2, atan2, 2, std)         \
    ROW(Atanh, atanh, 1, std)         \
    ROW(Cbrt, cbrt, 1, std)           \
    ROW(Ceil, ceil, 1, std)           \
    ROW(Conj, conj, 1, scalar)        \
    ROW(Copysign, copysign, 2, std)   \
    ROW(Cos, cos, 1, std)             \
    ROW(Cosh, cosh, 1, std)           \
    ROW(Erf, erf, 1, std)             \
    ROW(Erfc, erfc, 1, std)           \
    ROW(Exp, exp, 1, std)             \
    ROW(Exp2, exp2, 1, std)           \
    ROW(Expm1, expm1, 1, real)        \
    ROW(Floor, floor, 1, std)         \
    ROW(Fma, fma, 3, std)             \
    ROW(Fmod, fmod, 2, std)           \
    ROW(Hypot, hypot, 2, std)         \
    ROW(Isfinite, isfinite, 1, std)   \
    ROW(Isinf, isinf, 1, std)         \
    ROW(Isnan, isnan, 1, std)         \
    ROW(Lgamma, lgamma, 1, real)      \
    ROW(Llround, llround, 1, std)     \
    ROW(Log, log, 1, std)             \
    ROW(Log10, log10, 1, std)         \
    ROW(Log1p, log1p, 1, real)        \
    ROW(Log2, log2, 1, std)           \
    ROW(Lround, lround, 1, std)       \
    ROW(Max, max, 2, scalar)          \
    ROW(Min, min, 2, scalar)          \
    ROW(Pow, pow, 2, std)             \
    ROW(Remainder, remainder, 2, std) \
    ROW(Round, round, 1, std)         \
    ROW(Rsqrt, rsqrt, 1, scalar)      \
    ROW(Sin, sin, 1, std)             \
    ROW(Sinh, sinh, 1, std)           \
    ROW(Sqrt, sqrt, 1, real)          \
    ROW(Tan, tan, 1, std)             \
    ROW(Tanh, tanh, 1, std)           \
    ROW(Tgamma, tgamma, 1, std)       \
    ROW(Trunc, trunc, 1, std)

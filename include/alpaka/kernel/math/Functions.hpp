#pragma once

#include "alpaka/kernel/math/Scalar.hpp"
#include "alpaka/model/Acc.hpp"
#include "alpaka/target/Linkage.hpp"

#include <numbers>

//! Calls `ROW(Trait, function, arity, home)` for each math function but `sincos`, which has output parameters. `home`
//! says what implements it for numbers: `std` or `target`, which get integers as floating-point numbers, or
//! `scalar`, for `detail::scalar`.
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
    ROW(Expm1, expm1, 1, target)      \
    ROW(Floor, floor, 1, std)         \
    ROW(Fma, fma, 3, std)             \
    ROW(Fmod, fmod, 2, std)           \
    ROW(Hypot, hypot, 2, std)         \
    ROW(Isfinite, isfinite, 1, std)   \
    ROW(Isinf, isinf, 1, std)         \
    ROW(Isnan, isnan, 1, std)         \
    ROW(Lgamma, lgamma, 1, target)    \
    ROW(Llround, llround, 1, std)     \
    ROW(Log, log, 1, std)             \
    ROW(Log10, log10, 1, std)         \
    ROW(Log1p, log1p, 1, target)      \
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
    ROW(Sqrt, sqrt, 1, target)        \
    ROW(Tan, tan, 1, std)             \
    ROW(Tanh, tanh, 1, std)           \
    ROW(Tgamma, tgamma, 1, std)       \
    ROW(Trunc, trunc, 1, std)

//! The constants `e`, `inv_pi`, `ln2`, `ln10`, `log2e`, `log10e`, `pi` and `sqrt2` of `<numbers>`.
//! Each is a `double`, and has a form for other types such as `pi_v<float>`.
namespace alpaka::math::constants
{
    // clang-format off
    using std::numbers::e,      std::numbers::e_v;
    using std::numbers::inv_pi, std::numbers::inv_pi_v;
    using std::numbers::ln10,   std::numbers::ln10_v;
    using std::numbers::ln2,    std::numbers::ln2_v;
    using std::numbers::log10e, std::numbers::log10e_v;
    using std::numbers::log2e,  std::numbers::log2e_v;
    using std::numbers::pi,     std::numbers::pi_v;
    using std::numbers::sqrt2,  std::numbers::sqrt2_v;
    // clang-format on
} // namespace alpaka::math::constants

//! Math functions for kernels, which are called as in `math::sqrt(acc, x)`.
//! Outside a kernel, pass `math::MathStdLib{}` for `acc`. The other arguments are numbers, Complex numbers, packs or a
//! type of your own, and are taken by value. Each function returns what the one of its name in `<cmath>` or `<complex>`
//! does, apart from these:
//! - `rsqrt(acc, x)` is `1 / sqrt(x)`.
//! - In `min` and `max`, a number wins against NaN.
//! - `conj` of a real number is a Complex.
//! - `sqrt` and `rsqrt` need not set `errno`, and `lgamma` leaves `signgam` alone.
namespace alpaka::math
{
    //! Stands in for `acc` outside a kernel. It is also the context that math traits get on CPUs.
    struct MathStdLib
    {
    };

    //! The context that math traits get on GPUs and the emulator. It may stand in for `acc` too.
    struct MathGpuBuiltIn
    {
    };
} // namespace alpaka::math

namespace alpaka::detail
{
    template<typename T>
    consteval auto isHostMath() -> bool
    {
        if constexpr(concepts::Acc<T>)
            return std::is_same_v<MemorySpace<AccToTag<T>>, space::Host>;
        else
        {
            static_assert(
                std::is_base_of_v<math::MathStdLib, T> || std::is_base_of_v<math::MathGpuBuiltIn, T>,
                "The first argument of a math function is the accelerator, or math::MathStdLib{} outside a kernel.");
            return std::is_base_of_v<math::MathStdLib, T>;
        }
    }

    template<typename T>
    using MathContextOf = std::conditional_t<isHostMath<Bare<T>>(), math::MathStdLib, math::MathGpuBuiltIn>;
} // namespace alpaka::detail

#define ALPAKA_MATH_LIST_1(ITEM) ITEM(TA, a)
#define ALPAKA_MATH_LIST_2(ITEM) ITEM(TA, a), ITEM(TB, b)
#define ALPAKA_MATH_LIST_3(ITEM) ITEM(TA, a), ITEM(TB, b), ITEM(TC, c)
#define ALPAKA_MATH_TYPENAME(T, value) typename T
#define ALPAKA_MATH_TYPE(T, value) T
#define ALPAKA_MATH_PARAMETER(T, value) T value
#define ALPAKA_MATH_VALUE(T, value) value

// GPU compilers lack some of <cmath>'s overloads for integers and mixed types, so those are converted here.
#define ALPAKA_MATH_CALL_FLOATING(home, name)                     \
    using std::name;                                              \
    if constexpr((Number<Ts> && ...))                             \
        return home::name(static_cast<Floating<Ts...>>(args)...); \
    else                                                          \
        return name(args...)
#define ALPAKA_MATH_CALL_std(name) ALPAKA_MATH_CALL_FLOATING(std, name)
#define ALPAKA_MATH_CALL_target(name) ALPAKA_MATH_CALL_FLOATING(ThisTarget, name)
#define ALPAKA_MATH_CALL_scalar(name) \
    using scalar::name;               \
    return name(args...)

// Arguments are taken by value: GPU code cannot refer to a host constant such as `constants::pi`.
#define ALPAKA_MATH_FUNCTION(Name, name, arity, home)                                                              \
    namespace detail                                                                                               \
    {                                                                                                              \
        struct Default##Name                                                                                       \
        {                                                                                                          \
            ALPAKA_NO_HOST_ACC_WARNING                                                                             \
            template<typename TContext, typename... Ts>                                                            \
            ALPAKA_FN_HOT auto operator()(TContext const&, Ts const&... args) const                                \
            {                                                                                                      \
                ALPAKA_MATH_CALL_##home(name);                                                                     \
            }                                                                                                      \
        };                                                                                                         \
    }                                                                                                              \
    namespace math::trait                                                                                          \
    {                                                                                                              \
        /*! Specialise it to define this function for a type of your own. See alpaka::math::trait. */              \
        template<typename TContext, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_TYPENAME), typename TSfinae = void>       \
        struct Name : detail::Default##Name                                                                        \
        {                                                                                                          \
        };                                                                                                         \
    }                                                                                                              \
    namespace math                                                                                                 \
    {                                                                                                              \
        /*! Computes this function in a kernel. See alpaka::math for the types that it takes and gives. */         \
        ALPAKA_NO_HOST_ACC_WARNING                                                                                 \
        template<typename TAcc, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_TYPENAME), typename = detail::InstructionSet> \
        ALPAKA_FN_HOT auto name(TAcc const&, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_PARAMETER))                      \
        {                                                                                                          \
            using Context = detail::MathContextOf<TAcc>;                                                           \
            using Trait = trait::Name<Context, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_TYPE)>;                        \
            return Trait{}(Context{}, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_VALUE));                                \
        }                                                                                                          \
    }

namespace alpaka
{
    ALPAKA_MATH_TABLE(ALPAKA_MATH_FUNCTION)
} // namespace alpaka

#undef ALPAKA_MATH_FUNCTION
#undef ALPAKA_MATH_CALL_scalar
#undef ALPAKA_MATH_CALL_target
#undef ALPAKA_MATH_CALL_std
#undef ALPAKA_MATH_CALL_FLOATING
#undef ALPAKA_MATH_VALUE
#undef ALPAKA_MATH_PARAMETER
#undef ALPAKA_MATH_TYPE
#undef ALPAKA_MATH_TYPENAME
#undef ALPAKA_MATH_LIST_3
#undef ALPAKA_MATH_LIST_2
#undef ALPAKA_MATH_LIST_1

namespace alpaka::math
{
    //! One trait for each math function, such as `Sqrt<Context, X>` and `Atan2<Context, Y, X>`.
    //! Specialise it with `operator()(Context const&, args...)` for a type of your own. The context is MathStdLib or
    //! MathGpuBuiltIn. By default a trait calls the function of the same name that argument-dependent lookup finds.
    namespace trait
    {
        //! Specialise it to define math::sincos for a type of your own. By default it calls `sincos`, or `sin` and
        //! `cos`.
        template<typename TContext, typename T, typename TSfinae = void>
        struct SinCos
        {
            ALPAKA_NO_HOST_ACC_WARNING
            ALPAKA_FN_HOT void operator()(TContext const& /*context*/, T const& angle, T& sine, T& cosine) const
            {
                using detail::scalar::sincos;
                sincos(angle, sine, cosine);
            }
        };
    } // namespace trait

    //! Writes the sine and the cosine of `angle`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc, typename T, typename = detail::InstructionSet>
    ALPAKA_FN_HOT void sincos(TAcc const& /*acc*/, std::type_identity_t<T> angle, T& sine, T& cosine)
    {
        using Context = detail::MathContextOf<TAcc>;
        trait::SinCos<Context, T>{}(Context{}, angle, sine, cosine);
    }
} // namespace alpaka::math

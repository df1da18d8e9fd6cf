#pragma once

// The vector functions of glibc's libmvec on x86-64, which linking the math library brings in. Only those for the
// widest registers are used: the others may round differently, and a result must not depend on the width of its pack.
//
// On extreme arguments they raise floating-point exceptions that <cmath> does not, so such lanes go to <cmath>.

#include "alpaka/target/Register.hpp"

#include <limits>

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename T>
    using WholeRegister = Register<T, registerBytes / sizeof(T)>;

    //! Tests of a register's lanes, each of which gives its answer in their sign bits. They read the lanes as integers,
    //! and so raise no exception for NaN, which is beyond any limit.
    template<typename T>
    struct LaneTests
    {
        using Word = UnsignedOfSize<sizeof(T)>;
        using Words = Register<Word, registerBytes / sizeof(T)>;
        static constexpr Word sign = Word{1} << (8 * sizeof(T) - 1);
        static constexpr T largest = std::numeric_limits<T>::max();

        Words bits;

        [[nodiscard]] ALPAKA_FN_INLINE auto notPositiveAndFinite() const -> Words
        {
            return (bits - 1) | (detail::bitCast<Word>(T(largest)) - bits);
        }

        //! Whether the magnitude is above `limit`.
        [[nodiscard]] ALPAKA_FN_INLINE auto above(T limit) const -> Words
        {
            return detail::bitCast<Word>(limit) - (bits & ~sign);
        }

        [[nodiscard]] ALPAKA_FN_INLINE auto below(T limit) const -> Words
        {
            return (bits & ~sign) - detail::bitCast<Word>(limit);
        }

        [[nodiscard]] ALPAKA_FN_INLINE auto notFinite() const -> Words
        {
            return above(largest);
        }

        //! Whether a polynomial in it may overflow.
        [[nodiscard]] ALPAKA_FN_INLINE auto large() const -> Words
        {
            return above(sizeof(T) == 4 ? 0x1p20F : 0x1p60F);
        }

        [[nodiscard]] ALPAKA_FN_INLINE auto tiny() const -> Words
        {
            return below(0x1p-60F);
        }

        //! Whether `exp` of it is near the end of the normal numbers.
        [[nodiscard]] ALPAKA_FN_INLINE auto largeExponent() const -> Words
        {
            return above(sizeof(T) == 4 ? 87 : 708);
        }

        //! For positive lanes and moderate exponents: whether `exponent * log2(lane)` may be beyond ±1000. The bits of
        //! a number are about its logarithm, which serves for both `log2` and the product.
        [[nodiscard]] ALPAKA_FN_INLINE auto largePower(LaneTests exponent) const -> Words
        {
            constexpr int exponentBits = sizeof(T) == 4 ? 8 : 11;
            constexpr T lead = 1 << exponentBits;
            auto const biased = bits >> exponentBits | detail::bitCast<Word>(lead);
            auto const logarithm = reinterpret_cast<WholeRegister<T>>(biased) - (lead + lead / 2 - 1);
            auto const product = (reinterpret_cast<Words>(logarithm) & ~sign) + (exponent.bits & ~sign);
            return detail::bitCast<Word>(T(600)) + detail::bitCast<Word>(T(1)) - product;
        }
    };

    //! Has `call(registers...)` if libmvec has the math function whose default implementation is `TFunction`, and
    //! `extreme(tests...)` for the lanes that it must not get.
    template<typename TFunction>
    struct Libmvec
    {
    };

    template<typename TFunction, typename... Ts>
    concept InLibmvec = (fitsRegisters<Ts, 2> && ...) && requires { Libmvec<TFunction>::call(WholeRegister<Ts>{}...); };
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::detail
{
#if defined(__x86_64__) && defined(__GLIBC__) && !ALPAKA_DEVICE_PASS
// The names are those of the x86-64 vector function ABI: the instruction set, the lanes, and a `v` for each argument.
#    if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#        define ALPAKA_OF_FLOATS "_ZGVeN16"
#        define ALPAKA_OF_DOUBLES "_ZGVeN8"
#    elif defined(__AVX2__)
#        define ALPAKA_OF_FLOATS "_ZGVdN8"
#        define ALPAKA_OF_DOUBLES "_ZGVdN4"
#    else
#        define ALPAKA_OF_FLOATS "_ZGVbN4"
#        define ALPAKA_OF_DOUBLES "_ZGVbN2"
#    endif
#    define ALPAKA_PARAMETERS_v(T) WholeRegister<T>
#    define ALPAKA_PARAMETERS_vv(T) WholeRegister<T>, WholeRegister<T>
#    define ALPAKA_TESTS_v auto const& x
#    define ALPAKA_TESTS_vv auto const &x, auto const &y
#    define ALPAKA_CALL(T, prefix, arguments, name)                                                             \
        __attribute__((const)) static WholeRegister<T> call(ALPAKA_PARAMETERS_##arguments(T)) noexcept __asm__( \
            prefix #arguments "_" name);
#    define ALPAKA_FROM_LIBMVEC(Name, name, arguments, ...)                \
        struct Default##Name;                                              \
        template<>                                                         \
        struct ALPAKA_PROCESS_WIDE Libmvec<Default##Name>                  \
        {                                                                  \
            ALPAKA_CALL(float, ALPAKA_OF_FLOATS, arguments, #name "f")     \
            ALPAKA_CALL(double, ALPAKA_OF_DOUBLES, arguments, #name)       \
            ALPAKA_FN_INLINE static auto extreme(ALPAKA_TESTS_##arguments) \
            {                                                              \
                return __VA_ARGS__;                                        \
            }                                                              \
        };

#    if __GLIBC_PREREQ(2, 22)
    ALPAKA_FROM_LIBMVEC(Cos, cos, v, x.large())
    ALPAKA_FROM_LIBMVEC(Exp, exp, v, x.largeExponent())
    ALPAKA_FROM_LIBMVEC(Log, log, v, registerBytes == 16 ? x.notFinite() : decltype(x.bits){})
    ALPAKA_FROM_LIBMVEC(Pow, pow, vv, x.notPositiveAndFinite() | y.above(0x1p20F) | x.largePower(y))
    ALPAKA_FROM_LIBMVEC(Sin, sin, v, x.large())
#    endif
#    if __GLIBC_PREREQ(2, 35)
    ALPAKA_FROM_LIBMVEC(Acos, acos, v, x.above(1))
    ALPAKA_FROM_LIBMVEC(Acosh, acosh, v, ~x.above(1) | x.large())
    ALPAKA_FROM_LIBMVEC(Asin, asin, v, x.above(1))
    ALPAKA_FROM_LIBMVEC(Asinh, asinh, v, x.large())
    ALPAKA_FROM_LIBMVEC(Atan, atan, v, x.large())
    ALPAKA_FROM_LIBMVEC(Atan2, atan2, vv, x.above(0x1p60F) | y.above(0x1p60F) | (x.tiny() & y.tiny()))
    ALPAKA_FROM_LIBMVEC(Atanh, atanh, v, ~x.below(1))
    ALPAKA_FROM_LIBMVEC(Cbrt, cbrt, v, x.notFinite())
    ALPAKA_FROM_LIBMVEC(Cosh, cosh, v, x.largeExponent())
    ALPAKA_FROM_LIBMVEC(Erf, erf, v, x.notFinite())
    ALPAKA_FROM_LIBMVEC(Erfc, erfc, v, x.notFinite())
    ALPAKA_FROM_LIBMVEC(Exp2, exp2, v, x.notFinite())
    ALPAKA_FROM_LIBMVEC(Expm1, expm1, v, x.largeExponent())
    ALPAKA_FROM_LIBMVEC(Hypot, hypot, vv, x.above(0x1p60F) | y.above(0x1p60F) | (x.tiny() & y.tiny()))
    ALPAKA_FROM_LIBMVEC(Log10, log10, v, x.notFinite())
    ALPAKA_FROM_LIBMVEC(Log1p, log1p, v, x.large())
    ALPAKA_FROM_LIBMVEC(Log2, log2, v, x.notFinite())
    ALPAKA_FROM_LIBMVEC(Sinh, sinh, v, x.largeExponent())
    ALPAKA_FROM_LIBMVEC(Tan, tan, v, x.large())
    ALPAKA_FROM_LIBMVEC(Tanh, tanh, v, x.notFinite())
#    endif

#    undef ALPAKA_FROM_LIBMVEC
#    undef ALPAKA_CALL
#    undef ALPAKA_TESTS_vv
#    undef ALPAKA_TESTS_v
#    undef ALPAKA_PARAMETERS_vv
#    undef ALPAKA_PARAMETERS_v
#    undef ALPAKA_OF_DOUBLES
#    undef ALPAKA_OF_FLOATS
#endif
} // namespace alpaka::detail

#pragma once

//! @file
//! The real functions of `alpaka::math` for packs, and for numbers beside packs.
//!
//! Packs of integers count as `double`, except in `abs`, `min` and `max`. `isnan`, `isinf` and `isfinite` give a
//! `Mask`. No function on packs need set `errno`. A GPU calls its own function for each lane.
//!
//! On x86-64 the vector functions are those of glibc's libmvec, which comes with the math library. With another
//! processor or C library, or an older glibc, they go lane by lane through `<cmath>`. So does a lane whose argument is
//! extreme or outside the domain.
//!
//! | Functions | On a CPU | Largest difference from `<cmath>` in ulps: `float`, `double` |
//! |---|---|---|
//! | `pow` | libmvec from glibc 2.22 | 1, 1 |
//! | `exp` | The same | 3, 3 |
//! | `log` | The same | 4, 2 |
//! | `sin`, `cos`, `sincos` | The same | 2, 4 |
//! | `exp2`, `hypot` | libmvec from glibc 2.35 | 1, 2 |
//! | `acos`, `cosh`, `log1p`, `log2` | The same | 2, 2 |
//! | `expm1`, `sinh` | The same | 2, 3 |
//! | `atan`, `atan2` | The same | 3, 2 |
//! | `acosh`, `asin`, `asinh`, `atanh`, `erfc` | The same | 3, 3 |
//! | `cbrt`, `tanh` | The same | 3, 4 |
//! | `erf` | The same | 4, 2 |
//! | `log10`, `tan` | The same | 4, 3 |
//! | `sqrt`, `rsqrt`, `abs`, `copysign`, `min`, `max`, `isnan`, `isinf`, `isfinite` | Vector instructions | 0 |
//! | `floor`, `ceil`, `trunc`, `fma` | Vector instructions, unless built for plain SSE2 | 0 |
//! | `round` | A vector instruction with NEON, else lane by lane | 0 |
//! | `arg`, `conj`, `fmod`, `lgamma`, `llround`, `lround`, `remainder`, `tgamma` | Lane by lane | 0 |
//!
//! The differences are the largest with glibc 2.36 for SSE2, AVX2 and AVX-512, over four million arguments of all
//! magnitudes. `test/unit/host/SimdMath.cpp` draws 16,384 of those and allows 4 ulps; NaN, infinities and the signs of
//! zeros must match.
//!
//! Operators, conversions and functions raise "invalid", "divide by zero" or "overflow" only if they do so for one of
//! the lanes' numbers. As IEEE 754 says, `< <= > >=` raise "invalid" for NaN, and so do `min` and `max`. For plain
//! numbers, clang often leaves that out.

#include "alpaka/ext/simd/Operators.hpp"
#include "alpaka/kernel/math/Functions.hpp"
#include "alpaka/target/Libmvec.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename... Ts>
    concept MathOperands = (isPack<Ts> || ...) && (Number<typename Operand<Ts>::Value> && ...);

    template<typename TFunction, typename... TCandidates>
    inline constexpr bool isOneOf = (std::is_same_v<TFunction, TCandidates> || ...);

    //! The lane type in which a function computes. Only the packs among the operands decide it, and integers count as
    //! `double`, as in <cmath>. But `abs`, `min` and `max` of integers give the common type of all operands.
    template<typename TFunction, typename... Ts>
    struct MathLane
    {
        static constexpr bool staysIntegral = isOneOf<TFunction, DefaultAbs, DefaultMin, DefaultMax>
            && (std::is_integral_v<typename Operand<Ts>::Value> && ...);

        using type = std::conditional_t<
            staysIntegral,
            std::common_type_t<typename Operand<Ts>::Value...>,
            Floating<std::conditional_t<isPack<Ts>, typename Operand<Ts>::Value, float>...>>;
    };

    //! A register with extreme lanes. libmvec gets copies of another lane in their place, and so gives the other lanes
    //! what it always does.
    template<typename TFunction, typename T, typename... TRegisters>
    [[gnu::cold]] ALPAKA_FN_OUTLINED auto aroundExtremes(typename LaneTests<T>::Words extreme, TRegisters... given)
        -> WholeRegister<T>
    {
        constexpr std::size_t count = registerBytes / sizeof(T);
        extreme &= LaneTests<T>::sign;
        std::size_t ordinary = 0;
        while(ordinary != count && extreme[ordinary] != 0)
            ++ordinary;
        auto const mended = [&](WholeRegister<T> lanes)
        {
            for(std::size_t lane = 0; lane != count; ++lane)
                if(extreme[lane] != 0)
                    lanes[lane] = lanes[ordinary];
            return lanes;
        };
        auto result = ordinary == count ? WholeRegister<T>{} : Libmvec<TFunction>::call(mended(given)...);
        for(std::size_t lane = 0; lane != count; ++lane)
            if(extreme[lane] != 0)
                result[lane] = TFunction{}(math::MathStdLib{}, T(given[lane])...);
        return result;
    }

    //! Out of line, since clang spills a loop's registers badly around two alternative calls.
    template<typename TFunction, typename T, typename... TRegisters>
    [[gnu::const]] ALPAKA_FN_OUTLINED auto callLibmvec(TRegisters... given) -> WholeRegister<T>
    {
        using Tests = LaneTests<T>;
        auto const extreme = Libmvec<TFunction>::extreme(Tests{reinterpret_cast<typename Tests::Words>(given)}...);
        if(detail::instruction(AnySign{}, reinterpret_cast<WholeRegister<T>>(extreme))) [[unlikely]]
            return detail::aroundExtremes<TFunction, T>(extreme, given...);
        return Libmvec<TFunction>::call(given...);
    }

    //! A pack that does not fill whole registers is padded with copies of its own lanes, and gets the same code.
    template<typename TFunction, std::size_t N, typename T, typename... TOthers>
    ALPAKA_FN_HOT auto byLibmvec(Pack<T, N> const& pack, TOthers const&... others) -> Pack<T, N>
    {
        if constexpr((N & (N - 1)) != 0)
        {
            auto const padded = [](Pack<T, N> const& lanes)
            { return detail::byLane<T, N + 1>([&](std::size_t lane) { return lanes[lane % N]; }); };
            auto const result = detail::byLibmvec<TFunction>(padded(pack), padded(others)...);
            return detail::byLane<T, N>([&](std::size_t lane) { return result[lane]; });
        }
        else if constexpr(N * sizeof(T) < registerBytes)
            return detail::halfOf<0>(
                detail::byLibmvec<TFunction>(detail::joined(pack, pack), detail::joined(others, others)...));
        else
            return detail::byRegister<T, T>(
                [](auto... x) __attribute__((always_inline)) { return detail::callLibmvec<TFunction, T>(x...); },
                pack,
                others...);
    }

    template<typename TFunction, typename TContext, std::size_t N, typename T, typename... TOthers>
    ALPAKA_FN_HOT auto packMath(TFunction function, TContext context, Pack<T, N> const& pack, TOthers const&... others)
    {
        using Result = decltype(function(context, pack[0], others[0]...));
        if constexpr(HasInstruction<TFunction, N, T, typename TOthers::value_type...>)
            return detail::byRegister<T, T>(
                [](auto... x) { return detail::instruction(TFunction{}, x...); },
                pack,
                others...);
        else if constexpr(InLibmvec<TFunction, T, typename TOthers::value_type...>)
            return detail::byLibmvec<TFunction>(pack, others...);
        else
        {
            auto const ofNumbers = [&](auto... numbers) { return function(context, numbers...); };
            if constexpr(std::is_same_v<Result, bool>)
                return detail::maskByLane(ofNumbers, pack, others...);
            else
                return detail::laneByLane<Result>(ofNumbers, pack, others...);
        }
    }

    // Overloads for the functions that a few vector operations compute exactly.

    template<typename T, std::size_t N>
    concept RealRegisters = std::is_floating_point_v<T> && fitsRegisters<T, N>;

    template<typename TContext, typename T, std::size_t N>
        requires RealRegisters<T, N>
    ALPAKA_FN_HOT auto packMath(DefaultCopysign, TContext, Pack<T, N> const& size, Pack<T, N> const& sign)
    {
        using Bits = SignedOfSize<sizeof(T)>;
        return detail::byRegister<T, Bits>(
            [](auto x, auto y) { return (x & maxOf<Bits>) | (y & ~maxOf<Bits>); },
            size,
            sign);
    }

    template<typename TContext, typename T, std::size_t N>
        requires(fitsRegisters<T, N> && std::is_signed_v<T> && sizeof(T) >= sizeof(int))
    ALPAKA_FN_HOT auto packMath(DefaultAbs, TContext context, Pack<T, N> const& x)
    {
        if constexpr(std::is_integral_v<T>)
            return alpaka::select(x < 0, -x, x);
        else
            return detail::packMath(DefaultCopysign{}, context, x, Pack<T, N>::all(0));
    }

    template<typename TFunction, typename TContext, typename T, std::size_t N>
        requires(isOneOf<TFunction, DefaultMin, DefaultMax> && fitsRegisters<T, N>)
    ALPAKA_FN_HOT auto packMath(TFunction, TContext, Pack<T, N> const& a, Pack<T, N> const& b)
    {
        // On whole registers, this is one instruction.
        auto const choose = [](auto x, auto y)
        {
            if constexpr(std::is_same_v<TFunction, DefaultMin>)
                return x < y ? x : y;
            else
                return y < x ? x : y;
        };
        return alpaka::select(b != b, a, detail::laneWise<T, T>(choose, a, b));
    }

    template<typename TContext, typename T, std::size_t N>
        requires RealRegisters<T, N>
    ALPAKA_FN_HOT auto packMath(DefaultRsqrt, TContext context, Pack<T, N> const& x)
    {
        return T(1) / detail::packMath(DefaultSqrt{}, context, x);
    }

    template<typename TContext, typename T, std::size_t N>
        requires RealRegisters<T, N>
    ALPAKA_FN_HOT auto packMath(DefaultIsnan, TContext, Pack<T, N> const& x)
    {
        return x != x;
    }

    //! It tests the bits, since `<` raises an exception for NaN.
    template<typename TContext, typename T, std::size_t N>
        requires RealRegisters<T, N>
    ALPAKA_FN_HOT auto packMath(DefaultIsfinite, TContext, Pack<T, N> const& x) -> Mask<T, N>
    {
        using Bits = typename Mask<T, N>::Bits;
        auto const belowInfinity = [](auto bits)
        { return ((bits & maxOf<Bits>)-detail::bitCast<Bits>(T(infinity<T>))) >> (8 * sizeof(T) - 1); };
        return {FromBits{}, detail::byRegister<Bits, Bits>(belowInfinity, x)};
    }

    template<typename TContext, typename T, std::size_t N>
        requires RealRegisters<T, N>
    ALPAKA_FN_HOT auto packMath(DefaultIsinf, TContext context, Pack<T, N> const& x)
    {
        return !(detail::packMath(DefaultIsfinite{}, context, x) || x != x);
    }

    //! The base of the math traits for packs. `TFunction` is the default implementation for numbers, such as
    //! DefaultSqrt.
    template<typename TFunction>
    struct OnPacks
    {
        template<typename TContext, typename... Ts>
        ALPAKA_FN_HOT auto operator()(TContext const& context, Ts const&... operands) const
        {
            using T = typename MathLane<TFunction, Ts...>::type;
            return detail::packMath(TFunction{}, context, detail::asPack<T, detail::commonWidth<Ts...>()>(operands)...);
        }
    };

    struct SinCosOnPacks
    {
        template<typename TContext, typename T, std::size_t N>
        ALPAKA_FN_HOT void operator()(
            TContext const& context,
            Pack<T, N> const& angle,
            Pack<T, N>& sine,
            Pack<T, N>& cosine) const
        {
            // libmvec's own `sincos` stores each lane through a pointer of its own.
            if constexpr(InLibmvec<DefaultSin, T>)
            {
                sine = math::sin(context, angle);
                cosine = math::cos(context, angle);
            }
            else
                for(std::size_t lane = 0; lane != N; ++lane)
                    math::sincos(context, angle[lane], sine[lane], cosine[lane]);
        }
    };
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::math::trait
{
#define ALPAKA_OPERANDS_1(kind) kind TA
#define ALPAKA_OPERANDS_2(kind) kind TA, kind TB
#define ALPAKA_OPERANDS_3(kind) kind TA, kind TB, kind TC
#define ALPAKA_PACK_MATH(Name, name, arity, home)                                             \
    template<typename TContext, ALPAKA_OPERANDS_##arity(typename)>                            \
        requires detail::MathOperands<ALPAKA_OPERANDS_##arity()>                              \
    struct Name<TContext, ALPAKA_OPERANDS_##arity()> : detail::OnPacks<detail::Default##Name> \
    {                                                                                         \
    };
    ALPAKA_MATH_TABLE(ALPAKA_PACK_MATH)
#undef ALPAKA_PACK_MATH
#undef ALPAKA_OPERANDS_3
#undef ALPAKA_OPERANDS_2
#undef ALPAKA_OPERANDS_1

    template<typename TContext, std::floating_point T, std::size_t N>
    struct SinCos<TContext, Pack<T, N>> : detail::SinCosOnPacks
    {
    };
} // namespace alpaka::math::trait

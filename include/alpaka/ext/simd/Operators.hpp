#pragma once

//! @file
//! The operators of packs beyond `+ - * /`, and the types in which all of them compute.
//!
//! The comparisons give a `Mask`. Packs of integers also have `~`, and `% & | ^ << >>` with and without `=`. One
//! operand may be a number, which stands for all lanes. A `Vec` of packs computes with packs, numbers and `Vec`s of
//! numbers.
//!
//! - Integers compute and convert as plain ones do: `bytes + 1` is a pack of `int`, and `ints * size` one of `size_t`.
//!   `+=`, `-=` and `*=` give the same lanes without widening them, which is faster.
//! - A comparison gives what it gives for each lane's number, so `floats < 0.1` compares in `double`.
//! - Otherwise a number beside floating-point lanes takes their type. In `+ - * /`, a number beyond their range, such
//!   as `1e-50` beside floats, counts in full.
//! - A floating-point number beside integer lanes does not compile, and neither does a floating-point pack beside a
//!   pack of another type. `convert` first.
//!
//! A pack may have any width, and take several registers. It computes lane by lane if its width is no power of two, or
//! if its elements are not integers, enums, `float` or `double`.

#include "alpaka/ext/simd/Mask.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! Compares in lanes of `T`.
    template<typename T, typename TComparison, typename TA, typename TB>
    ALPAKA_FN_HOT auto comparedAs(TComparison const& comparison, TA const& a, TB const& b)
    {
        constexpr auto width = detail::commonWidth<TA, TB>();
        auto const left = detail::asPack<T, width>(a);
        auto const right = detail::asPack<T, width>(b);
        using Result = Mask<T, width>;
        if constexpr(fitsRegisters<T, width>)
            return Result{FromBits{}, detail::byRegister<typename Result::Bits, LaneOf<T>>(comparison, left, right)};
        else
            return detail::maskByLane(comparison, left, right);
    }

    //! The `T` nearest to `number`. No conversion overflows, even if the compiler moves it out of a branch.
    template<typename T, typename TNumber>
    ALPAKA_FN_HOT auto nearest(TNumber number) -> T
    {
        if constexpr(std::is_floating_point_v<T>)
            return static_cast<T>(detail::larger<TNumber>(detail::smaller<TNumber>(number, maxOf<T>), -maxOf<T>));
        else
            return static_cast<T>(number);
    }

    //! Each lane is what the plain numbers give. The lanes are widened only if their type cannot hold the number.
    template<typename TComparison, typename TA, typename TB>
    ALPAKA_FN_HOT auto compared(TComparison const& comparison, TA const& a, TB const& b)
    {
        using Common = CommonPack<TA, TB>;
        using Lane = typename Common::Lane;
        using Exact = std::conditional_t<Common::roundsNumber, typename Common::Exact, typename Common::Value>;
        if constexpr((isPack<TA> && isPack<TB>) || std::is_same_v<Lane, Exact>)
            return detail::comparedAs<Exact>(comparison, a, b);
        else
        {
            // Beside an unsigned number, negative lanes count as large ones.
            if constexpr(!std::is_signed_v<Lane> || std::is_signed_v<Exact>)
            {
                auto const number = static_cast<Exact>(detail::numberAmong(a, b));
                if(auto const narrow = detail::nearest<Lane>(number); static_cast<Exact>(narrow) == number)
                {
                    if constexpr(isPack<TA>)
                        return detail::comparedAs<Lane>(comparison, a, narrow);
                    else
                        return detail::comparedAs<Lane>(comparison, narrow, b);
                }
            }
            Mask<Lane, Common::width> const mask = detail::comparedAs<Exact>(comparison, a, b);
            return mask;
        }
    }

    //! The lane type of `% & | ^`.
    template<typename TA, typename TB>
    using CommonLane = Promoted<typename CommonPack<TA, TB>::Value>;

    //! That of a shift, which its right operand does not decide.
    template<typename TA, typename TB>
    using ShiftedLane = Promoted<std::conditional_t<
        std::is_integral_v<typename Operand<TA>::Value> && std::is_integral_v<CommonLane<TA, TB>>,
        typename Operand<TA>::Value,
        CommonLane<TA, TB>>>;

    template<typename T>
    consteval auto requireIntegerLanes() -> bool
    {
        static_assert(
            std::is_integral_v<T>,
            "This operator takes packs of integers: use alpaka::convert<int>(pack), or math::fmod for a remainder.");
        return true;
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
// Operands are taken by value: GPU code cannot refer to a host constant.
#define ALPAKA_PACK_COMPARISON(op)                                            \
    template<typename TA, typename TB>                                        \
        requires detail::PackOperands<TA, TB>                                 \
    ALPAKA_FN_HOT auto operator op(TA const a, TB const b)                    \
    {                                                                         \
        return detail::compared([](auto x, auto y) { return x op y; }, a, b); \
    }
    ALPAKA_PACK_COMPARISON(<)
    ALPAKA_PACK_COMPARISON(<=)
    ALPAKA_PACK_COMPARISON(>)
    ALPAKA_PACK_COMPARISON(>=)
    ALPAKA_PACK_COMPARISON(==)
    ALPAKA_PACK_COMPARISON(!=)
#undef ALPAKA_PACK_COMPARISON

#define ALPAKA_INTEGER_OPERATOR(op, Lane)                                                           \
    template<typename TA, typename TB>                                                              \
        requires detail::PackOperands<TA, TB>                                                       \
    ALPAKA_FN_HOT auto operator op(TA const a, TB const b)                                          \
    {                                                                                               \
        using T = detail::Lane<TA, TB>;                                                             \
        static_assert(detail::requireIntegerLanes<T>());                                            \
        return detail::laneWise<T, detail::LaneOf<T>>([](auto x, auto y) { return x op y; }, a, b); \
    }                                                                                               \
    template<typename T, std::size_t N, typename TOther>                                            \
    ALPAKA_FN_HOT auto operator op##=(Pack<T, N>& pack, TOther const other)->Pack<T, N>&            \
    {                                                                                               \
        return pack = pack op other;                                                                \
    }
    ALPAKA_INTEGER_OPERATOR(%, CommonLane)
    ALPAKA_INTEGER_OPERATOR(<<, ShiftedLane)
    ALPAKA_INTEGER_OPERATOR(>>, ShiftedLane)
    ALPAKA_INTEGER_OPERATOR(&, CommonLane)
    ALPAKA_INTEGER_OPERATOR(|, CommonLane)
    ALPAKA_INTEGER_OPERATOR(^, CommonLane)
#undef ALPAKA_INTEGER_OPERATOR

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto operator+(Pack<T, N> const& pack) -> Pack<detail::Promoted<T>, N>
    {
        return pack;
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto operator~(Pack<T, N> const& pack) -> Pack<detail::Promoted<T>, N>
    {
        static_assert(detail::requireIntegerLanes<T>());
        using Result = detail::Promoted<T>;
        return detail::laneWise<Result, detail::LaneOf<Result>>([](auto x) { return ~x; }, pack);
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

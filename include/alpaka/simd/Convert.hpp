#pragma once

// Packs of another width or element type.

#include "alpaka/core/Number.hpp"
#include "alpaka/core/Pack.hpp"

namespace alpaka::detail
{
    //! An operand's element type and width. Anything but a pack is one value for all lanes, and has the width 0.
    template<typename T>
    struct Operand
    {
        using Value = T;
        static constexpr std::size_t width = 0;
    };

    template<typename T, std::size_t N>
    struct Operand<Pack<T, N>>
    {
        using Value = T;
        static constexpr std::size_t width = N;
    };

    template<std::size_t N, std::size_t M>
    struct SameWidth
    {
        ALPAKA_FN_HOT static constexpr void require()
        {
            static_assert(
                N == M,
                "These packs differ in width, as the ends of rows get fewer lanes: write auto, or Pack<T, i.size()> "
                "for the lanes i.");
        }
    };

    //! The width that all packs among the operands must have, or 0 if there is none.
    template<typename... Ts>
    consteval auto commonWidth() -> std::size_t
    {
        constexpr auto width = (Operand<Ts>::width | ...);
        (SameWidth<(isPack<Ts> ? Operand<Ts>::width : width), width>::require(), ...);
        return width;
    }

// Spelled out, because nvcc drops the expansion of a parameter pack in the builtin below.
#define ALPAKA_LANES_2(first) first, first + 1
#define ALPAKA_LANES_4(first) ALPAKA_LANES_2(first), ALPAKA_LANES_2(first + 2)
#define ALPAKA_LANES_8(first) ALPAKA_LANES_4(first), ALPAKA_LANES_4(first + 4)
#define ALPAKA_LANES_16(first) ALPAKA_LANES_8(first), ALPAKA_LANES_8(first + 8)
#define ALPAKA_LANES_32(first) ALPAKA_LANES_16(first), ALPAKA_LANES_16(first + 16)
#define ALPAKA_LANES_64(first) ALPAKA_LANES_32(first), ALPAKA_LANES_32(first + 32)

    //! `Count` lanes from `First` on, of those of `a` followed by those of `b`.
    template<int First, std::size_t Count, typename TRegister>
    ALPAKA_FN_HOT auto lanesFrom(TRegister a, TRegister b)
    {
        if constexpr(Count == 2)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_2(First));
        else if constexpr(Count == 4)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_4(First));
        else if constexpr(Count == 8)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_8(First));
        else if constexpr(Count == 16)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_16(First));
        else if constexpr(Count == 32)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_32(First));
        else
            return __builtin_shufflevector(a, b, ALPAKA_LANES_64(First));
    }

#undef ALPAKA_LANES_64
#undef ALPAKA_LANES_32
#undef ALPAKA_LANES_16
#undef ALPAKA_LANES_8
#undef ALPAKA_LANES_4
#undef ALPAKA_LANES_2

    //! The lower half of a pack for 0, the upper for 1.
    template<std::size_t Half, typename T, std::size_t N>
    ALPAKA_FN_HOT auto halfOf(Pack<T, N> const& pack) -> Pack<T, N / 2>
    {
        constexpr auto first = Half * N / 2;
        Pack<T, N / 2> half;
        if constexpr(!fitsRegisters<T, N> || N == 2)
            half = detail::byLane<T, N / 2>([&](std::size_t lane) { return pack[first + lane]; });
        else if constexpr(sizeof pack > registerBytes)
            detail::copyRegisters<T, N / 2>(half.values, pack.values + first, RegistersOf<T, N / 2>{});
        else
        {
            auto const lanes = detail::readRegister<LaneOf<T>, N>(pack.values);
            detail::writeRegister<LaneOf<T>, N / 2>(half.values, detail::lanesFrom<first, N / 2>(lanes, lanes));
        }
        return half;
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto joined(Pack<T, N> const& lower, Pack<T, N> const& upper) -> Pack<T, 2 * N>
    {
        Pack<T, 2 * N> whole;
        if constexpr(!fitsRegisters<T, N>)
            whole
                = detail::byLane<T, 2 * N>([&](std::size_t lane) { return lane < N ? lower[lane] : upper[lane - N]; });
        else if constexpr(sizeof whole > registerBytes)
        {
            detail::copyRegisters<T, N>(whole.values, lower.values, RegistersOf<T, N>{});
            detail::copyRegisters<T, N>(whole.values + N, upper.values, RegistersOf<T, N>{});
        }
        else
            detail::writeRegister<LaneOf<T>, 2 * N>(
                whole.values,
                detail::lanesFrom<0, 2 * N>(
                    detail::readRegister<LaneOf<T>, N>(lower.values),
                    detail::readRegister<LaneOf<T>, N>(upper.values)));
        return whole;
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! `static_cast<TTo>` of each lane.
    template<typename TTo, typename T, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto convert(Pack<T, N> const& pack) -> Pack<TTo, N>
    {
        using detail::LaneOf;
        if constexpr(std::is_same_v<TTo, T>)
            return pack;
        else if constexpr(!detail::fitsRegisters<T, N> || !detail::fitsRegisters<TTo, N>)
            return detail::byLane<TTo, N>([&](std::size_t lane) { return static_cast<TTo>(pack[lane]); });
        else if constexpr(N * detail::larger(sizeof(T), sizeof(TTo)) > detail::registerBytes)
            return detail::joined(
                alpaka::convert<TTo>(detail::halfOf<0>(pack)),
                alpaka::convert<TTo>(detail::halfOf<1>(pack)));
        else
        {
            using To = detail::Register<LaneOf<TTo>, N>;
            auto const from = detail::readRegister<LaneOf<T>, N>(pack.values);
            Pack<TTo, N> result;
            detail::writeRegister<LaneOf<TTo>, N>(result.values, __builtin_convertvector(from, To));
            return result;
        }
    }

    template<typename TTo, detail::Number T>
    [[nodiscard]] ALPAKA_FN_HOT auto convert(T number) -> TTo
    {
        return static_cast<TTo>(number);
    }

    //! The sum of the lanes, in an order that depends on `N` alone.
    template<typename T, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto sum(Pack<T, N> const& pack) -> T
    {
        if constexpr(N % 2 == 0)
            return alpaka::sum(detail::halfOf<0>(pack) + detail::halfOf<1>(pack));
        else
        {
            T total = pack[0];
            for(std::size_t lane = 1; lane != N; ++lane)
                total = static_cast<T>(total + pack[lane]);
            return total;
        }
    }

    template<detail::Number T>
    [[nodiscard]] ALPAKA_FN_HOT auto sum(T number) -> T
    {
        return number;
    }
} // namespace alpaka

namespace alpaka::detail
{
    //! A pack or a single value as `N` lanes of `T`.
    template<typename T, std::size_t N, typename TOperand>
    ALPAKA_FN_HOT auto asPack(TOperand const& operand) -> Pack<T, N>
    {
        if constexpr(isPack<TOperand>)
            return alpaka::convert<T>(operand);
        else
            return Pack<T, N>::all(static_cast<T>(operand));
    }

    //! The pack type to which both operands of a binary operation are converted. At least one is a pack.
    template<typename TA, typename TB>
    struct CommonPack
    {
        using Value = typename Operand<std::conditional_t<isPack<TA>, TA, TB>>::Value;
        static constexpr std::size_t width = detail::commonWidth<TA, TB>();
        using type = Pack<Value, width>;

        static_assert(
            !(isPack<TA> && isPack<TB>) || std::is_same_v<Value, typename Operand<TB>::Value>,
            "These packs differ in their element type: bring one to the other's with alpaka::convert<T>(pack).");
        static_assert(
            !std::is_integral_v<Value> || !(std::is_floating_point_v<TA> || std::is_floating_point_v<TB>),
            "A pack of integers would cut off this number's fraction: write alpaka::convert<double>(pack) first.");

        template<typename TOperand>
        ALPAKA_FN_HOT static auto of(TOperand const& operand) -> type
        {
            return detail::asPack<Value, width>(operand);
        }
    };
} // namespace alpaka::detail

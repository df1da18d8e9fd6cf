#pragma once

// Packs of another width or element type.

#include "alpaka/core/PackLoops.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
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
    consteval void requireSameWidth()
    {
        static_assert(
            N == M,
            "These packs differ in width, as the ends of rows get fewer lanes: write auto, or Pack<T, i.size()> "
            "for the lanes i.");
    }

    //! The width that all packs among the operands must have, or 0 if there is none.
    template<typename... Ts>
    consteval auto commonWidth() -> std::size_t
    {
        constexpr auto width = (Operand<Ts>::width | ...);
        (detail::requireSameWidth<(isPack<Ts> ? Operand<Ts>::width : width), width>(), ...);
        return width;
    }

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

    //! Whether registers convert with no floating-point exception beyond those of the numbers. Two floats would convert
    //! absent lanes too. Before AVX-512, an unsigned or 64-bit integer has no instruction of its own.
    template<typename TTo, typename T, std::size_t N>
    consteval auto convertsInRegisters() -> bool
    {
        if constexpr(!fitsRegisters<T, N> || !fitsRegisters<TTo, N>)
            return false;
        else if constexpr(computesAbsentLanes && std::is_floating_point_v<T> && !std::is_floating_point_v<TTo>)
            return N * sizeof(T) >= 16 && (registerBytes == 64 || fits<std::int32_t>(maxOf<LaneOf<TTo>>));
        else
            return true;
    }

    template<typename TTo, typename T, std::size_t N>
    ALPAKA_FN_HOT auto convertRegisters(Pack<T, N> const& pack) -> Pack<TTo, N>
    {
        if constexpr(N * detail::larger(sizeof(T), sizeof(TTo)) > registerBytes)
            return detail::joined(
                detail::convertRegisters<TTo>(detail::halfOf<0>(pack)),
                detail::convertRegisters<TTo>(detail::halfOf<1>(pack)));
        else
        {
            using To = Register<LaneOf<TTo>, N>;
            auto const from = detail::readRegister<LaneOf<T>, N>(pack.values);
            Pack<TTo, N> result;
            detail::writeRegister<LaneOf<TTo>, N>(result.values, __builtin_convertvector(from, To));
            return result;
        }
    }

    //! A pack or a single value as `N` lanes of `T`.
    template<typename T, std::size_t N, typename TOperand>
    ALPAKA_FN_HOT constexpr auto asPack(TOperand const& operand) -> Pack<T, N>
    {
        using From = typename Operand<TOperand>::Value;
        if constexpr(!isPack<TOperand>)
            return Pack<T, N>::all(static_cast<T>(operand));
        else if constexpr(detail::commonWidth<Pack<T, N>, TOperand>() == N && std::is_same_v<From, T>)
            return operand;
        else
        {
            if constexpr(detail::convertsInRegisters<T, From, N>())
                if(!std::is_constant_evaluated())
                    return detail::convertRegisters<T>(operand);
            return detail::laneByLane<T>([](From const& lane) { return static_cast<T>(lane); }, operand);
        }
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

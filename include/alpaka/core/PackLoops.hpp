#pragma once

// The loops over a pack's registers and over its lanes.

#include "alpaka/target/Register.hpp"

#include <utility>

namespace alpaka
{
    template<typename T, std::size_t N>
    struct Pack;
} // namespace alpaka

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename T>
    inline constexpr bool isPack = false;

    template<typename T, std::size_t N>
    inline constexpr bool isPack<Pack<T, N>> = true;

    //! The offsets of the registers that `N` values of `T` fill, counted in registers.
    template<typename T, std::size_t N>
    using RegistersOf = std::make_index_sequence<N / lanesPerRegister<T, N>>;

    template<typename T, std::size_t N, std::size_t... Is>
    ALPAKA_FN_HOT void copyRegisters(T* to, T const* from, std::index_sequence<Is...> /*registers*/)
    {
        constexpr auto count = lanesPerRegister<T, N>;
        (detail::writeRegister<LaneOf<T>, count>(
             to + Is * count,
             detail::readRegister<LaneOf<T>, count>(from + Is * count)),
         ...);
    }

    template<typename TLane, std::size_t Count, typename TOperation, typename... Ts>
    ALPAKA_FN_HOT void mapRegister(void* result, TOperation const& operation, Ts const*... operands)
    {
        if constexpr(computesAbsentLanes && std::is_same_v<TLane, float> && Count == 2)
        {
            // Each pair fills a register twice over. Only clang would see that half of that is not needed.
            auto const kept = [](auto lanes) __attribute__((always_inline))
            { return optimizer == Optimizer::clang ? detail::sealed(lanes) : lanes; };
            auto const twice = [&](void const* pair) __attribute__((always_inline))
            {
                double both;
                __builtin_memcpy(&both, pair, sizeof both);
                return kept(detail::bitCast<Register<float, 4>>(Register<double, 2>{both, both}));
            };
            double const both = kept(detail::bitCast<Register<double, 2>>(operation(twice(operands)...)))[0];
            __builtin_memcpy(result, &both, sizeof both);
        }
        else
        {
            auto const lanes = operation(detail::readRegister<TLane, Count>(operands)...);
            detail::writeRegister<TLane, Count>(result, reinterpret_cast<Register<TLane, Count>>(lanes));
        }
    }

    template<typename TLane, std::size_t Count, std::size_t... Is, typename T, typename TOperation, typename... Ts>
    ALPAKA_FN_HOT void mapRegisters(
        std::index_sequence<Is...> /*registers*/,
        T* result,
        TOperation const& operation,
        Ts const*... operands)
    {
        auto const at = [&](std::size_t first) __attribute__((always_inline))
        { detail::mapRegister<TLane, Count>(result + first, operation, operands + first...); };
        (at(Is * Count), ...);
    }

    //! `operation(registers...)` for each register of the packs, whose lanes it sees as `TLane`. All lanes are of one
    //! size, and the bits that it returns become those of the result.
    template<typename TResult, typename TLane, typename TOperation, std::size_t N, typename... Ts>
    ALPAKA_FN_HOT auto byRegister(TOperation const& operation, Pack<Ts, N> const&... packs) -> Pack<TResult, N>
    {
        static_assert(sizeof(TResult) == sizeof(TLane) && ((sizeof(Ts) == sizeof(TLane)) && ...));
        constexpr auto count = lanesPerRegister<TLane, N>;
        Pack<TResult, N> result;
        if constexpr(count == N)
            detail::mapRegister<TLane, N>(result.values, operation, packs.values...);
        else
            detail::mapRegisters<TLane, count>(RegistersOf<TLane, N>{}, result.values, operation, packs.values...);
        return result;
    }

    template<typename TLane, typename TValueAt, std::size_t... Is>
    ALPAKA_FN_HOT void fillRegister(
        void* result,
        std::size_t first,
        TValueAt const& valueAt,
        std::index_sequence<Is...> /*lanes*/)
    {
        Register<TLane, sizeof...(Is)> const lanes{static_cast<TLane>(valueAt(first + Is))...};
        detail::writeRegister<TLane, sizeof...(Is)>(result, lanes);
    }

    template<typename T, std::size_t N, typename TValueAt, std::size_t... Is>
    ALPAKA_FN_HOT void fillRegisters(T* result, TValueAt const& valueAt, std::index_sequence<Is...> /*registers*/)
    {
        constexpr auto count = lanesPerRegister<T, N>;
        (detail::fillRegister<LaneOf<T>>(result + Is * count, Is * count, valueAt, std::make_index_sequence<count>{}),
         ...);
    }

    //! The pack of `valueAt(0)`, `valueAt(1)` and so on.
    template<typename T, std::size_t N, typename TValueAt>
    ALPAKA_FN_HOT constexpr auto byLane(TValueAt const& valueAt) -> Pack<T, N>
    {
        Pack<T, N> result;
        if constexpr(fitsRegisters<T, N>)
            if(!std::is_constant_evaluated())
            {
                detail::fillRegisters<T, N>(result.values, valueAt, RegistersOf<T, N>{});
                return result;
            }
        for(std::size_t lane = 0; lane != N; ++lane)
            result.values[lane] = valueAt(lane);
        return result;
    }

    //! The pack of `operation(lanes...)`, computed one by one. Left alone, a compiler might put a few floating-point
    //! lanes in a wider register.
    template<typename TResult, typename TOperation, typename T, std::size_t N, typename... TOthers>
    ALPAKA_FN_HOT constexpr auto laneByLane(
        TOperation const& operation,
        Pack<T, N> const& pack,
        TOthers const&... others) -> Pack<TResult, N>
    {
        auto const resultAt = [&](std::size_t lane) __attribute__((always_inline))
        {
            if constexpr(
                std::is_floating_point_v<T> && !std::is_void_v<LaneOf<T>> && N > 1
                && std::is_arithmetic_v<TResult> && sizeof(TResult) <= sizeof(double))
                if(!std::is_constant_evaluated())
                    return detail::sealed(
                        static_cast<TResult>(operation(detail::sealed(pack[lane]), detail::sealed(others[lane])...)));
            return static_cast<TResult>(operation(pack[lane], others[lane]...));
        };
        return detail::byLane<TResult, N>(resultAt);
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

#pragma once

// A Pack is stored as an array, so that its layout is the same whatever a file is compiled for. Each operation reads
// and writes that array a whole register at a time, and the compiler then never puts it in memory.

#include "alpaka/core/Register.hpp"

#include <utility>

namespace alpaka
{
    template<typename T, std::size_t N>
    struct Pack;
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isPack = false;

    template<typename T, std::size_t N>
    inline constexpr bool isPack<Pack<T, N>> = true;

    //! Defined in simd/Convert.hpp. Its `require()` asserts that `N == M`.
    template<std::size_t N, std::size_t M>
    struct SameWidth;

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
        auto const lanes = operation(detail::readRegister<TLane, Count>(operands)...);
        detail::writeRegister<TLane, Count>(result, reinterpret_cast<Register<TLane, Count>>(lanes));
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

    //! The lane type in which to add, subtract or multiply a `T`. Integers use an unsigned one and wrap, as a narrow
    //! integer does when it is promoted to `int` and cast back.
    template<typename T>
    using WrappingLane = std::conditional_t<std::is_integral_v<T>, UnsignedOfSize<sizeof(T)>, LaneOf<T>>;

    //! The lane type in which to divide or shift a `T`; void for a narrow one, which must be promoted to `int` first.
    template<typename T>
    using PromotedLane = std::conditional_t<(sizeof(T) < sizeof(int)), void, LaneOf<T>>;

    template<typename T, std::size_t N, typename TLane>
    inline constexpr bool computesInRegisters = fitsRegisters<T, N> && !std::is_enum_v<T> && !std::is_void_v<TLane>;
} // namespace alpaka::detail

namespace alpaka
{
    //! `N` values that are loaded, computed and stored together. A number beside a pack is converted to `T`, and
    //! applies to every lane. <alpaka/simd.hpp> has comparisons, integer operators and math.
    template<typename T, std::size_t N>
    struct Pack
    {
        T values[N];
#include "alpaka/core/PackMembers.inc"
    };

    //! The union keeps g++ from splitting a copy of the pack into its lanes.
    template<typename T, std::size_t N>
        requires(!std::is_void_v<detail::LaneOf<T>>)
    struct Pack<T, N>
    {
        union
        {
            T values[N];
        };

        //! For `auto [values] = pack`, which the union would forbid.
        template<std::size_t Member, typename TPack>
            requires std::is_same_v<std::remove_cvref_t<TPack>, Pack>
        ALPAKA_FN_HOT friend constexpr auto get(TPack&& pack) -> auto&&
        {
            return std::forward<TPack>(pack).values;
        }

#include "alpaka/core/PackMembers.inc" // NOLINT(readability-duplicate-include)
    };
} // namespace alpaka

template<typename T, std::size_t N>
    requires(!std::is_void_v<alpaka::detail::LaneOf<T>>)
struct std::tuple_size<alpaka::Pack<T, N>> : std::integral_constant<std::size_t, 1>
{
};

template<typename T, std::size_t N>
struct std::tuple_element<0, alpaka::Pack<T, N>>
{
    using type = T[N];
};

#pragma once

// A `Pitches` argument reaches a kernel as it is. Only a kernel that does not accept that, because it deduces one type
// from the pitches and from a `Vec` of the index type, gets such a `Vec`.

#include "alpaka/launch/KernelArg.hpp"

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isPitches = false;

    template<typename TDim, typename TIdx>
    inline constexpr bool isPitches<Pitches<TDim, TIdx>> = true;

    template<typename TArgs>
    inline constexpr bool hasPitches = false;

    template<typename TIndices, typename... Ts, typename... TStates>
    inline constexpr bool hasPitches<IndexedList<TIndices, Carried<Ts, TStates>...>> = (isPitches<TStates> || ...);

    //! Asked in a host-device function, since from any other clang finds a device-only kernel not callable.
    template<typename TAcc, typename TKernel, std::size_t... Is, typename... TStaged>
    ALPAKA_FN_HOT auto acceptsArgs(
        [[maybe_unused]] TAcc const& acc,
        [[maybe_unused]] TKernel const& kernel,
        [[maybe_unused]] IndexedList<std::index_sequence<Is...>, TStaged...> const& staged)
    {
        constexpr bool accepts = requires(ThreadResources const& resources) {
            kernel(acc, detail::asConstRef(detail::bindArg(resources, detail::entry<Is>(staged)))...);
        };
        return std::bool_constant<accepts>{};
    }

    template<typename TAcc, typename TKernel, typename TArgs>
    concept NeedsNarrowPitches = hasPitches<TArgs>
        && !decltype(detail::acceptsArgs(std::declval<TAcc>(), std::declval<TKernel>(), std::declval<TArgs>()))::value;

    //! With `Check`, fails if the index type cannot hold a pitch.
    template<bool Check, typename T, typename TState>
    ALPAKA_FN_HOT auto withNarrowPitch(Carried<T, TState> const& staged)
    {
        if constexpr(isPitches<TState>)
        {
            using Narrow = typename TState::Narrow;
            if constexpr(Check)
                return Carried<Narrow, Narrow>{
                    detail::narrowPitches<typename Narrow::value_type>(alpaka::getExtents(staged.state))};
            else
                return Carried<Narrow, Narrow>{staged.state};
        }
        else
            return staged;
    }

    template<bool Check, std::size_t... Is, typename... TStaged>
    ALPAKA_FN_HOT auto withNarrowPitches(IndexedList<std::index_sequence<Is...>, TStaged...> const& staged)
    {
        return ValueList<decltype(detail::withNarrowPitch<Check>(detail::entry<Is>(staged)))...>{
            {detail::withNarrowPitch<Check>(detail::entry<Is>(staged))}...};
    }
} // namespace alpaka::detail

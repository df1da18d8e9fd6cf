#pragma once

// A `Pitches` argument normally reaches a kernel unchanged. A kernel that deduces one type from both the pitches and a
// `Vec` of the index type does not accept that, and gets the pitches narrowed to such a `Vec`.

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
    inline constexpr bool hasPitches<IndexedList<TIndices, ArgState<Ts, TStates>...>> = (isPitches<TStates> || ...);

    //! Extended lambdas are excluded: nvcc hides their parameters from the host pass, so its two passes would disagree.
    template<typename TAcc, typename TKernel, typename TArgs>
    concept NeedsNarrowPitches = hasPitches<TArgs> && !TAcc::givesIndices && !ALPAKA_IS_EXTENDED_LAMBDA(TKernel)
        && !decltype(detail::acceptsArgs(std::declval<TKernel>(), std::declval<TArgs>(), std::declval<TAcc>()))::value;

    template<typename TStaged>
    auto withNarrowPitch(TStaged const& staged) -> TStaged
    {
        return staged;
    }

    template<typename T, typename TDim, typename TIdx>
    auto withNarrowPitch(ArgState<T, Pitches<TDim, TIdx>> const& staged) -> ArgState<Vec<TDim, TIdx>, Vec<TDim, TIdx>>
    {
        return {detail::narrowPitches<TIdx>(alpaka::getExtents(staged.state))};
    }

    template<std::size_t... Is, typename... TStaged>
    auto withNarrowPitches(IndexedList<std::index_sequence<Is...>, TStaged...> const& staged)
    {
        return ValueList<decltype(detail::withNarrowPitch(detail::entry<Is>(staged)))...>{
            {detail::withNarrowPitch(detail::entry<Is>(staged))}...};
    }

    //! `stageAll` for a kernel of `exec`. Throws if the kernel needs narrow pitches and the index type cannot hold
    //! them.
    template<typename TKernel, typename TLaunch, typename TCaptured>
    auto stageAllFor(TLaunch& launch, TCaptured const& captured)
    {
        if constexpr(NeedsNarrowPitches<typename TLaunch::Acc, TKernel, decltype(detail::stageAll(launch, captured))>)
            return detail::withNarrowPitches(detail::stageAll(launch, captured));
        else
            return detail::stageAll(launch, captured);
    }
} // namespace alpaka::detail

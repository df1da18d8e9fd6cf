#pragma once

// A kernel with one element a thread starts with `if(i < n)`, which leaves the loop over its blocks scalar or masked.
// `n` is nearly always an argument or the size of one. For the blocks below all of those, the test can be folded away.

#include "alpaka/launch/Job.hpp"

namespace alpaka::detail
{
    template<typename TState, typename TIdx>
    concept CountArg = std::is_same_v<TState, TIdx> || std::is_same_v<TState, std::size_t>;

    template<typename TState>
    concept SizedArg = StridedAccessor<TState> && TState::rank == 1 && staticExtent<TState, 0> == dynamic;

    template<typename TArgs, typename TIdx>
    inline constexpr bool anyBound = false;

    template<typename TIndices, typename... Ts, typename... TStates, typename TIdx>
    inline constexpr bool anyBound<IndexedList<TIndices, Carried<Ts, TStates>...>, TIdx>
        = ((CountArg<TStates, TIdx> || SizedArg<TStates>) || ...);

    //! Whether a second copy of the kernel, for the blocks within its bounds, may be worth compiling.
    template<typename TJob>
    concept MayTestBound
        = isOptimized && !TJob::checked && Dim<typename TJob::Acc>::value == 1 && (TJob::needs & ~need::aliasCheck) == 0
        && (TJob::Acc::ThreadElems::static_extent(0) == dynamic || TJob::Acc::ThreadElems::static_extent(0) == 1)
        && anyBound<decltype(TJob::args), Idx<typename TJob::Acc>>;

    //! What a kernel may compare its index with, or the largest `size_t`.
    template<typename TIdx, typename TState>
    auto boundOf([[maybe_unused]] TState const& state) -> std::size_t
    {
        if constexpr(CountArg<TState, TIdx>)
            return isNegative(state) ? 0 : static_cast<std::size_t>(state);
        else if constexpr(SizedArg<TState>)
            return state.size();
        else
            return dynamic;
    }

    //! The number of leading blocks that have one element and lie below every bound.
    template<typename TJob, std::size_t... Is>
    auto blocksWithinBounds(TJob const& job, std::index_sequence<Is...> /*arguments*/) -> std::size_t
    {
        auto count = job.elems.toVec()[0] == 1 ? dynamic : 0;
        ((count = lesser(count, detail::boundOf<Idx<typename TJob::Acc>>(detail::entry<Is>(job.args).state))), ...);
        return count;
    }

    //! Promises that `index` is below the argument's bound, or at most equal, in each type that a kernel may compare.
    template<bool OrEqual, typename TIdx, typename TState>
    ALPAKA_FN_INLINE void assumeBelow([[maybe_unused]] TIdx index, [[maybe_unused]] TState const& state)
    {
        if constexpr(CountArg<TState, TIdx>)
        {
            if(OrEqual ? static_cast<TState>(index) > state : static_cast<TState>(index) >= state)
                ALPAKA_UNREACHABLE();
        }
        else if constexpr(SizedArg<TState>)
        {
            detail::assumeBelow<OrEqual>(index, state.extents()[0]);
            detail::assumeBelow<OrEqual>(index, state.size());
        }
    }
} // namespace alpaka::detail

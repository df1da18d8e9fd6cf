#pragma once

// A kernel with one element per thread starts with `if(i < n)`, which leaves the loop over its blocks scalar or masked.
// The bound `n` is nearly always an argument or the size of one. So the blocks below the likely bound run in a copy of
// the kernel that is compiled on the promise `i < n`, where the test folds away.

#include "alpaka/launch/Job.hpp"

#include <array>

namespace alpaka::detail
{
    //! An integer argument that may be the bound.
    template<typename TState, typename TIdx>
    concept CountArg = std::is_same_v<TState, TIdx> || std::is_same_v<TState, std::size_t>;

    //! A 1-D accessor whose run-time size may be the bound.
    template<typename TState>
    concept SizedArg = IsBasicAccessor<TState> && TState::rank == 1 && staticExtent<TState, 0> == dynamic;

    template<typename TArgs, typename TIdx>
    inline constexpr bool anyBound = false;

    template<typename TIndices, typename... Ts, typename... TStates, typename TIdx>
    inline constexpr bool anyBound<IndexedList<TIndices, ArgState<Ts, TStates>...>, TIdx>
        = ((CountArg<TStates, TIdx> || SizedArg<TStates>) || ...);

    //! Whether more copies of the kernel, for the blocks within its bounds, may be worth compiling.
    template<typename TJob>
    concept MayTestBound = isOptimized && !TJob::checked && !TJob::Acc::givesIndices
        && Dim<typename TJob::Acc>::value == 1 && (TJob::needs & ~need::aliasCheck) == 0
        && (TJob::Acc::ThreadElems::static_extent(0) == dynamic || TJob::Acc::ThreadElems::static_extent(0) == 1)
        && anyBound<decltype(TJob::args), Idx<typename TJob::Acc>>;

    //! The bound that this argument stands for, or SIZE_MAX if it cannot be one.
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

    //! Some of a job's arguments, one bit for each. Those past the 64th are never among them.
    using ArgSet = std::uint64_t;

    constexpr auto holds(ArgSet set, std::size_t argument) -> bool
    {
        return argument < 64 && (set >> argument & 1U) != 0;
    }

    //! The sets of arguments for which a copy of the kernel is compiled: all possible bounds; each of the first three
    //! CountArgs alone; all SizedArgs. No two sets are the same, and an unused one is 0.
    template<typename TIdx, std::size_t... Is, typename... Ts, typename... TStates>
    consteval auto boundSetsOf(IndexedList<std::index_sequence<Is...>, ArgState<Ts, TStates>...> const* /*arguments*/)
        -> std::array<ArgSet, 5>
    {
        auto const bit
            = [](bool isIn, std::size_t argument) { return isIn && argument < 64 ? ArgSet{1} << argument : 0; };
        ArgSet const counts = (bit(CountArg<TStates, TIdx>, Is) | ...);
        ArgSet const sizes = (bit(SizedArg<TStates>, Is) | ...);
        std::array<ArgSet, 5> sets{counts | sizes};
        ArgSet left = counts == sets[0] && (counts & (counts - 1)) == 0 ? 0 : counts;
        for(std::size_t next = 1; next != 4; ++next, left &= left - 1)
            sets[next] = left & (0 - left);
        sets[4] = counts == 0 ? 0 : sizes;
        return sets;
    }

    template<typename TJob>
    inline constexpr auto boundSets
        = detail::boundSetsOf<Idx<typename TJob::Acc>>(static_cast<decltype(TJob::args) const*>(nullptr));

    //! A set of bounds, and the number of leading blocks that lie below them.
    struct BoundedBlocks
    {
        ArgSet set = 0;
        std::size_t count = 0;
    };

    //! Guesses which bounds the kernel tests. It takes all of them if at least half of the grid lies below them.
    //! Otherwise one is probably a stride or a table's size, so it takes the set whose smallest bound is nearest to the
    //! grid's end. A wrong guess costs only speed.
    template<std::size_t Count>
    auto chooseBounds(
        std::array<ArgSet, 5> const& sets,
        std::array<std::size_t, Count> const& bounds,
        std::size_t blocks) -> BoundedBlocks
    {
        auto const distance = [&](std::size_t count) { return larger(count, blocks) - smaller(count, blocks); };
        BoundedBlocks best;
        for(auto const set : sets)
        {
            auto count = dynamic;
            for(std::size_t argument = 0; argument != Count; ++argument)
                count = holds(set, argument) ? smaller(count, bounds[argument]) : count;
            if(set == sets[0] && count >= blocks / 2)
                return {set, count};
            if(set != 0 && distance(count) < distance(best.count))
                best = {set, count};
        }
        return best;
    }

    //! Tells the optimiser that `index` is below the argument's bound, or with `OrEqual` not above it, in each type in
    //! which a kernel may compare the two.
    template<bool OrEqual, bool IsBound = true, typename TIdx, typename TState>
    ALPAKA_FN_INLINE void assumeBelow([[maybe_unused]] TIdx index, [[maybe_unused]] TState const& state)
    {
        if constexpr(IsBound && CountArg<TState, TIdx>)
        {
            if(OrEqual ? static_cast<TState>(index) > state : static_cast<TState>(index) >= state)
                ALPAKA_UNREACHABLE();
        }
        else if constexpr(IsBound && SizedArg<TState>)
        {
            detail::assumeBelow<OrEqual>(index, state.extents()[0]);
            detail::assumeBelow<OrEqual>(index, state.size());
        }
    }
} // namespace alpaka::detail

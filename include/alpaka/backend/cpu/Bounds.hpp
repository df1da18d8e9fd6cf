#pragma once

// A kernel with one element per thread starts with `if(i < n)` or with a loop over `uniformElements(acc, n)`. Either
// keeps the loop over its blocks from running in whole vectors. The bound `n` is nearly always an argument or the size
// of one. So the blocks below the likely bound run in a copy of the kernel in which the test and the loop fold away.
// A wrong guess costs only speed.

#include "alpaka/backend/cpu/Disjoint.hpp"

namespace alpaka::detail
{
    //! An argument that may be the bounds of all dimensions.
    template<typename TState, typename TAcc>
    concept ExtentArg
        = (isVec<TState> || isExtents<TState>) && Dim<TState>::value == Dim<TAcc>::value && std::integral<Idx<TState>>;

    //! An integer argument that may be the bound of one dimension.
    template<typename TState, typename TAcc>
    concept CountArg = std::is_same_v<TState, Idx<TAcc>> || std::is_same_v<TState, std::size_t>;

    //! An accessor whose run-time extents may be the bounds.
    template<typename TState, typename TAcc>
    concept SizedArg
        = IsBasicAccessor<TState> && TState::rank == Dim<TAcc>::value && staticExtent<TState, 0> == dynamic;

    //! For each argument, whether it is taken for a bound of dimension `D`. The first extent is. Without one, the first
    //! counts are, in the order of the dimensions. Without enough of those, every accessor is.
    template<typename TAcc, std::size_t D, typename... TStates>
    consteval auto likelyBounds(boost::mp11::mp_list<TStates...> /*arguments*/) -> std::array<bool, sizeof...(TStates)>
    {
        [[maybe_unused]] std::size_t earlier = 0;
        if constexpr((ExtentArg<TStates, TAcc> || ...))
            return {(ExtentArg<TStates, TAcc> && earlier++ == 0)...};
        else if constexpr((std::size_t{CountArg<TStates, TAcc>} + ... + 0) >= Dim<TAcc>::value)
            return {(CountArg<TStates, TAcc> && earlier++ == D)...};
        else
            return {SizedArg<TStates, TAcc>...};
    }

    template<typename TJob, std::size_t D>
    inline constexpr auto boundsAlong = detail::likelyBounds<typename TJob::Acc, D>(StatesOf<decltype(TJob::args)>{});

    template<std::size_t Count>
    consteval auto firstOf(std::array<bool, Count> const& flags) -> std::size_t
    {
        std::size_t first = 0;
        while(first != Count && !flags[first])
            ++first;
        return first;
    }

    //! The first argument that is taken for a bound of dimension `D`.
    template<typename TJob, std::size_t D>
    inline constexpr auto firstBoundAlong = detail::firstOf(boundsAlong<TJob, D>);

    template<typename TElems>
    inline constexpr bool mayBeOneElement = false;

    template<typename TIdx, std::size_t... Sizes>
    inline constexpr bool mayBeOneElement<Extents<TIdx, Sizes...>> = ((Sizes == dynamic || Sizes == 1) && ...);

    //! Whether a copy of the kernel for the blocks within its bounds may be worth compiling.
    template<typename TJob>
    concept MayTestBound = isOptimized && !TJob::checked && !TJob::Acc::givesIndices
        && Dim<typename TJob::Acc>::value != 0 && (TJob::needs & ~need::aliasCheck) == 0
        && mayBeOneElement<typename TJob::Acc::ThreadElems> && firstBoundAlong<TJob, 0> != boundsAlong<TJob, 0>.size();

    //! In one dimension, that copy tests its arrays for overlap only once, and so also serves those that overlap.
    template<typename TJob>
    inline constexpr bool boundedCopyIsRestricted = GainsFromRestrict<TJob> && Dim<typename TJob::Acc>::value > 1;

    //! The bound of dimension `D` that this argument stands for, in its own type.
    template<std::size_t D, typename TState>
    ALPAKA_FN_INLINE auto boundIn(TState const& state)
    {
        if constexpr(std::integral<TState>)
            return state;
        else
            return alpaka::getExtents(state)[D];
    }

    //! Tells the optimiser that `index` is below the argument's bound, or with `OrEqual` not above it, in each type in
    //! which a kernel may compare the two.
    template<bool OrEqual, std::size_t D = 0, bool IsBound = true, typename TIdx, typename TState>
    ALPAKA_FN_INLINE void assumeBelow([[maybe_unused]] TIdx index, [[maybe_unused]] TState const& state)
    {
        if constexpr(IsBound && std::integral<TState>)
        {
            if(OrEqual ? static_cast<TState>(index) > state : static_cast<TState>(index) >= state)
                ALPAKA_UNREACHABLE();
        }
        else if constexpr(IsBound)
        {
            detail::assumeBelow<OrEqual>(index, detail::boundIn<D>(state));
            if constexpr(IsLine<TState>)
                detail::assumeBelow<OrEqual>(index, state.size());
        }
    }

    template<bool OrEqual, std::size_t D, typename TJob, std::size_t... Is>
    ALPAKA_FN_INLINE void assumeWithinBounds(TJob const& job, auto index, std::index_sequence<Is...> /*arguments*/)
    {
        (detail::assumeBelow<OrEqual, D, boundsAlong<TJob, D>[Is]>(index, detail::entry<Is>(job.args).state), ...);
    }

    //! Moves the first `Count` components of `index` to the next row of a box. Returns false after the last one.
    template<std::size_t Count, typename TIndex>
    ALPAKA_FN_INLINE auto toNextRow(TIndex& index, TIndex const& first, TIndex const& last) -> bool
    {
        if constexpr(Count == 0)
            return false;
        else
        {
            if(++index[Count - 1] < last[Count - 1])
                return true;
            index[Count - 1] = first[Count - 1];
            return detail::toNextRow<Count - 1>(index, first, last);
        }
    }

    //! The least likely bound of dimension `D`. It is 0 if the grid ends before the first one, since a thread's range
    //! up to there would then have several indices.
    template<std::size_t D, typename TJob, std::size_t... Is>
    auto leastBoundAlong(TJob const& job, std::index_sequence<Is...> /*arguments*/) -> std::size_t
    {
        auto const boundOf = [&]<std::size_t I>(std::integral_constant<std::size_t, I>) -> std::size_t
        {
            if constexpr(!boundsAlong<TJob, D>[I])
                return dynamic;
            else
            {
                auto const bound = detail::boundIn<D>(detail::entry<I>(job.args).state);
                bool const isBeyondGrid
                    = I == firstBoundAlong<TJob, D> && std::cmp_greater(+bound, job.blocks.extent(D));
                return isNegative(bound) || isBeyondGrid ? 0 : static_cast<std::size_t>(bound);
            }
        };
        auto least = dynamic;
        ((least = smaller(least, boundOf(std::integral_constant<std::size_t, Is>{}))), ...);
        return least;
    }

    //! How many of the grid's first blocks have one element, and lie within all likely bounds.
    template<typename TJob, std::size_t... Ds>
    auto blocksWithinBounds(TJob const& job, std::index_sequence<Ds...> /*dimensions*/) -> std::size_t
    {
        std::size_t const bounds[] = {detail::leastBoundAlong<Ds>(job, detail::indicesOf(job.args))...};
        bool const hasWholeRows = ((Ds == 0 || std::cmp_equal(bounds[Ds], job.blocks.extent(Ds))) && ...);
        return hasWholeRows && ((job.elems.extent(Ds) == 1) && ...) ? (bounds[Ds] * ...) : 0;
    }
} // namespace alpaka::detail

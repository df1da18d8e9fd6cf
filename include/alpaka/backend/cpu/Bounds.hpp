#pragma once

// A kernel with one element per thread starts with `if(i < n)`, which leaves the loop over its blocks scalar or masked.
// The bound `n` is nearly always an argument or the size of one. So the blocks below the likely bound run in a copy of
// the kernel that is compiled on the promise `i < n`, where the test folds away. A wrong guess costs only speed.

#include "alpaka/backend/cpu/Disjoint.hpp"

namespace alpaka::detail
{
    //! An integer argument that may be the bound.
    template<typename TState, typename TIdx>
    concept CountArg = std::is_same_v<TState, TIdx> || std::is_same_v<TState, std::size_t>;

    //! A 1-D accessor whose run-time size may be the bound.
    template<typename TState>
    concept SizedArg = IsLine<TState> && staticExtent<TState, 0> == dynamic;

    //! For each argument, whether it is taken for a bound: the first count is, and without one every size.
    template<typename TIdx, typename... TStates>
    consteval auto likelyBounds(boost::mp11::mp_list<TStates...> /*arguments*/) -> std::array<bool, sizeof...(TStates)>
    {
        [[maybe_unused]] int counts = 0;
        if constexpr((CountArg<TStates, TIdx> || ...))
            return {(CountArg<TStates, TIdx> && counts++ == 0)...};
        else
            return {SizedArg<TStates>...};
    }

    template<typename TJob, std::size_t I>
    inline constexpr bool isLikelyBound
        = detail::likelyBounds<Idx<typename TJob::Acc>>(StatesOf<decltype(TJob::args)>{})[I];

    //! Whether a copy of the kernel for the blocks within its bounds may be worth compiling.
    template<typename TJob>
    concept MayTestBound = isOptimized && !TJob::checked && !TJob::Acc::givesIndices
        && Dim<typename TJob::Acc>::value == 1 && (TJob::needs & ~need::aliasCheck) == 0
        && (TJob::Acc::ThreadElems::static_extent(0) == dynamic || TJob::Acc::ThreadElems::static_extent(0) == 1);

    //! The bound that this argument stands for, or SIZE_MAX if it is none.
    template<bool IsBound, typename TState>
    auto boundOf([[maybe_unused]] TState const& state) -> std::size_t
    {
        if constexpr(!IsBound)
            return dynamic;
        else if constexpr(SizedArg<TState>)
            return state.size();
        else
            return isNegative(state) ? 0 : static_cast<std::size_t>(state);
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

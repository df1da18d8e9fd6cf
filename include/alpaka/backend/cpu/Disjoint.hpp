#pragma once

// clang tests a loop's arrays for overlap before every row, and gives up on many arrays. Where the launch can see that
// the arguments are disjoint, it passes their pointers as restricted parameters instead.

#include "alpaka/launch/Job.hpp"

namespace alpaka::detail
{
    //! Numbers, and accessors of numbers: nothing through which a kernel could reach another argument's memory.
    template<typename TState>
    concept Pointerless
        = std::is_arithmetic_v<TState> || (StridedAccessor<TState> && std::is_arithmetic_v<Elem<TState>>);

    template<typename TArgs>
    inline constexpr bool allPointerless = false;

    template<typename TIndices, typename... Ts, typename... TStates>
    inline constexpr bool allPointerless<IndexedList<TIndices, Carried<Ts, TStates>...>>
        = (Pointerless<TStates> && ...);

    //! A single row gains if it looks up a table, such as an immutable one, whose range clang cannot test.
    //! A kernel that is less aligned than a pointer holds none.
    template<typename TJob>
    concept GainsFromRestrict
        = testsOverlapAtRunTime && (Dim<typename TJob::Acc>::value > 1 || (TJob::needs & need::aliasCheck) != 0)
        && !TJob::checked && (TJob::needs & ~need::aliasCheck) == 0 && alignof(typename TJob::Kernel) < alignof(void*)
        && allPointerless<decltype(TJob::args)>;

    struct ByteRange
    {
        std::uintptr_t first = 0;
        std::uintptr_t end = 0;
        bool written = false;
    };

    template<typename TState>
    auto byteRangeOf([[maybe_unused]] TState const& state) -> ByteRange
    {
        if constexpr(StridedAccessor<TState>)
            if(state.size() != 0)
            {
                auto const last
                    = (castVec<std::size_t>(state.extents()) - Sizes<Dim<TState>>::ones()) * state.pitches();
                auto const first = addressOf(state.data());
                return {first, first + last.sum() + sizeof(Elem<TState>), !std::is_const_v<Elem<TState>>};
            }
        return {};
    }

    template<std::size_t... Is, typename... TStaged>
    auto areDisjoint([[maybe_unused]] IndexedList<std::index_sequence<Is...>, TStaged...> const& args) -> bool
    {
        ByteRange const ranges[] = {byteRangeOf(entry<Is>(args).state)..., {}};
        for(auto const* a = ranges; a != ranges + sizeof...(Is); ++a)
            for(auto const* b = ranges; b != a; ++b)
                if((a->written || b->written) && a->first < b->end && b->first < a->end)
                    return false;
        return true;
    }

    //! Null for a number.
    template<typename TState>
    auto pointerOf([[maybe_unused]] TState const& state)
    {
        if constexpr(StridedAccessor<TState>)
            return state.data();
        else
            return static_cast<void*>(nullptr);
    }

    template<typename T, typename TState, typename TPointee>
    ALPAKA_FN_INLINE auto rebased(Carried<T, TState> const& arg, [[maybe_unused]] TPointee* first) -> Carried<T, TState>
    {
        if constexpr(StridedAccessor<TState>)
            return {TState(Trusted{}, first, arg.state.extents(), arg.state.pitches())};
        else
            return arg;
    }
} // namespace alpaka::detail

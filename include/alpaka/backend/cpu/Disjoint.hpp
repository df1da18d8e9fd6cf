#pragma once

// To vectorise, compilers test a loop's arrays for overlap before every row. They give up if there are many, and cannot
// test a lookup table. So a launch whose accessors are disjoint passes their pointers as `__restrict` parameters.
// They must also be disjoint from every variable that the kernel could name.

#include "alpaka/launch/Job.hpp"
#include "alpaka/target/NamedStorage.hpp"

namespace alpaka::detail
{
    //! The accessors within an argument list: that of a launch, or of a bundle.
    template<std::size_t... Is, typename... Ts, typename... TStates>
    struct AccessorsIn<IndexedList<std::index_sequence<Is...>, ArgState<Ts, TStates>...>>
    {
        static constexpr std::size_t count = (AccessorsIn<TStates>::count + ... + 0);
        static constexpr bool anyWritable = (AccessorsIn<TStates>::anyWritable || ...);
        static constexpr bool hasMembers = (AccessorsIn<TStates>::hasMembers || ...);

        ALPAKA_FN_INLINE static void visit([[maybe_unused]] auto& list, [[maybe_unused]] auto const& visitor)
        {
            (AccessorsIn<TStates>::visit(detail::entry<Is>(list).state, visitor), ...);
        }
    };

    template<typename TJob>
    using AccessorsOfJob = AccessorsIn<decltype(TJob::args)>;

    template<typename TState>
    concept IsLine = IsBasicAccessor<TState> && TState::rank == 1;

    //! Whether no argument has a row pitch or could be used as one, as an integer could.
    template<typename... TStates>
    using AllPitchless = std::bool_constant<((std::is_floating_point_v<TStates> || IsLine<TStates>) && ...)>;

    //! Whether the kernel is expected to stay within one row of each array.
    template<typename TJob>
    concept TouchesSingleRows = isElementWise<typename TJob::Kernel>
        || (std::is_empty_v<typename TJob::Kernel>
            && boost::mp11::mp_apply<AllPitchless, StatesOf<decltype(TJob::args)>>::value);

    //! Whether the compiler's own run-time overlap tests do as well as restricted pointers. A 1-D `forEach` makes them
    //! only once, whereas a grid repeats them in each block. But they cannot cover a lookup table such as an immutable
    //! argument, do not let the compiler drop the stores of a record's unchanged members, and are limited in number: to
    //! 128 by clang, and by default to 10 by g++.
    template<typename TJob>
    concept OverlapTestsSuffice = !TJob::Acc::hasBlocks && Dim<typename TJob::Acc>::value <= 1
        && (TJob::needs & need::aliasCheck) == 0 && !AccessorsOfJob<TJob>::hasMembers
        && (optimizer == Optimizer::gcc ? AccessorsOfJob<TJob>::count <= 5 && TouchesSingleRows<TJob>
                                        : AccessorsOfJob<TJob>::count <= 16);

    template<typename TJob>
    concept RunsLanes = TJob::lanes != 0;

    //! Whether a second copy of the kernel, for disjoint accessors, may be worth compiling. The job must be small,
    //! since each worker copies it. Strided accessors count, also those in a bundle or of records; pointers do not.
    template<typename TJob>
    concept GainsFromRestrict
        = isOptimized && !TJob::checked && !RunsLanes<TJob> && (TJob::needs & need::slots) == 0 && sizeof(TJob) <= 4096
        && AccessorsOfJob<TJob>::count > 1 && AccessorsOfJob<TJob>::anyWritable && !OverlapTestsSuffice<TJob>;

    struct ByteRange
    {
        void const* first;
        std::size_t bytes;
        bool written;
    };

    template<typename TAccessor>
    auto byteRangeOf(TAccessor const& accessor) -> ByteRange
    {
        using Element = Elem<TAccessor>;
        return {
            static_cast<void const*>(const_cast<std::remove_cv_t<Element> const*>(accessor.data())),
            detail::spanBytesOf(accessor),
            !std::is_const_v<Element>};
    }

    template<typename TArgs>
    ALPAKA_FN_INLINE auto byteRangesOf(TArgs const& args) -> std::array<ByteRange, AccessorsIn<TArgs>::count>
    {
        std::array<ByteRange, AccessorsIn<TArgs>::count> ranges{};
        auto* next = ranges.data();
        AccessorsIn<TArgs>::visit(args, [&](auto const& accessor) { *next++ = detail::byteRangeOf(accessor); });
        return ranges;
    }

    //! Whether no range that is written overlaps another.
    template<std::size_t Count>
    ALPAKA_FN_INLINE auto areDisjoint(std::array<ByteRange, Count> const& ranges) -> bool
    {
        auto const startsBeforeEndOf = [](ByteRange const& a, ByteRange const& b)
        { return detail::addressOf(a.first) < detail::addressOf(b.first) + b.bytes; };
        // Loops of constant length, which a compiler unrolls for a few ranges.
        for(std::size_t a = 0; a != Count; ++a)
            for(std::size_t b = 0; b != Count; ++b)
                if(b < a && (ranges[a].written || ranges[b].written) && startsBeforeEndOf(ranges[a], ranges[b])
                   && startsBeforeEndOf(ranges[b], ranges[a]))
                    return false;
        return true;
    }

    //! Whether the calling thread can reach the ranges only through pointers.
    template<std::size_t Count>
    ALPAKA_FN_INLINE auto areNameless(std::array<ByteRange, Count> const& ranges) -> bool
    {
        auto const& named = NamedStorage::ofThisThread();
        for(auto const& range : ranges)
            if(named.mayHold(detail::addressOf(range.first), range.bytes))
                return false;
        return true;
    }

    //! Calls `run(pointers...)` with the first address of each of the job's accessors if those may be restricted, and
    //! otherwise `run()`.
    template<typename TJob, typename TRun>
    ALPAKA_FN_INLINE void withDisjointPointers([[maybe_unused]] TJob const& job, TRun const& run)
    {
        if constexpr(GainsFromRestrict<TJob>)
            if(auto const ranges = detail::byteRangesOf(job.args);
               detail::areDisjoint(ranges) && detail::areNameless(ranges))
                return [&]<std::size_t... Is>(std::index_sequence<Is...>)
                {
                    run(const_cast<void*>(ranges[Is].first)...);
                }(std::make_index_sequence<AccessorsOfJob<TJob>::count>{});
        run();
    }

    //! Rebuilds the accessors within `args` on `pointers`, if there are any: the same addresses, but from restricted
    //! parameters.
    template<typename TArgs, typename... TPointees>
    ALPAKA_FN_INLINE void rebaseAccessors([[maybe_unused]] TArgs& args, TPointees*... pointers)
    {
        if constexpr(sizeof...(pointers) != 0)
        {
            // Only the accessors are known to be disjoint: any other pointer that the kernel finds may lead into them.
            (detail::letEscape(pointers), ...);
            void* const firsts[] = {pointers...};
            std::size_t next = 0;
            auto const rebase = [&]<typename TAccessor>(TAccessor& accessor) __attribute__((always_inline))
            {
                auto* const first = static_cast<Elem<TAccessor>*>(firsts[next++]);
                accessor = TAccessor(Trusted{}, first, accessor.extents(), accessor.pitches());
            };
            AccessorsIn<TArgs>::visit(args, rebase);
        }
    }
} // namespace alpaka::detail

#pragma once

// A stable sort by comparison. Each thread sorts one part, and then all share the output of each merge evenly. Each
// step is a permutation even if the comparison contradicts itself, as it does on NaN, or throws.

#include "alpaka/ext/algorithm/Arrays.hpp"
#include "alpaka/ext/algorithm/Merge.hpp"

#include <bit>
#include <exception>

namespace alpaka::detail
{
    //! What has gone wrong with the comparisons of one sort. It starts as zero bytes.
    struct SortTrouble
    {
        //! Set once two parts would merge the same item.
        unsigned splitsCross;
        unsigned hasThrown;
        Uninitialized<std::exception_ptr> exception;
    };

    //! A comparison whose exception is put off until the sort has ended. `trouble` may be null for a strict weak order
    //! that never throws.
    template<typename TLess>
    struct GuardedLess
    {
        TLess less;
        SortTrouble* trouble;

        //! Calls `work(less)`, and returns false if that throws.
        template<typename TWork>
        ALPAKA_FN_HOT auto tries(TWork const& work) const -> bool
        {
            if constexpr(ThisTarget::canThrow)
                return triesCatching(work);
            else
            {
                work(less);
                return true;
            }
        }

        template<typename TWork>
        ALPAKA_FN_INLINE auto triesCatching(TWork const& work) const -> bool
        try
        {
            work(less);
            return true;
        }
        catch(...)
        {
            if(detail::atomicUpdate<AtomicExch>(&trouble->hasThrown, 1U) == 0)
                ::new(&trouble->exception) std::exception_ptr(std::current_exception());
            return false;
        }
    };

    //! Throws what a GuardedLess has put off.
    struct RethrowFromSort
    {
        template<typename TAcc>
        ALPAKA_FN_HOT void operator()(TAcc const&, int, [[maybe_unused]] SortTrouble* trouble) const
        {
            if constexpr(ThisTarget::canThrow)
                if(trouble->hasThrown != 0)
                    rethrow(trouble->exception);
        }

        [[noreturn]] static void rethrow(Uninitialized<std::exception_ptr>& storage)
        {
            auto* const kept = std::launder(reinterpret_cast<std::exception_ptr*>(&storage));
            auto const exception = *kept;
            std::destroy_at(kept);
            std::rethrow_exception(exception);
        }
    };

    //! Sorts one part by merges, depth first, so that most of them stay in the cache.
    struct SortPart
    {
        template<typename TAcc, typename TArrays, typename TLess>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            TArrays items,
            TArrays spare,
            bool endsInSpare,
            GuardedLess<TLess> const& guarded) const
        {
            auto const first = parts.first(part), count = parts.last(part) - first;
            // The leaves of a complete tree have one or two items, and the longer ones come first.
            unsigned depth = 0;
            while((std::size_t{2} << depth) < count)
                ++depth;
            auto const leaves = std::size_t{1} << depth;
            auto const startOf = [&](std::size_t leaf) { return first + leaf + smaller(leaf, count - leaves); };
            bool const leavesGoToSpare = endsInSpare == (depth % 2 == 0);
            bool compares = true;
            for(std::size_t done = 1; done <= leaves; ++done)
            {
                auto const end = startOf(done);
                auto to = leavesGoToSpare ? spare : items, from = leavesGoToSpare ? items : spare;
                if(!leavesGoToSpare)
                    Merge{startOf(done - 1), startOf(done - 1), end}.copy(spare, items);
                for(std::size_t width = 1; (done & (width - 1)) == 0; width *= 2)
                {
                    auto const start = startOf(done - width),
                               middle = width == 1 ? start + 1 : startOf(done - width / 2);
                    Merge const merge{start, start, middle, middle, end};
                    compares = compares && guarded.tries([&](auto const& less) { merge.run(to, from, less); });
                    if(!compares)
                        merge.copy(to, from);
                    auto const written = to;
                    to = from;
                    from = written;
                }
            }
        }
    };

    template<>
    inline constexpr char const* operationNameOf<SortPart> = "sort";

    //! Merges sorted runs of `width` parts into runs of twice as many. Each part writes its own stretch of `to`.
    struct MergePass
    {
        enum class Phase
        {
            findSplit,
            checkSplit,
            write
        };

        Phase phase;
        std::size_t width;
        Parts parts;
        //! For each part, where its items begin in the first run of a pair. That fixes the place in the second.
        std::size_t* splits;

        template<typename TAcc, typename TArrays, typename TLess>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            TArrays to,
            TArrays from,
            GuardedLess<TLess> const& guarded) const
        {
            auto const pair = pairOf(part);
            auto const first = parts.first(part), last = parts.last(part);
            if(phase == Phase::findSplit)
            {
                auto const find = [&](auto const& less) { splits[part] = pair.splitAt(first, from, less); };
                if(!guarded.tries(find))
                    splits[part] = smaller(first, pair.leftEnd);
                return;
            }
            auto const left = splits[part], leftEnd = last == pair.rightEnd ? pair.leftEnd : splits[part + 1];
            Merge const own{first, left, leftEnd, first + pair.right - left, last + pair.right - leftEnd};
            if(phase == Phase::checkSplit)
            {
                // Would the part take a negative number of items from one run?
                if(leftEnd - left > last - first)
                    detail::atomicUpdate<AtomicExch>(&guarded.trouble->splitsCross, 1U);
            }
            else if(guarded.trouble != nullptr && guarded.trouble->splitsCross != 0)
                Merge{first, first, last}.copy(to, from);
            else if(!guarded.tries([&](auto const& less) { own.run(to, from, less); }))
                own.copy(to, from);
        }

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto pairOf(std::size_t part) const -> Merge
        {
            auto const lowest = part & ~(2 * width - 1);
            auto const endOf = [&](std::size_t count) { return parts.last(smaller(lowest + count, parts.count) - 1); };
            return {parts.first(lowest), parts.first(lowest), endOf(width), endOf(width), endOf(2 * width)};
        }
    };

    template<>
    inline constexpr char const* operationNameOf<MergePass> = "sort";

    template<>
    inline constexpr char const* operationNameOf<RethrowFromSort> = "sort";

    //! Calls `sort(guarded less)`, and then has the queue throw what `less` has thrown.
    template<typename TTag, typename TQueue, typename TLess, typename TSort>
    void withGuardedLess(TQueue const& queue, TLess const& less, TSort const& sort)
    {
        Temporary<SortTrouble> const trouble(queue, 1);
        auto* const bytes = reinterpret_cast<std::byte*>(trouble.data());
        alpaka::memset(queue, alpaka::createView(alpaka::getDev(queue), bytes, sizeof(SortTrouble)), 0);
        sort(GuardedLess<TLess>{less, trouble.data()});
        if constexpr(!RunsDeviceCode<TTag>)
            alpaka::forEach<TTag, false>(queue, 1, RethrowFromSort{}, trouble.data());
    }

    //! Sorts `items` in place. `sortPart` is a kernel with the parameters of SortPart.
    template<typename TTag, typename TQueue, typename TArrays, typename TLess, typename TSortPart = SortPart>
    void mergeSort(
        TQueue const& queue,
        TArrays items,
        TArrays spare,
        std::size_t count,
        GuardedLess<TLess> const& less,
        TSortPart sortPart = {})
    {
        using Phase = MergePass::Phase;
        Parts const parts(count, detail::threadsFor<TTag>(alpaka::getDev(queue), count));
        Temporary<std::size_t> const splits(queue, parts.count);
        bool const hasOddPasses = std::bit_width(parts.count - 1) % 2 != 0;
        alpaka::forEach<TTag, false>(queue, parts.count, sortPart, parts, items, spare, hasOddPasses, less);
        if(hasOddPasses)
            std::swap(items, spare);
        for(std::size_t width = 1; width < parts.count; width *= 2)
        {
            for(auto const phase : {Phase::findSplit, Phase::checkSplit, Phase::write})
                alpaka::forEach<TTag, false>(
                    queue,
                    parts.count,
                    MergePass{phase, width, parts, splits.data()},
                    spare,
                    items,
                    less);
            std::swap(items, spare);
        }
    }
} // namespace alpaka::detail

template<typename TLess>
struct alpaka::IsKernelArgumentTriviallyCopyable<alpaka::detail::GuardedLess<TLess>> : std::true_type
{
};

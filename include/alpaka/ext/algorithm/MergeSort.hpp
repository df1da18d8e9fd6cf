#pragma once

// A stable sort by comparison. Threads share the output of each pass evenly, however long its runs are. Each pass is a
// permutation even if the comparison contradicts itself, as it does on NaN, or throws.

#include "alpaka/ext/algorithm/Arrays.hpp"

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

    //! A comparison whose exception is put off until the sort has ended.
    template<typename TLess>
    struct GuardedLess
    {
        TLess less;
        SortTrouble* trouble;

        //! Calls `work(less)`. If that throws, calls it again with a comparison that finds all keys equal.
        template<typename TWork>
        ALPAKA_FN_HOT void run(TWork const& work) const
        {
            if constexpr(ThisTarget::canThrow)
                runCatching(work);
            else
                work(less);
        }

        template<typename TWork>
        ALPAKA_FN_INLINE void runCatching(TWork const& work) const
        {
            try
            {
                return work(less);
            }
            catch(...)
            {
                if(detail::atomicUpdate<AtomicExch>(&trouble->hasThrown, 1U) == 0)
                    ::new(&trouble->exception) std::exception_ptr(std::current_exception());
            }
            work([](auto const&, auto const&) { return false; });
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

    //! Merges sorted runs of `run` items into runs of `2 * run`; or, if `run` is 0, makes runs of `firstRun` by
    //! insertion sort. Each part writes its own stretch of `to`.
    struct MergePass
    {
        static constexpr std::size_t firstRun = 8;

        enum class Phase
        {
            findSplit,
            checkSplit,
            write
        };

        Phase phase;
        std::size_t run;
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
            if(phase == Phase::findSplit)
                guarded.run([&](auto const& less) { splits[part] = splitAt(parts.first(part), from, less); });
            else if(phase == Phase::checkSplit)
            {
                if(crossesNext(part))
                    detail::atomicUpdate<AtomicExch>(&guarded.trouble->splitsCross, 1U);
            }
            else if(guarded.trouble->splitsCross != 0)
                for(auto at = parts.first(part); at != parts.last(part); ++at)
                    to.assign(at, from, at);
            else
                guarded.run([&](auto const& less) { write(part, to, from, less); });
        }

    private:
        //! Two neighbouring runs: from `start` to `middle`, and from there to `end`.
        struct Pair
        {
            std::size_t start, middle, end;
        };

        [[nodiscard]] ALPAKA_FN_HOT auto pairAt(std::size_t at) const -> Pair
        {
            auto const start = at & ~(2 * run - 1);
            return {start, smaller(start + run, parts.total), smaller(start + 2 * run, parts.total)};
        }

        //! A binary search for the merge path: the output before `at` consists of the items before the result in the
        //! first run, and those before `at + middle - result` in the second.
        template<typename TArrays, typename TLess>
        [[nodiscard]] ALPAKA_FN_HOT auto splitAt(std::size_t at, TArrays from, TLess const& less) const -> std::size_t
        {
            auto const pair = pairAt(at);
            auto const sum = at + pair.middle;
            auto left = sum > pair.start + pair.end ? sum - pair.end : pair.start;
            for(auto most = smaller(at, pair.middle); left != most;)
                if(auto const probe = left + (most - left) / 2; less(from.keys[sum - probe - 1], from.keys[probe]))
                    most = probe;
                else
                    left = probe + 1;
            return left;
        }

        //! Whether the part would take a negative number of items from one run.
        [[nodiscard]] ALPAKA_FN_HOT auto crossesNext(std::size_t part) const -> bool
        {
            auto const first = parts.first(part), last = parts.last(part);
            return last < pairAt(first).end && splits[part + 1] - splits[part] > last - first;
        }

        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT void write(std::size_t part, TArrays to, TArrays from, TLess const& less) const
        {
            auto const last = parts.last(part);
            for(auto at = parts.first(part); at != last;)
                if(run == 0)
                    insert(to, from, at++, less);
                else
                {
                    auto const pair = pairAt(at);
                    auto const stop = smaller(pair.end, last);
                    auto const left = at == pair.start ? at : splits[part];
                    auto const leftEnd = stop == pair.end ? pair.middle : splits[part + 1];
                    merge(to, from, at, left, leftEnd, at + pair.middle - left, stop + pair.middle - leftEnd, less);
                    at = stop;
                }
        }

        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT static void insert(TArrays to, TArrays from, std::size_t at, TLess const& less)
        {
            auto place = at;
            for(; place % firstRun != 0 && less(from.keys[at], to.keys[place - 1]); --place)
                to.assign(place, to, place - 1);
            to.assign(place, from, at);
        }

        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT static void merge(
            TArrays to,
            TArrays from,
            std::size_t at,
            std::size_t left,
            std::size_t leftEnd,
            std::size_t right,
            std::size_t rightEnd,
            TLess const& less)
        {
            for(; left != leftEnd && right != rightEnd; ++at)
            {
                auto const takesRight = static_cast<std::size_t>(less(from.keys[right], from.keys[left]));
                to.assign(at, from, left + takesRight * (right - left));
                right += takesRight;
                left += 1 - takesRight;
            }
            while(left != leftEnd)
                to.assign(at++, from, left++);
            while(right != rightEnd)
                to.assign(at++, from, right++);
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

    //! Returns `items` or `spare`, whichever holds the result.
    template<typename TTag, typename TQueue, typename TArrays, typename TLess>
    auto mergeSort(TQueue const& queue, TArrays items, TArrays spare, std::size_t count, GuardedLess<TLess> const& less)
        -> TArrays
    {
        using Phase = MergePass::Phase;
        Parts const parts(count, detail::threadsFor<TTag>(alpaka::getDev(queue), count), MergePass::firstRun);
        Temporary<std::size_t> const splits(queue, parts.count);
        for(std::size_t run = 0; run < count; run = larger(2 * run, MergePass::firstRun))
        {
            for(auto const phase : {Phase::findSplit, Phase::checkSplit, Phase::write})
                if(phase == Phase::write || (run != 0 && parts.count != 1))
                    alpaka::forEach<TTag, false>(
                        queue,
                        parts.count,
                        MergePass{phase, run, parts, splits.data()},
                        spare,
                        items,
                        less);
            std::swap(items, spare);
        }
        return items;
    }
} // namespace alpaka::detail

template<typename TLess>
struct alpaka::IsKernelArgumentTriviallyCopyable<alpaka::detail::GuardedLess<TLess>> : std::true_type
{
};

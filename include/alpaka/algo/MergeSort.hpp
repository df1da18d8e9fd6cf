#pragma once

// A stable sort by comparison. Threads share the output of each pass evenly, however long its runs are.

#include "alpaka/algo/KeysAndValues.hpp"

namespace alpaka::detail
{
    //! Writes one part of `to`. Merges sorted runs of `run` items into runs of `2 * run`; or, if `run` is 0, makes runs
    //! of `firstRun` by insertion sort.
    struct MergePass
    {
        static constexpr std::size_t firstRun = 8;

        std::size_t run;

        template<typename TAcc, typename TArrays, typename TLess>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            TArrays to,
            TArrays from,
            TLess const& less) const
        {
            auto const last = parts.last(part);
            for(auto at = parts.first(part); at != last;)
                at = run == 0 ? insert(to, from, at, less) : merge(to, from, at, last, parts.total, less);
        }

    private:
        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT static auto insert(TArrays to, TArrays from, std::size_t at, TLess const& less) -> std::size_t
        {
            auto place = at;
            for(; place % firstRun != 0 && less(from.keys[at], to.keys[place - 1]); --place)
                to.assign(place, to, place - 1);
            to.assign(place, from, at);
            return at + 1;
        }

        //! Writes from `at` to the end of its pair of runs, or to `last` if that comes first. Returns where it stopped.
        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT auto merge(
            TArrays to,
            TArrays from,
            std::size_t at,
            std::size_t last,
            std::size_t total,
            TLess const& less) const -> std::size_t
        {
            auto const start = at & ~(2 * run - 1);
            auto const middle = smaller(start + run, total);
            auto const end = smaller(middle + run, total);
            // Binary search for the merge path: the output before `at` consists of the items before `left` in the first
            // run and those before `sum - left` in the second.
            auto const sum = at + middle;
            auto left = sum > start + end ? sum - end : start;
            for(auto most = smaller(at, middle); left != most;)
                if(auto const probe = left + (most - left) / 2; less(from.keys[sum - probe - 1], from.keys[probe]))
                    most = probe;
                else
                    left = probe + 1;

            auto right = sum - left;
            auto const stop = smaller(end, last);
            for(; at != stop && left != middle && right != end; ++at)
            {
                auto const takesRight = static_cast<std::size_t>(less(from.keys[right], from.keys[left]));
                to.assign(at, from, left + takesRight * (right - left));
                right += takesRight;
                left += 1 - takesRight;
            }
            for(auto rest = left != middle ? left : right; at != stop; ++at)
                to.assign(at, from, rest++);
            return stop;
        }
    };

    template<>
    inline constexpr char const* operationNameOf<MergePass> = "sort";

    //! Returns `items` or `spare`, whichever holds the result.
    template<typename TTag, typename TQueue, typename TArrays, typename TLess>
    auto mergeSort(TQueue const& queue, TArrays items, TArrays spare, std::size_t count, TLess const& less) -> TArrays
    {
        if constexpr(needsPriming<TQueue, TLess>)
            detail::copyKeysAndValues(queue, spare, items, count);
        Parts const parts(count, detail::threadsFor<TTag>(alpaka::getDev(queue), count), MergePass::firstRun);
        for(std::size_t run = 0; run < count; run = larger(2 * run, MergePass::firstRun))
        {
            alpaka::forEach<TTag, false>(queue, parts.count, MergePass{run}, parts, spare, items, less);
            std::swap(items, spare);
        }
        return items;
    }
} // namespace alpaka::detail

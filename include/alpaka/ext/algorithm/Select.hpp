#pragma once

// The predicate's answers are stored first. CUDA and HIP then select with CUB or rocPRIM, for fewer than 2^31 indices.
// Otherwise each thread counts the answers in its part, and a scan of the counts tells it where to write.

#include "alpaka/ext/algorithm/Scan.hpp"
#include "alpaka/ext/algorithm/host/SelectRows.hpp"

namespace alpaka::detail
{
    //! `ends[part]` is the number of indices selected up to the end of that part.
    template<bool Compresses>
    struct WriteSelected
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename TOut>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            Vote const* votes,
            std::size_t const* ends,
            TOut const& out) const
        {
            auto i = parts.first(part), at = part == 0 ? 0 : ends[part - 1];
            auto const end = ends[part];
            if constexpr(Compresses)
                detail::compressSelected(votes, i, out.data(), at, end);
            // Without a branch on the vote: an index that is not selected is overwritten by the next.
            for(; at != end; ++i)
            {
                out[at] = static_cast<Elem<TOut>>(i);
                at += static_cast<std::size_t>(votes[i]);
            }
        }
    };

    template<bool Compresses>
    inline constexpr char const* operationNameOf<WriteSelected<Compresses>> = "selectIndices";

    //! Copies the `*count` indices if they all fit `out`. The kernel tests that, since the host does not know the count
    //! yet.
    struct CopySelected
    {
        template<typename TAcc, typename TOut, typename TIndex>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t i,
            TOut const& out,
            TIndex const* selected,
            std::size_t const* count) const
        {
            if(i < *count && *count <= static_cast<std::size_t>(alpaka::getWidth(out)))
                out[i] = selected[i];
        }
    };

    template<>
    inline constexpr char const* operationNameOf<CopySelected> = "selectIndices";

    inline auto requireRoomFor(std::size_t selected, std::size_t room) -> std::size_t
    {
        if(selected > room)
            fail("selectIndices found ", selected, " indices, but its output holds only ", room);
        return selected;
    }

    //! `vote()` queues the work that writes the `count` votes.
    template<typename TTag, typename TQueue, typename TTarget>
    auto selectWithVendor(
        TQueue const& queue,
        TTarget const& target,
        Vote const* votes,
        std::size_t count,
        auto const& vote) -> std::size_t
    {
        using Index = ValueIn<TTarget>;
        auto const room = detail::lengthOf(target);
        bool const inPlace = DenseOf<TTarget> && room >= count;
        Temporary<std::size_t> const selected(queue, 1);
        Temporary<Index> const spare(queue, inPlace ? 0 : count);
        auto const selectTo = [&](Index* out)
        {
            Vendor<TagOf<TTag>>::select(
                queue,
                vote,
                out,
                selected.data(),
                reinterpret_cast<std::uint8_t const*>(votes),
                static_cast<int>(count));
        };
        if constexpr(DenseOf<TTarget>)
            if(inPlace)
                detail::withPointer(queue, target, selectTo);
        if(!inPlace)
        {
            selectTo(spare.data());
            alpaka::forEach<TTag, false>(
                queue,
                smaller(room, count),
                CopySelected{},
                target,
                spare.data(),
                selected.data());
        }
        return requireRoomFor(detail::fetch(queue, selected.data()), room);
    }

    //! `countVotes(counts)` queues the work that writes the votes, and their number in each part.
    template<typename TTag, bool Checked, typename TQueue, typename TTarget>
    auto selectInParts(
        TQueue const& queue,
        TTarget const& target,
        Vote const* votes,
        Parts const& parts,
        auto const& countVotes) -> std::size_t
    {
        Temporary<std::size_t> const counts(queue, parts.count);
        std::size_t const* const ends = counts.data();
        auto const add = detail::binaryOf<TTag, std::size_t>(std::plus<>{});
        detail::scanArrays<TTag, false, std::size_t>(
            queue,
            counts.data(),
            ends,
            parts.count,
            Nothing{},
            add,
            [&] { countVotes(counts.data()); });

        auto const selected = requireRoomFor(detail::fetch(queue, ends + parts.count - 1), detail::lengthOf(target));
        constexpr bool compresses = HooksOf<TTag>::hasWideThreads && DenseOf<TTarget> && sizeof(ValueIn<TTarget>) <= 8;
        auto const space = detail::maybeBrief(parts.count, parts.total);
        alpaka::forEach<TTag, Checked>(queue, space, WriteSelected<compresses>{}, parts, votes, ends, target);
        if constexpr(!HooksOf<TTag>::template callerRuns<TQueue>)
            alpaka::wait(queue);
        return selected;
    }

    //! A CPU's thread counts as it votes. Any other device has a thread for each vote.
    template<typename TTag, bool Checked, typename TQueue, typename TTarget, typename TMapped>
    auto selectMapped(TQueue const& queue, TTarget const& target, Vote* votes, std::integral auto n, TMapped& mapped)
        -> std::size_t
    {
        auto const count = mapped.count;
        auto const dev = alpaka::getDev(queue);
        if constexpr(HooksOf<TTag>::hasWideThreads)
        {
            auto const parts = HooksOf<TTag>::template partsOfReduction<TTag>(dev, count, false);
            auto const countVotes = [&](std::size_t* counts)
            {
                auto const space = detail::maybeBrief(parts.count, count);
                auto const ask = mapped.runBy(VoteInPart{});
                alpaka::forEach<TTag, Checked>(queue, space, ask, parts, votes, counts, std::move(mapped));
            };
            return detail::selectInParts<TTag, Checked>(queue, target, votes, parts, countVotes);
        }
        else
        {
            auto const vote = [&]
            {
                auto const ask = mapped.runBy(AskPredicate{});
                alpaka::forEach<TTag, Checked>(queue, n, ask, votes, std::move(mapped));
            };
            // The vendors' libraries count in `int`.
            constexpr bool hasVendor = Vendor<TagOf<TTag>>::exists;
            if constexpr(hasVendor && fits<int>(maxOf<decltype(n)>))
                return detail::selectWithVendor<TTag>(queue, target, votes, count, vote);
            else
            {
                if constexpr(hasVendor)
                    if(fits<int>(count))
                        return detail::selectWithVendor<TTag>(queue, target, votes, count, vote);
                Parts const parts(count, detail::threadsFor<TTag>(dev, count));
                auto const countVotes = [&](std::size_t* counts)
                {
                    vote();
                    Vote const* const given = votes;
                    alpaka::forEach<TTag, false>(queue, parts.count, CountVotes{}, parts, given, counts);
                };
                return detail::selectInParts<TTag, Checked>(queue, target, votes, parts, countVotes);
            }
        }
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Writes each `i` below `n` for which `predicate(acc, i, args...)` holds to the front of `out`, and returns their
    //! count.
    //!
    //! The indices are in rising order, and the predicate is called once for each `i`. `out` is a 1-D view of integers.
    //! It waits for the queue, and throws if `out` is too short or its elements cannot hold `n - 1`. It takes one
    //! temporary byte for each `i`. A GPU also takes room for `n` indices, unless `out` is dense and that long.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename TOut, typename... TArgs>
    auto selectIndices(TQueue const& queue, TOut&& out, std::integral auto n, auto predicate, TArgs&&... args)
        -> std::size_t
    {
        using namespace detail;
        detail::requireNotRecording(queue, "selectIndices, which waits,");
        auto const target = detail::outputOf<TTag>(queue, std::forward<TOut>(out));
        using Index = ValueIn<decltype(target)>;
        static_assert(std::integral<Index>, "alpaka::selectIndices writes indices: give it a view of integers.");
        auto mapped = detail::mapIndices<TTag, Checked, TQueue>(n, predicate, std::forward<TArgs>(args)...);
        auto const count = mapped.count;
        if(count == 0)
        {
            alpaka::wait(queue);
            return 0;
        }
        if(!fits<Index>(count - 1))
            fail("selectIndices cannot write indices below ", count, " to elements of at most ", +maxOf<Index>);

        CompoundStep const step(queue);
        Temporary<Vote> const votes(queue, count);
        return detail::selectMapped<TTag, Checked>(queue, target, votes.data(), n, mapped);
    }
} // namespace alpaka

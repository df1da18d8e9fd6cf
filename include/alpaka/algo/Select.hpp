#pragma once

#include "alpaka/algo/Mapped.hpp"
#include "alpaka/algo/Scan.hpp"

namespace alpaka::detail
{
    //! Not a character type, whose stores could alias the predicate's arguments.
    enum class Vote : std::uint8_t
    {
        no,
        yes
    };

    struct AskPredicate
    {
        //! Converts as the condition of an `if` does.
        struct Condition
        {
            template<typename T>
            ALPAKA_FN_HOT explicit Condition(T const& value) : holds(static_cast<bool>(value))
            {
            }

            bool holds;
        };

        template<typename TAcc, typename TIdx, typename TValues>
        ALPAKA_FN_HOT void operator()(TAcc const&, TIdx i, Vote* votes, TValues const& predicate) const
        {
            votes[i] = predicate.template at<Condition>(typename TValues::Index{i}).holds ? Vote::yes : Vote::no;
        }
    };

    struct CountVotes
    {
        template<typename TAcc>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            Vote const* votes,
            std::size_t* counts) const
        {
            std::size_t count = 0;
            for(auto i = parts.first(part), last = parts.last(part); i != last; ++i)
                count += static_cast<std::size_t>(votes[i]);
            counts[part] = count;
        }
    };

    template<>
    inline constexpr char const* passOf<CountVotes> = "selectIndices";

    //! `ends[part]` is the number of indices selected up to the end of that part.
    struct WriteSelected
    {
        template<typename TAcc, typename TOut>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            Vote const* votes,
            std::size_t const* ends,
            TOut const& out) const
        {
            auto const end = ends[part];
            // Without a branch on the vote: an index that is not selected is overwritten by the next.
            for(auto i = parts.first(part), at = part == 0 ? 0 : ends[part - 1]; at != end; ++i)
            {
                out[at] = static_cast<Elem<TOut>>(i);
                at += static_cast<std::size_t>(votes[i]);
            }
        }
    };

    template<>
    inline constexpr char const* passOf<WriteSelected> = "selectIndices";
} // namespace alpaka::detail

namespace alpaka
{
    //! Writes the indices below `n` for which `predicate(acc, i, args...)` holds to the front of `out`, in order, and
    //! returns their count. Asks once for each index, and waits for the queue. Throws if they do not fit `out`.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename TOut, typename... TArgs>
    auto selectIndices(TQueue const& queue, TOut&& out, std::integral auto n, auto predicate, TArgs&&... args)
        -> std::size_t
    {
        using namespace detail;
        detail::requireNotRecording(queue, "selectIndices, which waits,");
        auto const target = detail::outputOf<TTag>(queue, std::forward<TOut>(out));
        using Index = ValueIn<decltype(target)>;
        static_assert(std::integral<Index>, "alpaka::selectIndices writes indices: give it a view of integers.");
        auto const room = detail::lengthOf(target);
        auto mapped = detail::mapIndices<TTag, Checked, TQueue>(n, predicate, std::forward<TArgs>(args)...);
        auto const count = mapped.count;
        if(count == 0)
        {
            alpaka::wait(queue);
            return 0;
        }
        if(!fits<Index>(count - 1))
            fail("selectIndices cannot write indices below ", count, " to elements of at most ", +maxOf<Index>);

        Parts const parts(count, detail::threadsFor<TTag>(alpaka::getDev(queue), count));
        Temporary<Vote> const votes(queue, count);
        Temporary<std::size_t> const counts(queue, parts.count);
        std::size_t const* const ends = counts.data();
        auto const countVotes = [&]
        {
            auto const ask = mapped.runBy(AskPredicate{});
            alpaka::forEach<TTag, Checked>(queue, n, ask, votes.data(), std::move(mapped));
            alpaka::forEach<TTag, false>(queue, parts.count, CountVotes{}, parts, votes.data(), counts.data());
        };
        auto const add = detail::binaryOf<TTag, std::size_t>(std::plus<>{});
        detail::scanArrays<TTag, false, std::size_t>(
            queue,
            counts.data(),
            ends,
            parts.count,
            Nothing{},
            add,
            countVotes);

        auto const selected = detail::fetch(queue, ends + parts.count - 1);
        if(selected > room)
            fail("selectIndices found ", selected, " indices, but its output holds only ", room);
        alpaka::forEach<TTag, Checked>(queue, parts.count, WriteSelected{}, parts, votes.data(), ends, target);
        alpaka::wait(queue);
        return selected;
    }
} // namespace alpaka

#pragma once

// The answers of a selection's predicate, and the kernels that write, count and read them on any back-end.

#include "alpaka/ext/algorithm/Mapped.hpp"
#include "alpaka/launch/Parts.hpp"

namespace alpaka::detail
{
    //! The predicate's answer for one index. It is no character type, since stores of those could alias the predicate's
    //! arguments.
    enum class Vote : std::uint8_t
    {
        no,
        yes
    };

    //! Converts as the condition of an `if` does.
    struct Condition
    {
        template<typename T>
        ALPAKA_FN_HOT explicit Condition(T const& value) : holds(static_cast<bool>(value))
        {
        }

        bool holds;
    };

    template<typename TValues, typename TIdx>
    ALPAKA_FN_AROUND_USER auto voteAt(TValues const& predicate, TIdx i) -> Vote
    {
        return predicate.template at<Condition>(typename TValues::Index{i}).holds ? Vote::yes : Vote::no;
    }

    struct AskPredicate
    {
        template<typename TAcc, typename TIdx, typename TValues>
        ALPAKA_FN_HOT void operator()(TAcc const&, TIdx i, Vote* votes, TValues const& predicate) const
        {
            votes[i] = detail::voteAt(predicate, i);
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
    inline constexpr char const* operationNameOf<CountVotes> = "selectIndices";

    //! Writes the selected indices from `i` on to the places from `at` up to `end`.
    template<typename TOut>
    ALPAKA_FN_HOT void writeSelected(Vote const* votes, std::size_t i, TOut const& out, std::size_t at, std::size_t end)
    {
        // Without a branch on the vote: an index that is not selected is overwritten by the next.
        for(; at != end; ++i)
        {
            out[at] = static_cast<Elem<TOut>>(i);
            at += static_cast<std::size_t>(votes[i]);
        }
    }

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
            detail::writeSelected(votes, parts.first(part), out, part == 0 ? 0 : ends[part - 1], ends[part]);
        }
    };

    template<>
    inline constexpr char const* operationNameOf<WriteSelected> = "selectIndices";
} // namespace alpaka::detail

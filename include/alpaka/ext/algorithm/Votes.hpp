#pragma once

// The answers of a selection's predicate, and the kernels that write and count them on any back-end.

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
} // namespace alpaka::detail

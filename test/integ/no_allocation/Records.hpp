#pragma once

// Records when memory is short.

#include "NoMemory.hpp"

#include <alpaka/records.hpp>

namespace noMemory
{
    struct Pair
    {
        int key;
        int value;
    };
} // namespace noMemory

template<>
struct alpaka::trait::RecordMembers<noMemory::Pair> : Members<&noMemory::Pair::key, &noMemory::Pair::value>
{
};

namespace noMemory
{
    using Pairs = alpaka::Records<alpaka::DefaultTag, Pair, alpaka::layout::SoA>;

    //! With no room to double, records still grow, and by enough that the next appends move nothing.
    inline auto growsWithinWhatIsLeft() -> bool
    {
        auto const queue = alpaka::makeQueue<alpaka::DefaultTag>();
        Pairs pairs(alpaka::getDev(queue), 100'000);
        mostBytes = 150'000 * sizeof(Pair);
        alpaka::append(queue, pairs, Pair{1, 2});
        mostBytes = SIZE_MAX;
        return pairs[100'000].value == 2 && pairs.capacity() > 110'000;
    }

    //! Fails each allocation of `change(queue, pairs)` in turn. The keys end as they were, or as `changed`.
    template<typename TChange>
    auto changesWhollyOrNotAtAll(std::vector<int> const& changed, TChange const& change) -> bool
    {
        for(long succeeding = 0;; ++succeeding)
        {
            auto const queue = alpaka::makeQueue<alpaka::DefaultTag, alpaka::NonBlocking>();
            Pairs pairs;
            alpaka::append(queue, pairs, std::vector<Pair>{{1, 1}, {2, 2}, {3, 3}});
            bool isChanged = true;
            try
            {
                allowed = succeeding;
                change(queue, pairs);
            }
            catch(std::exception const&)
            {
                isChanged = false;
            }
            allowed = -1;
            auto const seen = alpaka::hostMirror(queue, pairs);
            auto const expected = isChanged ? changed : std::vector{1, 2, 3};
            if(!std::ranges::equal(seen, expected, {}, &Pair::key)
               || !std::ranges::equal(seen, expected, {}, &Pair::value))
                return false;
            if(isChanged)
                return succeeding != 0;
        }
    }

    inline auto recordsCope() -> bool
    {
        using Tag = alpaka::DefaultTag;
        auto const permute
            = [](auto& queue, Pairs& pairs) { alpaka::permute<Tag>(queue, pairs, std::vector{2, 0, 1}); };
        auto const remove = [](auto& queue, Pairs& pairs)
        { alpaka::removeIf<Tag>(queue, pairs, [](Pair pair) { return pair.key == 1; }); };
        auto const append = [](auto& queue, Pairs& pairs) { alpaka::append(queue, pairs, Pair{4, 4}); };
        auto const fill = [](auto& queue, Pairs& pairs) { alpaka::fill(queue, pairs, Pair{5, 5}); };
        return growsWithinWhatIsLeft() && changesWhollyOrNotAtAll({3, 1, 2}, permute)
            && changesWhollyOrNotAtAll({2, 3}, remove) && changesWhollyOrNotAtAll({1, 2, 3, 4}, append)
            && changesWhollyOrNotAtAll({5, 5, 5}, fill);
    }
} // namespace noMemory

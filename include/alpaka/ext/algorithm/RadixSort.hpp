#pragma once

// A stable sort of numbers, one byte at a time from the least significant.

#include "alpaka/ext/algorithm/Arrays.hpp"

namespace alpaka::detail
{
    template<typename TLess, typename TKey>
    concept Ascending = std::is_same_v<TLess, std::less<>> || std::is_same_v<TLess, std::less<TKey>>;

    template<typename TLess, typename TKey>
    concept Descending = std::is_same_v<TLess, std::greater<>> || std::is_same_v<TLess, std::greater<TKey>>;

    //! Whether the order that `TLess` gives can be read from the keys' bits.
    template<typename TKey, typename TLess>
    concept RadixSortable = std::is_arithmetic_v<TKey> && !std::is_same_v<TKey, bool> && sizeof(TKey) <= 8
        && (Ascending<TLess, TKey> || Descending<TLess, TKey>);

    inline constexpr std::size_t radixDigits = 256;

    //! Each part reads the counts of all others, so that work grows with the square of their number.
    inline constexpr std::size_t mostRadixParts = 64;

    //! If `counting`, counts the digits of one part. Otherwise moves its items to where the counts of all parts put
    //! them.
    template<bool Reversed>
    struct RadixPass
    {
        unsigned shift;

        template<typename TAcc, typename TArrays>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            bool counting,
            Parts const& parts,
            std::size_t* counts,
            TArrays to,
            TArrays from) const
        {
            auto const last = parts.last(part);
            std::size_t places[radixDigits] = {};
            if(counting)
            {
                for(auto i = parts.first(part); i != last; ++i)
                    ++places[digitOf(from.keys[i])];
                for(std::size_t digit = 0; digit != radixDigits; ++digit)
                    counts[part * radixDigits + digit] = places[digit];
                return;
            }
            for(std::size_t digit = 0, before = 0; digit != radixDigits; ++digit)
                for(std::size_t other = 0; other != parts.count; ++other)
                {
                    if(other == part)
                        places[digit] = before;
                    before += counts[other * radixDigits + digit];
                }
            for(auto i = parts.first(part); i != last; ++i)
                to.assign(places[digitOf(from.keys[i])]++, from, i);
        }

    private:
        template<typename TKey>
        [[nodiscard]] ALPAKA_FN_HOT auto digitOf(TKey key) const -> std::size_t
        {
            return static_cast<std::uint8_t>(detail::radixWordOf<Reversed>(key) >> shift);
        }
    };

    template<bool Reversed>
    inline constexpr char const* operationNameOf<RadixPass<Reversed>> = "sort";

    //! Returns `items` or `spare`, whichever holds the result.
    template<typename TTag, bool Reversed, typename TQueue, typename TArrays>
    auto radixSort(TQueue const& queue, TArrays items, TArrays spare, std::size_t count) -> TArrays
    {
        Parts const parts(count, smaller(detail::threadsFor<TTag>(alpaka::getDev(queue), count), mostRadixParts));
        Temporary<std::size_t> const counts(queue, parts.count * radixDigits);
        for(RadixPass<Reversed> pass{0}; pass.shift != 8 * sizeof *items.keys; pass.shift += 8)
        {
            for(bool const counting : {true, false})
                alpaka::forEach<TTag, false>(queue, parts.count, pass, counting, parts, counts.data(), spare, items);
            std::swap(items, spare);
        }
        return items;
    }
} // namespace alpaka::detail

#pragma once

// The arrays that sorts work on. An item is a key with its value.

#include "alpaka/ext/algorithm/Arrays.hpp"

namespace alpaka::detail
{
    //! An array of keys, and one of the values that move with them unless `TValue` is `Nothing`.
    template<typename TKey, typename TValue>
    struct KeysAndValues
    {
        static constexpr bool hasValues = !std::is_same_v<TValue, Nothing>;

        TKey* keys;
        TValue* values;

        ALPAKA_FN_HOT void assign(std::size_t to, KeysAndValues const& source, std::size_t from) const
        {
            keys[to] = source.keys[from];
            if constexpr(hasValues)
                values[to] = source.values[from];
        }
    };

    template<typename TQueue, typename TArrays>
    void copyKeysAndValues(TQueue const& queue, TArrays to, TArrays from, std::size_t count)
    {
        detail::copyArray(queue, to.keys, from.keys, count);
        if constexpr(TArrays::hasValues)
            detail::copyArray(queue, to.values, from.values, count);
    }

    template<typename TLess, typename TKey>
    concept Ascending = std::is_same_v<TLess, std::less<>> || std::is_same_v<TLess, std::less<TKey>>;

    template<typename TLess, typename TKey>
    concept Descending = std::is_same_v<TLess, std::greater<>> || std::is_same_v<TLess, std::greater<TKey>>;

    //! Whether the order that `TLess` gives can be read from the keys' bits.
    template<typename TKey, typename TLess>
    concept RadixSortable = std::is_arithmetic_v<TKey> && !std::is_same_v<TKey, bool> && sizeof(TKey) <= 8
        && (Ascending<TLess, TKey> || Descending<TLess, TKey>);
} // namespace alpaka::detail

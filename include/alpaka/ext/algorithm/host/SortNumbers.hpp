#pragma once

// A CPU's sort of numbers with a VectorSort for each thread's part.

#include "alpaka/ext/algorithm/MergeSort.hpp"
#include "alpaka/runtime/ThreadKept.hpp"
#include "alpaka/target/Highway.hpp"

#include <algorithm>
#include <cstring>

namespace alpaka::detail
{
    //! The order of a radix sort, in which NaN has a place too.
    template<bool Reversed>
    struct RadixLess
    {
        template<typename TKey>
        ALPAKA_FN_HOT auto operator()(TKey a, TKey b) const -> bool
        {
            if constexpr(std::is_integral_v<TKey>)
                return Reversed ? b < a : a < b;
            else
                return detail::radixWordOf<Reversed>(a) < detail::radixWordOf<Reversed>(b);
        }
    };

    //! Sorts the keys' radix words, so that the result is that of a radix sort, bit for bit.
    template<bool Reversed, typename TSorter = VectorSort>
    struct SortNumbersOfPart
    {
        template<typename TAcc, typename TArrays, typename TLess>
        void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            TArrays items,
            TArrays spare,
            bool endsInSpare,
            TLess const&) const
        {
            auto const first = parts.first(part);
            sort(items.keys + first, spare.keys + first, parts.last(part) - first, endsInSpare);
        }

    private:
        template<typename TKey>
        static void sort(TKey* keys, TKey* spare, std::size_t count, bool endsInSpare)
        {
            using Word = UnsignedOfSize<sizeof(TKey)>;
            constexpr auto negativeZero = static_cast<Word>(Word{1} << (8 * sizeof(Word) - 1));
            auto const& sorter = ThreadKept<TSorter>::get();
            auto* const words = reinterpret_cast<Word*>(spare);
            Word negativeZeros = 0;
            for(std::size_t i = 0; i != count; ++i)
            {
                words[i] = detail::radixWordOf<Reversed>(keys[i]);
                if constexpr(std::is_floating_point_v<TKey>)
                    negativeZeros |= detail::bitCast<Word>(keys[i]) == negativeZero ? 1U : 0U;
            }
            sorter(words, count);

            // Both zeros have one word. They keep their order, so they are taken from the keys.
            std::size_t zerosFirst = count, zerosEnd = count;
            if(negativeZeros != 0)
            {
                auto const zero = detail::radixWordOf<Reversed>(TKey{});
                zerosFirst = zerosEnd = static_cast<std::size_t>(std::lower_bound(words, words + count, zero) - words);
                for(std::size_t i = 0; i != count; ++i)
                    if(detail::radixWordOf<Reversed>(keys[i]) == zero)
                        words[zerosEnd++] = detail::bitCast<Word>(keys[i]);
            }
            auto* const to = endsInSpare ? spare : keys;
            auto const decode = [&](std::size_t first, std::size_t last)
            {
                for(auto i = first; i != last; ++i)
                {
                    auto const bits = bitsOfKey<TKey>(words[i]);
                    __builtin_memcpy(to + i, &bits, sizeof bits);
                }
            };
            decode(0, zerosFirst);
            std::memmove(to + zerosFirst, words + zerosFirst, (zerosEnd - zerosFirst) * sizeof(Word));
            decode(zerosEnd, count);
        }

        //! The inverse of `radixWordOf`.
        template<typename TKey, typename TWord>
        static auto bitsOfKey(TWord word) -> TWord
        {
            constexpr auto sign = static_cast<TWord>(TWord{1} << (8 * sizeof(TWord) - 1));
            word = static_cast<TWord>(Reversed ? ~word : word);
            if constexpr(std::is_floating_point_v<TKey>)
                return (word & sign) != 0 ? word ^ sign : 0 - word;
            else
                return static_cast<TWord>(std::is_signed_v<TKey> ? word ^ sign : word);
        }
    };

    template<bool Reversed>
    inline constexpr char const* operationNameOf<SortNumbersOfPart<Reversed>> = "sort";
} // namespace alpaka::detail

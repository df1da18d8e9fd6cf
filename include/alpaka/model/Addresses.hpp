#pragma once

// Ranges of addresses, and the addresses that a lambda has captured.

#include "alpaka/core/Integers.hpp"

#include <array>
#include <cstring>
#include <set>

namespace alpaka::detail
{
    //! The bytes from `first` to before `last`.
    struct AddressRange
    {
        std::uintptr_t first = 0;
        std::uintptr_t last = 0;

        static auto of(void const* start, std::size_t bytes) -> AddressRange
        {
            return {detail::addressOf(start), saturatingSum(detail::addressOf(start), bytes)};
        }

        [[nodiscard]] auto contains(std::uintptr_t address) const -> bool
        {
            return first <= address && address < last;
        }

        friend auto operator<(AddressRange a, AddressRange b) -> bool
        {
            return a.first != b.first ? a.first < b.first : a.last < b.last;
        }
    };

    //! A multiset of ranges, none of them empty.
    class AddressSet
    {
    public:
        void add(AddressRange range)
        {
            m_longest = larger<std::size_t>(m_ranges.empty() ? 0 : m_longest, range.last - range.first);
            m_ranges.insert(range);
        }

        void remove(AddressRange range)
        {
            m_ranges.erase(m_ranges.find(range));
        }

        [[nodiscard]] auto overlaps(AddressRange range) const -> bool
        {
            auto next = m_ranges.lower_bound({range.first - smaller<std::size_t>(range.first, m_longest), 0});
            for(; next != m_ranges.end() && next->first < range.last; next = m_ranges.upper_bound(*next))
                if(larger(next->first, range.first) < smaller(next->last, range.last))
                    return true;
            return false;
        }

        void forEach(auto const& visit) const
        {
            for(auto next = m_ranges.begin(); next != m_ranges.end(); next = m_ranges.upper_bound(*next))
                visit(*next);
        }

    private:
        std::multiset<AddressRange> m_ranges;
        std::size_t m_longest = 0;
    };

    //! The bytes of a `T`. Its padding is zeroed if it is trivially copyable and the compiler `knowsPadding`.
    template<typename TWord, typename T>
    auto withoutPadding(void const* bytes) -> std::array<TWord, sizeof(T) / sizeof(TWord)>
    {
        alignas(T) std::array<TWord, sizeof(T) / sizeof(TWord)> words;
        std::memcpy(words.data(), bytes, sizeof words);
        detail::clearPadding(reinterpret_cast<T*>(words.data()));
        return words;
    }

    //! A small object that cannot be left uninitialised, such as a lambda with captures or a struct with references.
    template<typename T>
    concept Closure
        = std::is_class_v<T> && !std::is_default_constructible_v<T> && alignof(T) >= alignof(void*) && sizeof(T) <= 512;

    //! Calls `visit(address)` with each word of the closure that may point outside it.
    template<Closure T>
    void forEachCapture(T const& closure, auto const& visit)
    {
        auto const own = AddressRange::of(__builtin_addressof(closure), sizeof(T));
        for(auto const word : detail::withoutPadding<std::uintptr_t, T>(__builtin_addressof(closure)))
            if(word != 0 && word != maxOf<std::uintptr_t> && !own.contains(word))
                visit(word);
    }
} // namespace alpaka::detail

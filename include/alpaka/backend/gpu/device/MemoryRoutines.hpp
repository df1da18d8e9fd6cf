#pragma once

// What the C library does to arrays and strings, for elements of any type. A GPU has no C library.

#include "alpaka/target/Config.hpp"

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! The two arrays may overlap.
    template<typename T>
    ALPAKA_FN_HOT auto moveElements(T* to, T const* from, std::size_t count) -> T*
    {
        if(reinterpret_cast<std::uintptr_t>(to) < reinterpret_cast<std::uintptr_t>(from))
            for(std::size_t i = 0; i != count; ++i)
                to[i] = from[i];
        else
            for(std::size_t i = count; i != 0; --i)
                to[i - 1] = from[i - 1];
        return to;
    }

    //! `moveElements` for bytes, four at a time where that is aligned.
    ALPAKA_FN_HOT auto moveBytes(void* to, void const* from, std::size_t bytes) -> void*
    {
        struct __attribute__((may_alias)) Word
        {
            std::uint32_t bits;
        };

        if((reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from) | bytes) % sizeof(Word) == 0)
            return detail::moveElements(static_cast<Word*>(to), static_cast<Word const*>(from), bytes / sizeof(Word));
        return detail::moveElements(static_cast<unsigned char*>(to), static_cast<unsigned char const*>(from), bytes);
    }

    template<typename T>
    ALPAKA_FN_HOT auto fillElements(T* to, T value, std::size_t count) -> T*
    {
        for(std::size_t i = 0; i != count; ++i)
            to[i] = value;
        return to;
    }

    //! -1, 0 or 1, by the first elements that differ.
    template<typename T>
    ALPAKA_FN_HOT auto compareElements(void const* a, void const* b, std::size_t count) -> int
    {
        auto const* const left = static_cast<T const*>(a);
        auto const* const right = static_cast<T const*>(b);
        for(std::size_t i = 0; i != count; ++i)
            if(left[i] != right[i])
                return left[i] < right[i] ? -1 : 1;
        return 0;
    }

    //! The first element that equals `wanted`, or null.
    template<typename T>
    ALPAKA_FN_HOT auto findElement(void const* first, T wanted, std::size_t count) -> T*
    {
        for(auto* at = static_cast<T*>(const_cast<void*>(first)); count != 0; ++at, --count)
            if(*at == wanted)
                return at;
        return nullptr;
    }

    template<typename T>
    ALPAKA_FN_HOT auto lengthOfString(T const* text) -> std::size_t
    {
        std::size_t length = 0;
        while(text[length] != 0)
            ++length;
        return length;
    }
} // namespace alpaka::detail

#pragma once

// Which types may be copied byte by byte.

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka
{
    //! Tells whether a type may be copied byte by byte, to a kernel or between Views. Specialise it as true for a type
    //! of which the compiler cannot tell. Copies and fills then take such elements even if they have a destructor, and
    //! call no copy constructor.
    template<typename T, typename TSfinae = void>
    struct IsKernelArgumentTriviallyCopyable : std::bool_constant<std::is_trivially_copyable_v<T> || std::is_empty_v<T>>
    {
    };

    //! The `value` of IsKernelArgumentTriviallyCopyable.
    template<typename T>
    inline constexpr bool isKernelArgumentTriviallyCopyable = IsKernelArgumentTriviallyCopyable<T>::value;

    namespace detail
    {
        //! A kernel's parameters may have as little as 4 KiB, so the library passes large values through memory.
        template<typename T>
        inline constexpr bool passesByValue = sizeof(T) <= 1024;

        //! An element as plain words, so that one kernel serves all types of a size and alignment.
        template<std::size_t Bytes, std::size_t Alignment>
        struct alignas(Alignment) RawElement
        {
            using Word = std::conditional_t<
                Alignment % 4 == 0,
                std::uint32_t,
                std::conditional_t<Alignment == 2, std::uint16_t, std::uint8_t>>;
            Word words[Bytes / sizeof(Word)];
        };

        template<typename T>
        using RawOf = RawElement<sizeof(T), alignof(T)>;

        //! An element that owns nothing. It need not be trivially copyable, as `std::pair<int, int>` is not.
        template<typename T>
        concept PlainData = std::is_trivially_destructible_v<T>
            || isKernelArgumentTriviallyCopyable<std::remove_cv_t<std::remove_all_extents_t<T>>>;
    } // namespace detail
} // namespace alpaka

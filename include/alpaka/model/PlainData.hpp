#pragma once

// Which types may be copied byte by byte.

#include <cstddef>
#include <type_traits>

namespace alpaka
{
    //! Specialise as true for a type that is not trivially copyable but may be copied byte by byte, to a kernel or
    //! between Views.
    template<typename T, typename TSfinae = void>
    struct IsKernelArgumentTriviallyCopyable : std::bool_constant<std::is_trivially_copyable_v<T> || std::is_empty_v<T>>
    {
    };

    template<typename T>
    inline constexpr bool isKernelArgumentTriviallyCopyable = IsKernelArgumentTriviallyCopyable<T>::value;

    namespace detail
    {
        //! A kernel's parameters have 4 KiB on HIP, so the library passes larger values than this through memory.
        inline constexpr std::size_t mostBytesByValue = 1024;

        //! An element that owns nothing. It need not be trivially copyable, as `std::pair<int, int>` is not.
        template<typename T>
        concept PlainData = std::is_trivially_destructible_v<T>
            || isKernelArgumentTriviallyCopyable<std::remove_cv_t<std::remove_all_extents_t<T>>>;
    } // namespace detail
} // namespace alpaka

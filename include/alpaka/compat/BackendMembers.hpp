#pragma once

// Back-ends of existing programs state their memory by the members `Space` and `alignment` of their tag or device.
// The library's tags and devices keep those members for the classes that derive from them.

#include "alpaka/model/Acc.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TSpace, std::size_t Alignment, int DefaultRank>
        struct TagTraits
        {
            using Space = TSpace;
            static constexpr std::size_t alignment = Alignment;
            static constexpr int defaultRank = DefaultRank;
        };

        template<typename T>
        concept HasMemoryMembers = (concepts::Tag<T> || concepts::Device<T>) && requires {
            typename T::Space;
            T::alignment;
        };
    } // namespace detail

    template<detail::HasMemoryMembers T>
    struct trait::MemorySpace<T> : std::type_identity<typename T::Space>
    {
    };

    template<detail::HasMemoryMembers T>
    struct trait::Alignment<T> : std::integral_constant<std::size_t, T::alignment>
    {
    };
} // namespace alpaka

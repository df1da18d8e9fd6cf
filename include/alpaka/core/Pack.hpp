#pragma once

// A Pack is stored as an array, so that its layout is the same whatever a file is compiled for. Each operation reads
// and writes that array a whole register at a time, and the compiler then never puts it in memory.

#include "alpaka/core/PackConversions.hpp"

namespace alpaka::detail
{
    template<std::size_t N, std::size_t Count>
    consteval auto requireValuePerLane() -> bool
    {
        static_assert(N == Count, "A Pack is made of one value for all lanes, or of one for each.");
        return true;
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! `N` values that are loaded, computed and stored together. A number beside a pack applies to every lane.
    //! <alpaka/simd.hpp> has comparisons, integer operators and math.
    template<typename T, std::size_t N>
    struct Pack
    {
        T values[N];
#include "alpaka/core/PackMembers.inc"
    };

    //! The union keeps g++ from splitting a copy of the pack into its lanes.
    template<typename T, std::size_t N>
        requires(!std::is_void_v<detail::LaneOf<T>>)
    struct Pack<T, N>
    {
        union
        {
            T values[N];
        };

#include "alpaka/core/PackMembers.inc" // NOLINT(readability-duplicate-include)
    };

    template<typename T, std::size_t N>
    ALPAKA_FN_GUIDE Pack(T const (&)[N]) -> Pack<T, N>;
} // namespace alpaka

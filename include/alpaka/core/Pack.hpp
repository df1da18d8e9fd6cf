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

        //! For `auto [values] = pack`, which the union would forbid.
        template<std::size_t Member, typename TPack>
            requires std::is_same_v<std::remove_cvref_t<TPack>, Pack>
        ALPAKA_FN_HOT friend constexpr auto get(TPack&& pack) -> auto&&
        {
            return std::forward<TPack>(pack).values;
        }

#include "alpaka/core/PackMembers.inc" // NOLINT(readability-duplicate-include)
    };

    template<typename T, std::size_t N>
    ALPAKA_FN_GUIDE Pack(T const (&)[N]) -> Pack<T, N>;
} // namespace alpaka

template<typename T, std::size_t N>
    requires(!std::is_void_v<alpaka::detail::LaneOf<T>>)
struct std::tuple_size<alpaka::Pack<T, N>> : std::integral_constant<std::size_t, 1>
{
};

template<typename T, std::size_t N>
struct std::tuple_element<0, alpaka::Pack<T, N>>
{
    using type = T[N];
};

#pragma once

#include "alpaka/core/Integers.hpp"

#include <utility>

namespace alpaka::detail
{
    template<typename TIdx>
    struct LoopBounds
    {
        TIdx first;
        TIdx last;
    };

    template<typename T>
    inline constexpr T leastOf = std::numeric_limits<T>::min();

    template<typename TIdx, typename T>
    inline constexpr bool holdsEvery = fits<TIdx>(maxOf<T>) && fits<TIdx>(leastOf<T>);

    //! The bounds of a loop in the type of its index. A loop that is empty stays so, whatever the bounds' types. Fails
    //! if the type cannot hold the bounds of any other.
    template<typename TIdx, std::integral TFirst, std::integral TLast>
    ALPAKA_FN_HOT auto boundsAs(TFirst first, TLast last) -> LoopBounds<TIdx>
    {
        if constexpr(!holdsEvery<TIdx, TFirst> || !holdsEvery<TIdx, TLast>)
            if(!fits<TIdx>(first) || !fits<TIdx>(last))
            {
                if(std::cmp_less(+first, +last))
                    fail(
                        "a loop from ",
                        +first,
                        " to ",
                        +last,
                        " leaves its index type, which ends at ",
                        isNegative(first) && !fits<TIdx>(first) ? +leastOf<TIdx> : +maxOf<TIdx>,
                        ": use a wider or a signed one");
                return {};
            }
        return {static_cast<TIdx>(first), static_cast<TIdx>(last)};
    }
} // namespace alpaka::detail

#pragma once

// A pack's lanes in another type, and their sum.

#include "alpaka/core/Number.hpp"
#include "alpaka/core/PackArithmetic.hpp"

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Returns the `static_cast<TTo>` of each lane, or of a plain number.
    template<typename TTo, typename T, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto convert(Pack<T, N> const& pack) -> Pack<TTo, N>
    {
        return detail::asPack<TTo, N>(pack);
    }

    template<typename TTo, detail::Number T>
    [[nodiscard]] ALPAKA_FN_HOT auto convert(T number) -> TTo
    {
        return static_cast<TTo>(number);
    }

    //! Returns the sum of the lanes, in an order that depends on `N` alone. Narrow integers give an `int`, as with `+`.
    //! A plain number counts as one lane.
    template<typename T, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto sum(Pack<T, N> const& pack) -> detail::Promoted<T>
    {
        if constexpr(N % 2 == 0)
            return alpaka::sum(detail::halfOf<0>(pack) + detail::halfOf<1>(pack));
        else
        {
            auto total = static_cast<detail::Promoted<T>>(pack[0]);
            for(std::size_t lane = 1; lane != N; ++lane)
                total = static_cast<detail::Promoted<T>>(total + pack[lane]);
            return total;
        }
    }

    template<detail::Number T>
    [[nodiscard]] ALPAKA_FN_HOT auto sum(T number) -> T
    {
        return number;
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

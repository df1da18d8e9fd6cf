#pragma once

// The one way in which a range of positions is cut up for threads.

#include "alpaka/core/VecFunctions.hpp"

namespace alpaka::detail
{
    //! The positions below `total`, split into `count` contiguous parts. None is empty, and their lengths differ by
    //! about one unit at most.
    struct Parts
    {
        //! At most `wanted` parts, which start at multiples of `unit`.
        Parts(std::size_t positions, std::size_t wanted, std::size_t unit = 1)
            : total(positions)
            , count(smaller(larger<std::size_t>(wanted, 1), core::divCeil(positions, unit)))
            , m_unit(unit)
        {
            if(count == 0)
                return;
            m_unitsPerPart = core::divCeil(positions, unit) / count;
            m_longerParts = core::divCeil(positions, unit) % count;
        }

        //! One part for each host thread. Long ones start at multiples of 64, and so on cache lines.
        static auto forThreads(std::size_t positions, std::size_t threads) -> Parts
        {
            return positions / 4096 >= threads ? Parts(positions, threads, 64) : Parts(positions, threads);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto first(std::size_t part) const -> std::size_t
        {
            return (part * m_unitsPerPart + smaller(part, m_longerParts)) * m_unit;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto last(std::size_t part) const -> std::size_t
        {
            return part + 1 == count ? total : first(part + 1);
        }

        std::size_t total;
        std::size_t count;

    private:
        std::size_t m_unit;
        std::size_t m_unitsPerPart = 0;
        std::size_t m_longerParts = 0;
    };
} // namespace alpaka::detail

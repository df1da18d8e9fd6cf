#pragma once

// How the row-major positions of a grid are cut up for threads: into parts, and each part into boxes. A box is a plain
// nest of loops in a function of its own, so that the loops have all registers to themselves.

#include "alpaka/kernel/Box.hpp"
#include "alpaka/model/Extent.hpp"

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

    //! The largest box that holds only the row-major positions from `first` on, and at most `count` of them.
    template<typename TDim>
    auto leadingBox([[maybe_unused]] Sizes<TDim> const& extents, std::size_t first, std::size_t count)
        -> Box<Sizes<TDim>>
    {
        auto const start = unflatten(first, extents);
        auto sizes = Sizes<TDim>::ones();
        for(auto d = TDim::value; d-- != 0; count /= extents[d])
        {
            sizes[d] = smaller(count, extents[d] - start[d]);
            if(d == 0 || sizes[d] != extents[d])
                break;
        }
        return {start, start + sizes};
    }

    //! Calls `visit(box)` for the few boxes that the row-major positions from `first` to `last` make up.
    template<typename TDim, typename TVisit>
    ALPAKA_AROUND_USER inline void forEachBox(
        Sizes<TDim> const& extents,
        std::size_t first,
        std::size_t last,
        TVisit visit)
    {
        while(first != last)
        {
            auto const box = detail::leadingBox(extents, first, last - first);
            visit(box);
            first += (box.last - box.first).prod();
        }
    }

    //! `forEachBox` for an IndexSpace. If that is tiled, positions count through one tile after the other.
    template<typename TSpace, typename TVisit>
    ALPAKA_AROUND_USER inline void forEachBoxOf(TSpace const& space, std::size_t first, std::size_t last, TVisit visit)
    {
        if constexpr(!TSpace::isTiled)
            detail::forEachBox(space.extents, first, last, visit);
        else
            while(first != last)
            {
                decltype(space.extents) corner{}, tile = space.extents;
                auto within = first;
                for(std::size_t d = 0; d != tile.size(); ++d)
                {
                    tile[d] = space.tile[d];
                    auto const slab = tile.prod();
                    corner[d] = within / slab * space.tile[d];
                    tile[d] = smaller(space.tile[d], space.extents[d] - corner[d]);
                    within %= slab;
                }
                auto const count = smaller(last - first, tile.prod() - within);
                auto const visitInTile
                    = [&](auto const& box) ALPAKA_AROUND_USER { visit(Box{corner + box.first, corner + box.last}); };
                detail::forEachBox(tile, within, within + count, visitInTile);
                first += count;
            }
    }
} // namespace alpaka::detail

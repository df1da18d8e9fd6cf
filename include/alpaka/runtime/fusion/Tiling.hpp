#pragma once

// The order in which threads take a pass of fused steps through their indices.
//
// Each thread has a slab, which shrinks by the skew with every step, so that it needs nothing from its neighbours.
// After a barrier come the wedges that have opened between the slabs. Where several dimensions are cut, a region is a
// slab along some and a wedge along the others, and its phase is the number of the latter. The outer ends shrink too,
// so all threads get regions of the same shapes.
//
// A thread takes each region through in tiles that move back by the skew with every step. All that an index needs then
// lies in its own tile or in an earlier one.

#include "alpaka/launch/Parts.hpp"
#include "alpaka/model/IndexBox.hpp"

namespace alpaka::detail
{
    struct Tiling
    {
        //! Holds the indices of all steps.
        IndexBox hull;
        //! The most steps in one pass.
        std::size_t depth = 1;
        //! At least the reach, along each dimension that has several slabs or tiles.
        Coordinates skew{};
        //! Their product is the number of threads.
        Coordinates slabs{};
        //! The extents of a tile, or 0 for a dimension that stays whole.
        Coordinates tile{};

        [[nodiscard]] auto slabsAlong(std::size_t d) const -> Parts
        {
            auto const extent = static_cast<std::size_t>(hull.extent(d));
            return Parts::forThreads(extent, static_cast<std::size_t>(slabs[d]));
        }

        //! Whether every slab along `d` exists, and is thick enough to keep its two wedges apart.
        [[nodiscard]] auto fitsAlong(std::size_t d) const -> bool
        {
            auto const cut = slabsAlong(d);
            auto const thinnest = static_cast<std::ptrdiff_t>(cut.total - cut.first(cut.count - 1));
            return slabs[d] == 1
                || (cut.count == static_cast<std::size_t>(slabs[d])
                    && thinnest >= 2 * static_cast<std::ptrdiff_t>(depth - 1) * skew[d]);
        }

        //! Of one pass. A barrier must stand between them.
        [[nodiscard]] auto phases() const -> std::size_t
        {
            std::size_t count = 1;
            for(std::size_t d = 0; d != hull.rank; ++d)
                count += hasWedges(d) ? 1U : 0U;
            return count;
        }

        //! Calls `visit(step, box)` for the share of `thread` in one phase of a pass of `steps`, in a valid order.
        //! Boxes may be empty, and may exceed the hull.
        void forEachBox(std::size_t phase, std::size_t thread, std::size_t steps, auto const& visit) const
        {
            Region region;
            forEachRegion(region, hull.rank, thread, phase, [&] { forEachTile(region, steps, visit); });
        }

    private:
        //! Its box at the first step, and how far each face moves inwards with every step.
        struct Region
        {
            IndexBox box;
            Coordinates shrink{};
        };

        [[nodiscard]] auto hasWedges(std::size_t d) const -> bool
        {
            return slabs[d] > 1 && skew[d] > 0;
        }

        //! Sets the dimensions below `rank` of `region` in each way that makes `wedges` of them wedges.
        void forEachRegion(Region& region, std::size_t rank, std::size_t thread, std::size_t wedges, auto const& visit)
            const
        {
            if(rank == 0)
                return wedges == 0 ? visit() : void();
            auto const d = rank - 1;
            auto const cut = slabsAlong(d);
            auto const slab = thread % cut.count;
            auto const tryRange = [&](std::size_t first, std::size_t last, std::ptrdiff_t shrink)
            {
                region.box.first[d] = hull.first[d] + static_cast<std::ptrdiff_t>(first);
                region.box.last[d] = hull.first[d] + static_cast<std::ptrdiff_t>(last);
                region.shrink[d] = shrink;
                forEachRegion(region, d, thread / cut.count, shrink < 0 ? wedges - 1 : wedges, visit);
            };
            tryRange(cut.first(slab), cut.last(slab), hasWedges(d) ? skew[d] : 0);
            if(wedges == 0 || !hasWedges(d))
                return;
            tryRange(cut.first(slab), cut.first(slab), -skew[d]);
            if(slab == 0)
                tryRange(cut.total, cut.total, -skew[d]);
        }

        //! The first dimension runs fastest, since its tiles are the thinnest.
        void forEachTile(Region const& region, std::size_t steps, auto const& visit) const
        {
            auto const lastStep = static_cast<std::ptrdiff_t>(steps - 1);
            for(auto corner = region.box.first;;)
            {
                IndexBox box{hull.rank};
                for(std::ptrdiff_t step = 0; step <= lastStep; ++step)
                {
                    for(std::size_t d = 0; d != hull.rank; ++d)
                    {
                        box.first[d] = region.box.first[d] + step * region.shrink[d];
                        box.last[d] = region.box.last[d] - step * region.shrink[d];
                        if(tile[d] == 0)
                            continue;
                        box.first[d] = larger(box.first[d], corner[d] - step * skew[d]);
                        box.last[d] = smaller(box.last[d], corner[d] + tile[d] - step * skew[d]);
                    }
                    visit(static_cast<std::size_t>(step), box);
                }
                std::size_t d = 0;
                for(; d != hull.rank; corner[d] = region.box.first[d], ++d)
                    if(corner[d] += tile[d];
                       tile[d] != 0 && corner[d] < region.box.last[d] + lastStep * (skew[d] - region.shrink[d]))
                        break;
                if(d == hull.rank)
                    return;
            }
        }
    };
} // namespace alpaka::detail

#pragma once

// A worker's share of a grid is a stretch of row-major positions. It is cut into boxes, and each box is a plain nest of
// loops in a function of its own, so that the loops have all registers to themselves.

#include "alpaka/model/Extent.hpp"

namespace alpaka::detail
{
    //! The last component, which varies fastest. For a 0-D index it is the Vec's unused element.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_INLINE auto fastest(Vec<TDim, TIdx>& index) -> TIdx&
    {
        return index[larger<std::size_t>(TDim::value, 1) - 1];
    }

    template<typename TDim>
    struct IndexBox
    {
        Sizes<TDim> first;
        Sizes<TDim> extents;
    };

    //! The largest box that holds only the row-major positions from `first` on, and at most `count` of them.
    template<typename TDim>
    auto leadingBox([[maybe_unused]] Sizes<TDim> const& extents, std::size_t first, std::size_t count) -> IndexBox<TDim>
    {
        IndexBox<TDim> box{unflatten(first, extents), Sizes<TDim>::ones()};
        for(auto d = TDim::value; d-- != 0; count /= extents[d])
        {
            box.extents[d] = smaller(count, extents[d] - box.first[d]);
            if(d == 0 || box.extents[d] != extents[d])
                break;
        }
        return box;
    }

    //! Calls `visit(box)` for the few boxes that the row-major positions from `first` to `last` make up.
    template<typename TDim, typename TVisit>
    ALPAKA_FN_INLINE void forEachBox(Sizes<TDim> const& extents, std::size_t first, std::size_t last, TVisit visit)
    {
        while(first != last)
        {
            auto const box = detail::leadingBox(extents, first, last - first);
            visit(box);
            first += box.extents.prod();
        }
    }

    //! `forEachBox` for an IndexSpace. If that is tiled, positions count through one tile after the other.
    template<typename TSpace, typename TVisit>
    ALPAKA_FN_INLINE void forEachBoxOf(TSpace const& space, std::size_t first, std::size_t last, TVisit visit)
    {
        if constexpr(!TSpace::isTiled)
            detail::forEachBox(space.extents, first, last, visit);
        else
            while(first != last)
            {
                IndexBox<Dim<typename TSpace::Index>> tile{{}, space.extents};
                auto within = first;
                for(std::size_t d = 0; d != Dim<typename TSpace::Index>::value; ++d)
                {
                    tile.extents[d] = space.tile[d];
                    auto const slab = tile.extents.prod();
                    tile.first[d] = within / slab * space.tile[d];
                    tile.extents[d] = smaller(space.tile[d], space.extents[d] - tile.first[d]);
                    within %= slab;
                }
                auto const count = smaller(last - first, tile.extents.prod() - within);
                auto const visitInTile = [&](decltype(tile) const& box) __attribute__((always_inline))
                { visit(decltype(tile){tile.first + box.first, box.extents}); };
                detail::forEachBox(tile.extents, within, within + count, visitInTile);
                first += count;
            }
    }

    //! Calls `visitRow(start, end)` with the first index of each row, and the end of its last component.
    template<std::size_t D = 0, typename TDim, typename TIdx, typename TVisitRow>
    ALPAKA_FN_INLINE void forEachRow(Vec<TDim, TIdx> start, Sizes<TDim> const& extents, TVisitRow const& visitRow)
    {
        auto const end = static_cast<TIdx>(static_cast<std::size_t>(start[D]) + (TDim::value == 0 ? 1 : extents[D]));
        if constexpr(D + 1 >= TDim::value)
            visitRow(start, end);
        else
            for(; start[D] < end; ++start[D])
                detail::forEachRow<D + 1>(start, extents, visitRow);
    }
} // namespace alpaka::detail

#pragma once

// A worker's share of a grid is a stretch of row-major positions. It is cut into boxes, and each box is a plain nest of
// loops in a function of its own, so that the loops have all registers to themselves.

#include "alpaka/core/VecFunctions.hpp"

namespace alpaka::detail
{
    //! The last component, which a 0-D index has as a dummy.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_INLINE auto fastest(Vec<TDim, TIdx>& index) -> TIdx&
    {
        return index[greater<std::size_t>(TDim::value, 1) - 1];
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
            box.extents[d] = lesser(count, extents[d] - box.first[d]);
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

#pragma once

#include "alpaka/launch/Parts.hpp"

namespace alpaka::detail
{
    template<typename TDim>
    struct IndexBox
    {
        IndexBox(Box<Sizes<TDim>> const& box) : first(box.first), extents(box.last - box.first)
        {
        }

        Sizes<TDim> first;
        Sizes<TDim> extents;
    };
} // namespace alpaka::detail

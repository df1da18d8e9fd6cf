#pragma once

// Kernels of `forEachBlock` that work in shared arrays, as they would be written for a GPU.

#include <alpaka/collective.hpp>

namespace kernels
{
    inline constexpr int tileEdge = 16;

    struct TiledProduct
    {
        void operator()(auto const& acc, auto tile, auto c, auto a, auto b) const
        {
            namespace block = alpaka::block;
            constexpr alpaka::Extents<int, tileEdge, tileEdge> cells;
            auto const left = alpaka::declareSharedArray<float, 0, tileEdge, tileEdge>(acc);
            auto const right = alpaka::declareSharedArray<float, 1, tileEdge, tileEdge>(acc);
            auto const sums = alpaka::declareSharedArray<float, 2, tileEdge, tileEdge>(acc);
            auto const corner = tile * tileEdge;
            block::forEach(acc, cells, [&](auto at) { sums[at] = 0; });
            for(int first = 0; first < getWidth(a); first += tileEdge)
            {
                auto const fetch = [&](auto at)
                {
                    left[at] = a(corner[0] + at[0], first + at[1]);
                    right[at] = b(first + at[0], corner[1] + at[1]);
                };
                block::forEach(acc, cells, fetch);
                auto const multiply = [&](auto at)
                {
                    for(int k = 0; k < tileEdge; ++k)
                        sums[at] += left(at[0], k) * right(k, at[1]);
                };
                block::forEach(acc, cells, multiply);
            }
            block::forEach(acc, cells, [&](auto at) { c[corner + at] = sums[at]; });
        }
    };

    inline constexpr int nodes = 8;

    //! Applies a 1-D basis along each of the three axes of a finite element.
    struct SumFactorisation
    {
        void operator()(auto const& acc, int element, auto out, auto in, auto basis) const
        {
            namespace block = alpaka::block;
            constexpr alpaka::Extents<int, nodes, nodes, nodes> points;
            auto const b = alpaka::declareSharedArray<double, __COUNTER__, nodes, nodes>(acc);
            auto const alongX = alpaka::declareSharedArray<double, __COUNTER__, nodes, nodes, nodes>(acc);
            auto const alongY = alpaka::declareSharedArray<double, __COUNTER__, nodes, nodes, nodes>(acc);
            block::forEach(acc, alpaka::Extents<int, nodes, nodes>{}, [&](auto at) { b[at] = basis[at]; });
            auto const contractX = [&](auto at)
            {
                auto const [z, y, x] = at;
                double sum = 0;
                for(int k = 0; k < nodes; ++k)
                    sum += b(k, x) * in(element, z, y, k);
                alongX[at] = sum;
            };
            block::forEach(acc, points, contractX);
            auto const contractY = [&](auto at)
            {
                auto const [z, y, x] = at;
                double sum = 0;
                for(int k = 0; k < nodes; ++k)
                    sum += b(k, y) * alongX(z, k, x);
                alongY[at] = sum;
            };
            block::forEach(acc, points, contractY);
            auto const contractZ = [&](auto at)
            {
                auto const [z, y, x] = at;
                double sum = 0;
                for(int k = 0; k < nodes; ++k)
                    sum += b(k, z) * alongY(k, y, x);
                out(element, z, y, x) = sum;
            };
            block::forEach(acc, points, contractZ);
        }
    };
} // namespace kernels

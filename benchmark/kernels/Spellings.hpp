#pragma once

// The ways in which programs for GPUs spell one loop in an `exec` kernel.

#include <alpaka/alpaka.hpp>

namespace kernels
{
    struct RangeOverPointers
    {
        void operator()(auto const& acc, double* a, double const* b, std::size_t n) const
        {
            for(auto const i : alpaka::uniformElements(acc, n))
                a[i] += 3 * b[i];
        }
    };

    struct RangeOverSize
    {
        void operator()(auto const& acc, auto a, auto b) const
        {
            for(int const i : alpaka::uniformElements(acc, a.size()))
                a[i] += 3 * b[i];
        }
    };

    inline void addSlopes(int y, int x, auto const& u, auto const& v)
    {
        u(y, x) += 0.125 * (v(y + 1, x) + v(y, x + 1) - 2 * v(y, x));
    }

    struct GridOverVec
    {
        void operator()(auto const& acc, auto u, auto v, auto extent) const
        {
            for(auto const at : alpaka::uniformElementsND(acc, extent))
                addSlopes(at[0], at[1], u, v);
        }
    };

    struct GridOverExtents
    {
        void operator()(auto const& acc, auto u, auto v) const
        {
            for(auto const [y, x] : alpaka::uniformElementsND(acc, alpaka::getExtents(u)))
                addSlopes(y, x, u, v);
        }
    };

    struct GuardedByVec
    {
        void operator()(auto const& acc, auto u, auto v, auto extent) const
        {
            auto const at = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
            if(at[0] < extent[0] && at[1] < extent[1])
                addSlopes(at[0], at[1], u, v);
        }
    };

    struct GuardedByCounts
    {
        void operator()(auto const& acc, auto u, auto v, int height, int width) const
        {
            auto const [y, x] = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
            if(y >= height || x >= width)
                return;
            addSlopes(y, x, u, v);
        }
    };
} // namespace kernels

#pragma once

// Kernels of `forEachBlock`. The benchmarks of CPUs and GPUs and the tests of generated code all use this one text.

#include <alpaka/collective.hpp>

struct RowProduct
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int r, auto y, auto a, auto x) const
    {
        auto const term = [&](int k) { return a(r, k) * x[k]; };
        float const sum = alpaka::block::forEachReduce(acc, getWidth(x), 0.F, std::plus{}, term);
        alpaka::block::once(acc, [&] { y[r] = sum; });
    }
};

//! A matrix in compressed rows, times a vector.
struct SparseProduct
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int r, auto y, auto starts, auto columns, auto values, auto x) const
    {
        alpaka::Box const entries{starts[r], starts[r + 1]};
        auto const term = [&](int k) { return values[k] * x[columns[k]]; };
        double const sum = alpaka::block::forEachReduce(acc, entries, 0.0, std::plus{}, term);
        alpaka::block::once(acc, [&] { y[r] = sum; });
    }
};

inline constexpr int bodiesPerTile = 128;

//! The pull of all bodies on those of one tile. The rows of `bodies` are x, y, z and the mass.
struct TiledBodies
{
    static constexpr int atOnce = 4;

    ALPAKA_FN_ACC void operator()(auto const& acc, int tile, auto pulls, auto bodies) const
    {
        namespace block = alpaka::block;
        constexpr alpaka::Extents<int, bodiesPerTile> each;
        auto const others = alpaka::declareSharedArray<float, 0, 4, bodiesPerTile>(acc);
        auto x = block::perIndex<float, bodiesPerTile>(acc), y = x, z = x, ax = x, ay = x, az = x;
        int const own = tile * bodiesPerTile;
        auto const read = [&](int i)
        {
            x[i] = bodies(0, own + i);
            y[i] = bodies(1, own + i);
            z[i] = bodies(2, own + i);
        };
        block::forEach(acc, each, read);
        for(int first = 0; first < getWidth(bodies); first += bodiesPerTile)
        {
            auto const fetch = [&](int j)
            {
                for(int row = 0; row != 4; ++row)
                    others(row, j) = bodies(row, first + j);
            };
            block::forEach(acc, each, fetch);
            // A CPU vectorises the block's loop only if it is the innermost, and a GPU has a barrier after each.
            for(int some = 0; some != bodiesPerTile; some += atOnce)
            {
                auto const pull = [&](int i)
                {
                    ALPAKA_UNROLL()
                    for(int step = 0; step != atOnce; ++step)
                    {
                        int const j = some + step;
                        float const dx = others(0, j) - x[i], dy = others(1, j) - y[i], dz = others(2, j) - z[i];
                        float const inverse = alpaka::math::rsqrt(acc, dx * dx + dy * dy + dz * dz + 1);
                        float const weight = others(3, j) * inverse * inverse * inverse;
                        ax[i] += weight * dx;
                        ay[i] += weight * dy;
                        az[i] += weight * dz;
                    }
                };
                block::forEach(acc, each, pull);
            }
        }
        auto const write = [&](int i)
        {
            pulls(0, own + i) = ax[i];
            pulls(1, own + i) = ay[i];
            pulls(2, own + i) = az[i];
        };
        block::forEach(acc, each, write);
    }
};

//! Moves each row's values above 500 to its front.
struct CompactRow
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int r, auto out, auto counts, auto in) const
    {
        auto const isKept = [&](int k) { return in(r, k) > 500; };
        auto const move = [&](int k, int before)
        {
            if(isKept(k))
                out(r, before) = in(r, k);
        };
        int const count = alpaka::block::forEachScan(acc, getWidth(in), 0, std::plus{}, isKept, move);
        alpaka::block::once(acc, [&] { counts[r] = count; });
    }
};

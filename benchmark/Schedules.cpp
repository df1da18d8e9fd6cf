// tiled and balanced.

#include "Host.hpp"

namespace
{
    using alpaka::Vec;
    using benchmark::OpenMp;

    constexpr int depth = 72;
    constexpr int side = 776;
    constexpr int reach = 4;
    constexpr int blockRows = 32;

    [[gnu::always_inline]] inline auto star(auto const& at) -> double
    {
        double sum = -24 * at(0, 0, 0);
#pragma GCC unroll 4
        for(int r = 1; r <= reach; ++r)
            sum += at(-r, 0, 0) + at(r, 0, 0) + at(0, -r, 0) + at(0, r, 0) + at(0, 0, -r) + at(0, 0, r);
        return sum;
    }

    [[gnu::noinline]] void starByHand(double* __restrict out, double const* __restrict in)
    {
#pragma omp parallel for schedule(static)
        for(int block = reach; block < side - reach; block += blockRows)
            for(std::ptrdiff_t z = reach; z < depth - reach; ++z)
                for(std::ptrdiff_t y = block; y < std::min(block + blockRows, side - reach); ++y)
#pragma omp simd
                    for(std::ptrdiff_t x = reach; x < side - reach; ++x)
                        out[(z * side + y) * side + x]
                            = star([=](int k, int j, int i) { return in[((z + k) * side + y + j) * side + x + i]; });
    }

    void wideStencil(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Vec const extents{depth, side, side};
        auto const input = benchmark::numbers<double>(extents, 5);
        auto output = benchmark::numbers<double>(extents, 3);
        auto const kernel = [](auto const&, auto cell, auto out, auto in)
        { out[cell] = star([&](int k, int j, int i) { return in(cell[0] + k, cell[1] + j, cell[2] + i); }); };
        auto const margin = decltype(extents)::all(reach);
        auto const tiles = alpaka::tiled(alpaka::Box{margin, extents - margin}, Vec{0, blockRows, 0});
        compare(
            {[&] { alpaka::forEach<OpenMp>(queue, tiles, kernel, output, input); },
             [&] { starByHand(output.data(), input.data()); },
             benchmark::sameOutput(output)});
    }

    constexpr int items = 1 << 14;

    [[gnu::noinline]] auto unevenWork(int i) -> double
    {
        double value = i;
        for(int round = 0; round < (i < items / 2 ? 100 : 0); ++round)
            value = 0.5 * value + 1;
        return value;
    }

    void uneven(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto output = benchmark::numbers<double>(items, 3);
        auto const kernel = [](auto const&, int i, auto out) { out[i] = unevenWork(i); };
        compare(
            {[&] { alpaka::forEach<OpenMp>(queue, alpaka::balanced(items), kernel, output); },
             [out = output.data()]
             {
#pragma omp parallel for schedule(dynamic, 128)
                 for(int i = 0; i < items; ++i)
                     out[i] = unevenWork(i);
             },
             benchmark::sameOutput(output)});
    }

    benchmark::Case const tiledCase{"tiled 25-point stencil, against blocked", 1.1, wideStencil};
    benchmark::Case const balancedCase{"balanced, against schedule(dynamic)", 1.1, uneven};
} // namespace

#include "Harness.hpp"
#include "matmul/Matmul.hpp"

namespace
{
    using matmul::tile;
    using Tile = float[tile][tile];

    ALPAKA_FN_INLINE void fetch(Tile& to, float const* __restrict from, std::ptrdiff_t n, int top, int left)
    {
        bool const whole = top + tile <= n && left + tile <= n;
        for(int y = 0; y < tile; ++y)
            if(whole)
                std::copy_n(from + (top + y) * n + left, tile, to[y]);
            else
            {
#pragma omp simd
                for(int x = 0; x < tile; ++x)
                    to[y][x] = top + y < n && left + x < n ? from[(top + y) * n + left + x] : 0.F;
            }
    }

    void multiplyByHand(int n, float* __restrict c, float const* __restrict a, float const* __restrict b)
    {
#pragma omp parallel for collapse(2) schedule(static) firstprivate(n, a, b, c)
        for(int top = 0; top < n; top += tile)
            for(int left = 0; left < n; left += tile)
            {
                alignas(64) Tile tileA, tileB, sum = {};
                for(int start = 0; start < n; start += tile)
                {
                    fetch(tileA, a, n, top, start);
                    fetch(tileB, b, n, start, left);
                    // Both compilers vectorise this as it is; `omp simd` makes clang's code slower.
                    for(int k = 0; k < tile; k += matmul::termsAtOnce)
                        for(int y = 0; y < tile; ++y)
                            for(int x = 0; x < tile; ++x)
                                for(int term = 0; term < matmul::termsAtOnce; ++term)
                                    sum[y][x] += tileA[y][k + term] * tileB[k + term][x];
                }
                for(int y = 0; y < std::min(tile, n - top); ++y)
                    std::copy_n(sum[y], std::min(tile, n - left), c + std::ptrdiff_t{top + y} * n + left);
            }
    }

    void compareProducts(benchmark::Compare const& compare, int n)
    {
        using Tag = alpaka::TagCpuOmp2Blocks;
        auto const queue = alpaka::makeQueue<Tag>();
        std::minstd_rand engine;
        auto const a = matmul::randomMatrix(n, n, engine);
        auto const b = matmul::randomMatrix(n, n, engine);
        auto c = matmul::randomMatrix(n, n, engine);
        compare(
            {.library = [&] { matmul::multiply<Tag>(queue, c, a, b); },
             .handWritten = [&] { multiplyByHand(n, c.data(), a.data(), b.data()); },
             .agree = benchmark::sameOutput(c.data(), alpaka::access(c).size())});
    }

    benchmark::Case const wholeTiles{"matmul 512", 1.05, [](auto const& compare) { compareProducts(compare, 512); }};
    benchmark::Case const partialTiles{"matmul 301", 1.05, [](auto const& compare) { compareProducts(compare, 301); }};
} // namespace

// The kernels of Tiles.hpp, against the same tiles in local arrays.

#include "Launches.hpp"
#include "Tiles.hpp"

#include <cstring>

namespace
{
    using namespace kernels;
    using alpaka::Vec;
    using benchmark::numbers;
    using benchmark::OpenMp;

    [[gnu::noinline]] void productOfTile(
        float* __restrict c,
        float const* __restrict a,
        float const* __restrict b,
        long n)
    {
        alignas(64) float left[tileEdge][tileEdge], right[tileEdge][tileEdge], sums[tileEdge][tileEdge] = {};
        for(long first = 0; first < n; first += tileEdge)
        {
            for(long y = 0; y < tileEdge; ++y)
#pragma omp simd
                for(long x = 0; x < tileEdge; ++x)
                {
                    left[y][x] = a[y * n + first + x];
                    right[y][x] = b[(first + y) * n + x];
                }
            for(int y = 0; y < tileEdge; ++y)
#pragma omp simd
                for(int x = 0; x < tileEdge; ++x)
                {
                    float sum = sums[y][x];
#pragma GCC unroll 16
                    for(int k = 0; k < tileEdge; ++k)
                        sum += left[y][k] * right[k][x];
                    sums[y][x] = sum;
                }
        }
        for(long y = 0; y < tileEdge; ++y)
            std::copy_n(sums[y], tileEdge, c + y * n);
    }

    void productByHand(float* c, float const* a, float const* b, long n)
    {
#pragma omp parallel for collapse(2) schedule(static)
        for(long y = 0; y < n; y += tileEdge)
            for(long x = 0; x < n; x += tileEdge)
                productOfTile(c + y * n + x, a + y * n, b + x, n);
    }

    using Row = alpaka::detail::Register<double, nodes>;

    //! Sets each row `to[z][y]` to the sum of what `term(z, y, k, sum)` adds.
    [[gnu::always_inline]] inline void contract(void* to, auto const& term)
    {
        for(int z = 0; z < nodes; ++z)
            for(int y = 0; y < nodes; ++y)
            {
                Row sum{};
#pragma GCC unroll 8
                for(int k = 0; k < nodes; ++k)
                    term(z, y, k, sum);
                std::memcpy(static_cast<char*>(to) + (z * nodes + y) * sizeof sum, &sum, sizeof sum);
            }
    }

    [[gnu::noinline, gnu::flatten]] void factoriseElement(
        double* __restrict out,
        double const* __restrict in,
        double const* __restrict basis)
    {
        Row b[nodes], alongX[nodes][nodes], alongY[nodes][nodes];
        std::memcpy(b, basis, sizeof b);
        contract(alongX, [&](int z, int y, int k, Row& sum) { sum += b[k] * in[(z * nodes + y) * nodes + k]; });
        contract(alongY, [&](int z, int y, int k, Row& sum) { sum += basis[k * nodes + y] * alongX[z][k]; });
        contract(out, [&](int z, int y, int k, Row& sum) { sum += basis[k * nodes + z] * alongY[k][y]; });
    }

    void factoriseByHand(double* out, double const* in, double const* basis, long elements)
    {
#pragma omp parallel for schedule(static)
        for(long element = 0; element < elements; ++element)
            factoriseElement(out + element * nodes * nodes * nodes, in + element * nodes * nodes * nodes, basis);
    }

    void addProduct(std::string const& size, int n)
    {
        auto const setUp = [n](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto c = numbers<float>(Vec{n, n}, 3), a = numbers<float>(Vec{n, n}, 5), b = numbers<float>(Vec{n, n}, 7);
            compare(
                {[&] { alpaka::forEachBlock<OpenMp>(queue, Vec{n, n} / tileEdge, TiledProduct{}, c, a, b); },
                 [&] { productByHand(c.data(), a.data(), b.data(), n); },
                 benchmark::sameNumbers(c)});
        };
        benchmark::add("tiled product, forEachBlock, " + size, 1.1, setUp);
    }

    void addFactorisation(std::string const& size, int elements)
    {
        auto const setUp = [elements](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            Vec const extent{elements, nodes, nodes, nodes};
            auto out = numbers<double>(extent, 3), in = numbers<double>(extent, 5);
            auto const basis = numbers<double>(Vec{nodes, nodes}, 7);
            compare(
                {[&] { alpaka::forEachBlock<OpenMp>(queue, elements, SumFactorisation{}, out, in, basis); },
                 [&] { factoriseByHand(out.data(), in.data(), basis.data(), elements); },
                 benchmark::sameNumbers(out)});
        };
        benchmark::add("sum factorisation, forEachBlock, " + size, 1.1, setUp);
    }

    void addCases()
    {
        addProduct("small", 128);
        addProduct("large", 784);
        addFactorisation("small", 64);
        addFactorisation("large", 8192);
    }

    benchmark::Case const cases{addCases};
} // namespace

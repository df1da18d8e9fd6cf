// Explicit SIMD in kernels that `omp simd` vectorises too.

#include "Host.hpp"

#include <alpaka/simd.hpp>

namespace
{
    using benchmark::OpenMp;

    [[gnu::noinline]] void oddStencilByHand(float* __restrict out, float const* __restrict in, int n)
    {
#pragma omp parallel for schedule(static)
        for(int y = 1; y < n - 1; ++y)
        {
#pragma omp simd
            for(int x = 1; x < n - 1; ++x)
            {
                auto const i = std::ptrdiff_t{y} * n + x;
                out[i] = in[i - n] + in[i - 1] + in[i + 1] + in[i + n] - 4 * in[i];
            }
        }
    }

    void compareStencils(benchmark::Compare const& compare, int n)
    {
        using alpaka::Vec;
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto out = benchmark::numbers<float>(Vec{n, n}, 3);
        auto const in = benchmark::numbers<float>(Vec{n, n}, 5);
        alpaka::Box const inner{Vec{1, 1}, Vec{n - 1, n - 1}};
        auto const laplace = [](auto const&, auto at, auto to, auto from)
        {
            auto const sides = load(from, at - Vec{1, 0}) + load(from, at - 1) + load(from, at + 1);
            store(to, at, sides + load(from, at + Vec{1, 0}) - 4 * load(from, at));
        };
        compare(
            {[&] { alpaka::forEachSimd<OpenMp, float>(queue, inner, laplace, out, in); },
             [&] { oddStencilByHand(out.data(), in.data(), n); },
             benchmark::sameOutput(out)});
    }

    [[gnu::noinline]] void simdTriadByHand(
        double* __restrict a,
        double const* __restrict b,
        double const* __restrict c,
        int n)
    {
#pragma omp parallel for simd schedule(simd : static)
        for(int i = 0; i < n; ++i)
            a[i] = b[i] + 3 * c[i];
    }

    void compareTriads(benchmark::Compare const& compare, int n)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto a = benchmark::numbers<double>(n, 3);
        auto const b = benchmark::numbers<double>(n, 5), c = benchmark::numbers<double>(n, 7);
        auto const triad
            = [](auto const&, auto i, auto x, auto y, auto z) { store(x, i, load(y, i) + 3 * load(z, i)); };
        compare(
            {[&] { alpaka::forEachSimd<OpenMp, double>(queue, n, triad, a, b, c); },
             [&] { simdTriadByHand(a.data(), b.data(), c.data(), n); },
             benchmark::sameOutput(a)});
    }

    benchmark::Case const againstOmpSimd{
        []
        {
            benchmark::add("simd stencil 301^2", 1.05, [](auto const& compare) { compareStencils(compare, 301); });
            benchmark::add("simd stencil 4001^2", 1.05, [](auto const& compare) { compareStencils(compare, 4001); });
            benchmark::add("simd triad, cache", 1.05, [](auto const& compare) { compareTriads(compare, 1 << 15); });
            benchmark::add("simd triad, memory", 1.05, [](auto const& compare) { compareTriads(compare, 1 << 23); });
        }};
} // namespace

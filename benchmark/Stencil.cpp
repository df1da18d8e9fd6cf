// Loops over several dimensions through accessors: two stencils, and a kernel on a window.

#include "Host.hpp"

namespace
{
    using benchmark::OpenMp;

    [[gnu::noinline]] void fivePointByHand(float* __restrict out, float const* __restrict in, std::size_t n)
    {
#pragma omp parallel for schedule(static)
        for(std::size_t y = 1; y < n - 1; ++y)
        {
#pragma omp simd
            for(std::size_t x = 1; x < n - 1; ++x)
            {
                auto const i = y * n + x;
                out[i] = in[i - n] + in[i - 1] + in[i + 1] + in[i + n] - 4 * in[i];
            }
        }
    }

    [[gnu::noinline]] void sevenPointByHand(float* __restrict out, float const* __restrict in, std::size_t n)
    {
#pragma omp parallel for schedule(static)
        for(std::size_t z = 1; z < n - 1; ++z)
            for(std::size_t y = 1; y < n - 1; ++y)
            {
#pragma omp simd
                for(std::size_t x = 1; x < n - 1; ++x)
                {
                    auto const i = (z * n + y) * n + x;
                    out[i] = in[i - n * n] + in[i - n] + in[i - 1] + in[i + 1] + in[i + n] + in[i + n * n] - 6 * in[i];
                }
            }
    }

    struct Laplace
    {
        template<typename TIdx>
        void operator()(auto const& /*acc*/, alpaka::Vec<alpaka::DimInt<2>, TIdx> index, auto out, auto in) const
        {
            auto const [y, x] = index;
            out(y, x) = in(y - 1, x) + in(y, x - 1) + in(y, x + 1) + in(y + 1, x) - 4 * in(y, x);
        }

        template<typename TIdx>
        void operator()(auto const& /*acc*/, alpaka::Vec<alpaka::DimInt<3>, TIdx> index, auto out, auto in) const
        {
            auto const [z, y, x] = index;
            out(z, y, x) = in(z - 1, y, x) + in(z, y - 1, x) + in(z, y, x - 1) + in(z, y, x + 1) + in(z, y + 1, x)
                + in(z + 1, y, x) - 6 * in(z, y, x);
        }
    };

    template<std::size_t Rank, typename TIdx>
    void addStencil(char const* indexName, TIdx n)
    {
        benchmark::add(
            "stencil " + std::to_string(n) + "^" + std::to_string(Rank) + ", " + indexName,
            1.05,
            [n](benchmark::Compare const& compare)
            {
                using Index = alpaka::Vec<alpaka::DimInt<Rank>, TIdx>;
                auto const queue = alpaka::makeQueue<OpenMp>();
                auto out = benchmark::numbers<float>(Index::all(n), 3);
                auto const in = benchmark::numbers<float>(Index::all(n), 5);
                alpaka::Box const inner{Index::ones(), Index::all(n - 1)};
                compare(
                    {[&] { alpaka::forEach<OpenMp>(queue, inner, Laplace{}, out, in); },
                     [&] { (Rank == 2 ? fivePointByHand : sevenPointByHand)(out.data(), in.data(), n); },
                     benchmark::sameOutput(out)});
            });
    }

    template<std::size_t Rank>
    void addStencils(int even, int odd, int large)
    {
        for(auto const n : {even, odd, large})
            addStencil<Rank, std::size_t>("size_t", n);
        addStencil<Rank, int>("int", odd);
        addStencil<Rank, unsigned>("unsigned", odd);
    }

    benchmark::Case const stencils{[]
                                   {
                                       addStencils<2>(256, 301, 4001);
                                       addStencils<3>(64, 67, 255);
                                   }};

    [[gnu::noinline]] void axpyByHand(
        float* __restrict out,
        float const* __restrict in,
        std::size_t height,
        std::size_t width,
        std::size_t pitch)
    {
#pragma omp parallel for schedule(static)
        for(std::size_t y = 0; y < height; ++y)
        {
#pragma omp simd
            for(std::size_t x = 0; x < width; ++x)
                out[y * pitch + x] += 2 * in[y * pitch + x];
        }
    }

    //! Here the baseline is the library too: the same launch with run-time extents.
    benchmark::Case const staticRows{
        "static rows of 3 against run-time ones",
        1,
        [](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            alpaka::Extents<int, alpaka::dynamic, 3> const extents(20'000);
            auto out = benchmark::numbers<float>(extents.toVec(), 3);
            auto const in = benchmark::numbers<float>(extents.toVec(), 5);
            auto const kernel = [](auto const&, auto i, auto y, auto x) { y[i] += 2 * x[i]; };
            compare(
                {[&] { alpaka::forEach<OpenMp>(queue, extents, kernel, out, in); },
                 [&] { alpaka::forEach<OpenMp>(queue, extents.toVec(), kernel, out, in); },
                 benchmark::sameOutput(out)});
        }};

    benchmark::Case const window{
        "window kernel",
        1.05,
        [](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto out = benchmark::numbers<float>(alpaka::Vec{300, 400}, 3);
            auto in = benchmark::numbers<float>(alpaka::Vec{300, 400}, 5);
            auto const windowOf
                = [](auto& buffer) { return alpaka::slice(buffer, alpaka::Range{10, 266}, alpaka::Range{5, 306}); };
            auto const from = windowOf(in);
            auto to = windowOf(out);
            auto const extent = alpaka::getExtents(to);
            auto const kernel = [](auto const&, auto i, auto y, auto x) { y[i] += 2 * x[i]; };
            compare(
                {[&] { alpaka::forEach<OpenMp>(queue, extent, kernel, to, from); },
                 [&] { axpyByHand(to.data(), from.data(), extent[0], extent[1], alpaka::getWidth(out)); },
                 benchmark::sameOutput(out)});
        }};
} // namespace

// STREAM's triad, in the ways to write an element-wise loop that kernels/ does not time.

#include "Host.hpp"

namespace
{
    using benchmark::OpenMp;
    using Queue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;

    constexpr std::size_t bytesInCache = 256 << 10;
    constexpr std::size_t bytesFromMemory = 64 << 20;

    constexpr auto triad = [](auto b, auto c) { return b + 3 * c; };

    template<typename TOp, typename T>
    [[gnu::noinline]] void byHand(T* __restrict a, T const* __restrict b, T const* __restrict c, std::size_t n)
    {
#pragma omp parallel for simd schedule(static)
        for(std::size_t i = 0; i < n; ++i)
            a[i] = TOp{}(b[i], c[i]);
    }

    template<typename T>
    [[gnu::noinline]] void triadInPlaceByHand(T* __restrict a, T const* __restrict c, std::size_t n)
    {
#pragma omp parallel for simd schedule(static)
        for(std::size_t i = 0; i < n; ++i)
            a[i] = triad(a[i], c[i]);
    }

    template<typename TOp>
    struct UniformKernel
    {
        void operator()(auto const& acc, auto a, auto b, auto c) const
        {
            for(auto const i : alpaka::uniformElements(acc, a.size()))
                a[i] = TOp{}(b[i], c[i]);
        }
    };

    constexpr auto withForEach = []<typename TOp>(TOp, Queue const& queue, std::size_t n, auto&... views)
    {
        auto const kernel = [](auto const&, auto i, auto a, auto b, auto c) { a[i] = TOp{}(b[i], c[i]); };
        alpaka::forEach<OpenMp>(queue, n, kernel, views...);
    };

    constexpr auto withTransform = [](auto op, Queue const& queue, std::size_t, auto& a, auto& b, auto& c)
    { alpaka::transform<OpenMp>(queue, a, op, b, c); };

    constexpr auto withStaticRuns = []<typename TOp>(TOp, Queue const& queue, std::size_t n, auto&... views)
    {
        auto const workDiv = alpaka::tileWorkDiv<OpenMp>(n, alpaka::Extents<std::size_t, 16>{});
        alpaka::exec<OpenMp>(queue, workDiv, UniformKernel<TOp>{}, views...);
    };

    constexpr auto withGetIdx = []<typename TOp>(TOp, Queue const& queue, std::size_t n, auto&... views)
    {
        auto const kernel = [](auto const& acc, auto a, auto b, auto c)
        {
            if(auto const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; i < a.size())
                a[i] = TOp{}(b[i], c[i]);
        };
        alpaka::exec<OpenMp>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, std::size_t>(n, 1, 1), kernel, views...);
    };

    //! Adds a case in cache and one from memory. `makeRuns(queue, n, a, b, c)` gives the two runs.
    void addSizes(std::string const& name, double target, auto makeRuns)
    {
        for(auto const bytes : {bytesInCache, bytesFromMemory})
            benchmark::add(
                name + (bytes == bytesInCache ? ", cache" : ", memory"),
                target,
                [makeRuns, n = bytes / sizeof(double)](benchmark::Compare const& compare)
                {
                    auto const queue = alpaka::makeQueue<OpenMp>();
                    auto a = benchmark::numbers<double>(n, 3);
                    auto b = benchmark::numbers<double>(n, 5);
                    auto c = benchmark::numbers<double>(n, 7);
                    auto const [library, handWritten] = makeRuns(queue, n, a, b, c);
                    compare({library, handWritten, benchmark::sameOutput(a)});
                });
    }

    template<typename TOp>
    void addKernel(std::string const& name, double target, TOp op, auto launch)
    {
        addSizes(
            name,
            target,
            [op, launch](Queue const& queue, std::size_t n, auto& a, auto& b, auto& c)
            {
                return std::pair(
                    [&, n] { launch(op, queue, n, a, b, c); },
                    [&, n] { byHand<TOp>(a.data(), b.data(), c.data(), n); });
            });
    }

    benchmark::Case const cases{[]
                                {
                                    addKernel("forEach triad", 1.05, triad, withForEach);
                                    addKernel("16 static elements triad", 1.1, triad, withStaticRuns);
                                    addKernel("getIdx, if(i < n), triad", 1.15, triad, withGetIdx);
                                    addKernel("transform triad", 1.05, triad, withTransform);
                                    addSizes(
                                        "transform in place",
                                        1.05,
                                        [](Queue const& queue, std::size_t n, auto& a, auto& /*b*/, auto& c)
                                        {
                                            return std::pair(
                                                [&, n] { withTransform(triad, queue, n, a, a, c); },
                                                [&, n] { triadInPlaceByHand(a.data(), c.data(), n); });
                                        });
                                }};
} // namespace

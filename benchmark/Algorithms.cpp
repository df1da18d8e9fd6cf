// Reductions and scans, against OpenMP's own and the standard library's on oneTBB.

#include "Host.hpp"

#include <alpaka/algorithm.hpp>

#include <execution>

namespace
{
    using benchmark::Compare;
    using benchmark::OpenMp;

    [[gnu::noinline]] auto dotOfPart(float const* a, float const* b, std::size_t n) -> float
    {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for(std::size_t i = 0; i < n; ++i)
            sum += a[i] * b[i];
        return sum;
    }

    //! Not one `parallel for simd`, of which clang 14 warns that it cannot vectorise it.
    auto dotByHand(float const* a, float const* b, std::size_t n) -> float
    {
        float sum = 0;
#pragma omp parallel reduction(+ : sum)
        {
            auto const start = [&](std::size_t thread) { return n * thread / omp_get_num_threads(); };
            auto const first = start(omp_get_thread_num());
            sum += dotOfPart(a + first, b + first, start(omp_get_thread_num() + 1) - first);
        }
        return sum;
    }

    void addDot(std::string const& name, auto dot)
    {
        auto const setUp = [dot](Compare const& compare)
        {
            constexpr std::size_t n = 32 << 10;
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto const a = benchmark::numbers<float>(n, 3);
            auto const b = benchmark::numbers<float>(n, 5);
            float sum = 0;
            compare(
                {[&] { sum = dot(queue, a, b); },
                 [&] { sum = dotByHand(a.data(), b.data(), n); },
                 benchmark::sameOutput(&sum, 1, 1e-4)});
        };
        benchmark::add(name + " dot, cache", 1.05, setUp);
    }

    constexpr auto withTransformReduce = [](auto const& queue, auto const& a, auto const& b)
    { return alpaka::transformReduce<OpenMp>(queue, 0.F, std::plus{}, std::multiplies{}, a, b); };

    constexpr auto withForEachReduce = [](auto const& queue, auto const& a, auto const& b)
    {
        auto const product = [](auto const&, auto i, auto x, auto y) { return x[i] * y[i]; };
        return alpaka::forEachReduce<OpenMp>(queue, a.size(), 0.F, std::plus{}, product, a, b);
    };

// g++ warns of the code that it generates for `omp scan`.
#pragma GCC diagnostic push
#if !defined(__clang__)
#    pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
    [[gnu::noinline]] void scanWithOpenMp(unsigned* out, unsigned const* in, std::size_t n)
    {
        unsigned sum = 0;
#pragma omp parallel for reduction(inscan, + : sum)
        for(std::size_t i = 0; i < n; ++i)
        {
            sum += in[i];
#pragma omp scan inclusive(sum)
            out[i] = sum;
        }
    }

#pragma GCC diagnostic pop

    void scanWithTbb(unsigned* out, unsigned const* in, std::size_t n)
    {
        std::inclusive_scan(std::execution::par, in, in + n, out);
    }

    void addScan(std::string const& name, std::size_t n, void (*byHand)(unsigned*, unsigned const*, std::size_t))
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto const in = benchmark::numbers<unsigned>(n, 3);
            auto out = benchmark::numbers<unsigned>(n, 5);
            compare(
                {[&] { alpaka::inclusiveScan<OpenMp>(queue, out, in); },
                 [&] { byHand(out.data(), in.data(), n); },
                 benchmark::sameOutput(out)});
        };
        benchmark::add(name, 1, setUp);
    }

    [[gnu::noinline]] void triadWithPlainStores(double* out, double const* b, double const* c, std::size_t n)
    {
#pragma omp parallel for simd schedule(static)
        for(std::size_t i = 0; i < n; ++i)
            out[i] = b[i] + 3 * c[i];
    }

    //! The output starts and ends inside a cache line.
    void compareStreaming(Compare const& compare)
    {
        constexpr std::size_t n = (24 << 20) + 3;
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto memory = benchmark::numbers<double>(n + 2, 3);
        std::span const out(memory.data() + 1, n);
        auto const b = benchmark::numbers<double>(n, 5);
        auto const c = benchmark::numbers<double>(n, 7);
        compare(
            {[&] { alpaka::transform<OpenMp>(queue, out, [](double x, double y) { return x + 3 * y; }, b, c); },
             [&] { triadWithPlainStores(out.data(), b.data(), c.data(), n); },
             benchmark::sameOutput(memory)});
    }

    void addCases()
    {
        benchmark::add("transform with streaming stores", 0.8, compareStreaming);
        addDot("transformReduce", withTransformReduce);
        addDot("forEachReduce", withForEachReduce);
        addScan("scan against omp scan", 1 << 20, scanWithOpenMp);
        addScan("scan against oneTBB", 1 << 20, scanWithTbb);
        addScan("scan against oneTBB, memory", 16 << 20, scanWithTbb);
    }

    benchmark::Case const cases{addCases};
} // namespace

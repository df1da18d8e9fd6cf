// The launches that a CPU may run on one thread, or through logs.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <set>

TEST_CASE("a brief launch gives the same bits on one thread as on all", "[openmp]")
{
    using Tag = alpaka::TagCpuOmp2Blocks;
    auto const queue = alpaka::makeQueue<Tag>();
    auto const term = [](auto const& /*acc*/, int i) { return 1 / static_cast<float>(i + 3); };
    auto const deposit = [term](auto const& acc, int i, auto bins)
    {
        for(int k = 0; k != 3; ++k)
            bins[k] += term(acc, i + k);
    };
    std::set<float> sums;
    std::set<std::vector<float>> scattered;
    for(int launch = 0; launch != 300; ++launch)
    {
        sums.insert(alpaka::forEachReduce<Tag>(queue, 9, 0.F, std::plus{}, term));
        std::vector<float> bins(10, 0.1F);
        alpaka::forEachScatter<Tag>(queue, bins, 7, deposit);
        scattered.insert(bins);
    }
    CHECK(sums.size() == 1);
    CHECK(scattered.size() == 1);
}

TEST_CASE("a reduction of few costly indices takes several threads every time", "[openmp]")
{
    using Tag = alpaka::TagCpuOmp2Blocks;
    auto const queue = alpaka::makeQueue<Tag>();
    auto const isShared = [](auto const& /*acc*/, int /*i*/)
    {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        return omp_get_num_threads() > 1;
    };
    for(int launch = 0; launch != 20; ++launch)
        REQUIRE(
            alpaka::forEachReduce<Tag>(queue, 2, true, std::logical_and{}, isShared) == (omp_get_max_threads() > 1));
}

TEST_CASE("a kernel that scatters may itself scatter, and sees the old bins", "[serial]")
{
    using Tag = alpaka::TagCpuSerial;
    std::vector<int> outer(9, 1), inner(9);
    auto const nested = [&](auto const& /*acc*/, int i, auto bins)
    {
        bins[0] += outer[0];
        alpaka::forEachScatter<Tag>(alpaka::makeQueue<Tag>(), inner, 2, [](auto const&, int k, auto to) { ++to[k]; });
        bins[1] += i;
    };
    alpaka::forEachScatter<Tag>(alpaka::makeQueue<Tag>(), outer, 3, nested);
    CHECK(outer == std::vector{4, 4, 1, 1, 1, 1, 1, 1, 1});
    CHECK(inner == std::vector{3, 3, 0, 0, 0, 0, 0, 0, 0});
}

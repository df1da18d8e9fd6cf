// The example's search with its stack in thread scratch, against the same walk over pointers and a local array.

#include "Harness.hpp"
#include "tree/Tree.hpp"

namespace
{
    void searchByHand(
        std::size_t count,
        int* __restrict nearest,
        int pointCount,
        tree::Point const* __restrict points,
        tree::Point const* __restrict queries)
    {
#pragma omp parallel for schedule(static) firstprivate(nearest, pointCount, points, queries)
        for(std::size_t i = 0; i < count; ++i)
        {
            tree::Subtree stack[32];
            nearest[i] = tree::nearestTo(queries[i], points, pointCount, +stack);
        }
    }

    void compareSearches(benchmark::Compare const& compare)
    {
        using Tag = alpaka::TagCpuOmp2Blocks;
        constexpr int pointCount = 100'000;
        auto const queue = alpaka::makeQueue<Tag>();
        std::minstd_rand engine;
        auto points = tree::randomPoints(pointCount, engine);
        auto const queries = tree::randomPoints(20'000, engine);
        tree::build(points);
        std::vector<int> nearest(queries.size());
        compare(
            {.library = [&] { tree::findNearest<Tag>(queue, nearest, points, queries); },
             .handWritten
             = [&] { searchByHand(queries.size(), nearest.data(), pointCount, points.data(), queries.data()); },
             .agree = benchmark::sameOutput(nearest)});
    }

    benchmark::Case const search{"tree search", 1.05, compareSearches};
} // namespace

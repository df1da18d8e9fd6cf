#include "Tree.hpp"
#include "common/Backends.hpp"
#include "common/CommandLine.hpp"
#include "common/Stopwatch.hpp"

namespace
{
    using Points = std::vector<tree::Point>;

    //! Tries every point for evenly spaced queries, as many as that allows in well under a second. Returns their
    //! number.
    auto checkByBruteForce(std::vector<int> const& nearest, Points const& points, Points const& queries) -> int
    {
        constexpr std::size_t affordablePairs = 100'000'000;
        // A device may round a distance differently, and so break a near tie the other way.
        constexpr float rounding = 1 + 1e-5F;
        auto const stride = alpaka::core::divCeil(queries.size() * points.size(), affordablePairs);
        int checked = 0;
        for(std::size_t i = 0; i < queries.size(); i += stride, ++checked)
        {
            float const found = tree::squaredDistance(queries[i], points.at(nearest[i]));
            for(auto const& point : points)
                if(tree::squaredDistance(queries[i], point) * rounding < found)
                    throw std::runtime_error("query " + std::to_string(i) + " has a nearer point than the one found");
        }
        return checked;
    }

    template<typename TTag>
    void search(Points const& hostPoints, Points const& hostQueries, char const* backend)
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto const points = alpaka::makeBuf(queue, hostPoints);
        auto const queries = alpaka::makeBuf(queue, hostQueries);
        auto nearest = alpaka::allocBuf<int>(alpaka::getDev(queue), queries);

        example::Stopwatch const clock;
        tree::findNearest<TTag>(queue, nearest, points, queries);
        double const seconds = clock.seconds();

        std::vector<int> hostNearest(hostQueries.size());
        alpaka::memcpy(queue, hostNearest, nearest);
        if(example::isWorthTiming<TTag>())
            std::printf(
                "%s: %.2f million queries per second",
                backend,
                1e-6 * static_cast<double>(queries.size()) / seconds);
        else
            std::printf("%s: interpreted", backend);
        std::printf(
            ", with at most %zu stacks of %zu bytes; %d checked by brute force\n",
            alpaka::getThreadSlotCount<TTag>(alpaka::getDev(queue)),
            sizeof(tree::Subtree) * tree::stackDepth(points.size()),
            checkByBruteForce(hostNearest, hostPoints, hostQueries));
    }

    void run(example::Arguments const& arguments)
    {
        int const pointCount = arguments.integer("points", 1, 10'000'000);
        int const queryCount = arguments.integer("queries", 1, 50'000'000);
        std::minstd_rand engine;
        auto points = tree::randomPoints(pointCount, engine);
        auto const queries = tree::randomPoints(queryCount, engine);
        tree::build(points);
        example::runOnBackends(
            arguments.text("backend"),
            [&](auto tag, char const* backend) { search<decltype(tag)>(points, queries, backend); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram(
        {"tree",
         "Finds each query's nearest point in a k-d tree, with a stack in thread scratch.",
         {{"points", "N", "100000", "random points in the tree"}, {"queries", "N", "1000000", "random queries"}},
         run},
        argc,
        argv);
}

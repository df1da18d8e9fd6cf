// What a block's and a warp's threads compute together, against the standard algorithms.

#include "Launching.hpp"

#include <alpaka/collective.hpp>

#include <numeric>
#include <random>

namespace
{
    //! The map from x to `factor * x + shift`. Chaining two is associative, but does not commute.
    struct LinearMap
    {
        unsigned factor;
        unsigned shift;
    };

    //! The same as plain data that has an odd size and no default, which the vendors' libraries do not take.
    struct OddLinearMap
    {
        ALPAKA_FN_HOST_ACC OddLinearMap(unsigned givenFactor, unsigned givenShift)
            : factor(static_cast<std::uint16_t>(givenFactor))
            , shift(static_cast<std::uint16_t>(givenShift))
        {
        }

        std::uint16_t factor;
        std::uint16_t shift;
        std::uint16_t spare = 0;
    };

    struct Then
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC auto operator()(T const& first, T const& second) const -> T
        {
            unsigned const factor = second.factor;
            return {factor * first.factor, factor * first.shift + second.shift};
        }
    };

    template<typename T>
    ALPAKA_FN_HOST_ACC auto mapOf(unsigned seed, int position) -> T
    {
        auto const mixed = (seed + static_cast<unsigned>(position)) * 2654435761U;
        return {mixed >> 7U | 1U, mixed >> 15U};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto digestOf(T const& map) -> int
    {
        return static_cast<int>((map.factor * 31U + map.shift) & 0xFFFFU);
    }

    constexpr int resultsPerThread = 8;

    template<typename T>
    struct CombineValues
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto report, unsigned seed) const
        {
            using namespace alpaka;
            auto const threads = getWorkDiv<Block, Threads>(acc);
            int const thread = mapIdx<1>(getIdx<Block, Threads>(acc), threads)[0];
            T const own = mapOf<T>(seed, thread), init = mapOf<T>(seed, -1);
            int at = thread * resultsPerThread;
            report[at++] = digestOf(block::reduce(acc, own, Then{}));
            report[at++] = digestOf(block::inclusiveScan(acc, own, Then{}));
            report[at++] = digestOf(block::exclusiveScan(acc, own, init, Then{}));
            report[at++] = digestOf(block::broadcast(acc, own, threads.prod() - 1));
            report[at++] = digestOf(warp::reduce(acc, own, Then{}));
            report[at++] = digestOf(warp::inclusiveScan(acc, own, Then{}));
            report[at++] = digestOf(warp::exclusiveScan(acc, own, init, Then{}));
            report[at] = digestOf(warp::broadcast(acc, own, 0));
        }
    };

    //! Of `count` threads in groups of `size`: four results of each, from `expected[offset]` on.
    template<typename T>
    void expectGroups(alpaka::test::Ints& expected, int offset, unsigned seed, int count, int size)
    {
        for(int first = 0; first < count; first += size)
        {
            std::vector<T> values;
            for(int thread = first; thread != std::min(first + size, count); ++thread)
                values.push_back(mapOf<T>(seed, thread));
            auto inclusive = values, exclusive = values;
            std::inclusive_scan(values.begin(), values.end(), inclusive.begin(), Then{});
            std::exclusive_scan(values.begin(), values.end(), exclusive.begin(), mapOf<T>(seed, -1), Then{});
            for(std::size_t i = 0; i != values.size(); ++i)
            {
                auto* const results = &expected[(first + i) * resultsPerThread + offset];
                results[0] = digestOf(inclusive.back());
                results[1] = digestOf(inclusive[i]);
                results[2] = digestOf(exclusive[i]);
                results[3] = digestOf(offset == 0 ? values.back() : values.front());
            }
        }
    }

    template<typename TTag, typename T>
    void checkCombined(auto const& threads, unsigned seed)
    {
        auto const sizes = alpaka::getExtents(threads);
        int const count = sizes.prod();
        CAPTURE(sizes, seed);
        for(std::size_t device = 0; device != alpaka::getDevCount(alpaka::Platform<TTag>{}); ++device)
        {
            auto const dev = alpaka::test::deviceOf<TTag>(device);
            alpaka::test::Report report(dev, count * resultsPerThread);
            auto const workDiv = alpaka::makeWorkDiv(sizes.ones(), threads, sizes.ones());
            alpaka::exec<TTag>(report.queue, workDiv, CombineValues<T>{}, report.values, seed);
            alpaka::test::Ints expected(count * resultsPerThread);
            expectGroups<T>(expected, 0, seed, count, count);
            expectGroups<T>(expected, 4, seed, count, static_cast<int>(alpaka::getPreferredWarpSize(dev)));
            CHECK(report.read() == expected);
        }
    }

    constexpr int longestRow = 300;
    constexpr int resultsPerRow = 7;

    //! Each row's loops run from -5 up to its own length.
    struct LoopOverRow
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int row, auto report, auto prefixes, unsigned seed) const
        {
            using namespace alpaka;
            int const length = row * 37 % longestRow;
            Box const all{-5, length - 5};
            auto const map = [&](int i) { return mapOf<LinearMap>(seed, i + 5); };
            auto const number = [&](int i) { return digestOf(map(i)) % 50; };
            LinearMap const init = mapOf<LinearMap>(seed, -1);
            auto const keep = [&](int i, LinearMap prefix) { prefixes(row, i + 5) = digestOf(prefix); };
            auto const firstNotZero = [](int a, int b) { return a != 0 ? a : b; };

            auto own = block::perIndex<int, longestRow>(acc);
            block::forEach(acc, Extents<int, longestRow>{}, [&](int i) { own[i] += i < length ? i : 0; });
            int const results[resultsPerRow] = {
                digestOf(block::forEachReduce(acc, all, init, Then{}, map)),
                digestOf(block::forEachScan(acc, all, init, Then{}, map, keep)),
                block::forEachReduce(acc, all, 3, std::plus{}, number),
                block::forEachReduce(acc, all, 0, firstNotZero, [&](int i) { return i < row ? 0 : i; }),
                block::forEachReduce(acc, all, Located{50, 0}, Minimum{}, [&](int i) { return Located{number(i), i}; })
                    .index,
                block::forEachReduce(acc, length, 0, commutative(std::plus{}), [&](int i) { return own[i]; }),
                block::forEachReduce(acc, Vec{row % 4, 45}, 0, std::plus{}, [](auto at) { return at.y() * at.x(); })};
            block::forEach(acc, resultsPerRow, [&](int i) { report[row * resultsPerRow + i] = results[i]; });
        }
    };

    //! Each index of a 2-D Box adds 1, by way of shared memory and scratch.
    struct VisitWithResources
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto at, auto marks, auto shared, auto scratch) const
        {
            using namespace alpaka;
            int const cell = (at.y() + 2) * 9 + at.x() - 3;
            scratch[1] = cell;
            block::forEach(acc, shared, [&](auto i) { shared[i] = scratch[1] - cell + i[0]; });
            int const last = block::once(acc, [&] { return shared[4]; });
            int const threads = block::reduce(acc, last / 4, std::plus{});
            block::once(acc, [&] { marks[cell] += threads; });
        }
    };

    template<typename TTag>
    constexpr bool isCpu = std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>;
} // namespace

BACKEND_TEST("collectives of one value from each thread keep the order, in blocks and warps of any size and rank")
{
    using alpaka::Extents;
    using alpaka::Vec;
    if constexpr(alpaka::isSingleThreadAcc<TestType>)
        checkCombined<TestType, OddLinearMap>(Vec{1, 1}, 1);
    else
    {
        std::mt19937 random(17);
        for(auto const& threads : {Vec{1, 1}, Vec{1, 31}, Vec{3, 11}, Vec{2, 32}, Vec{5, 13}, Vec{32, 32}})
            checkCombined<TestType, OddLinearMap>(threads, random());
        for(int round = 0; round != 4; ++round)
            checkCombined<TestType, OddLinearMap>(Vec{int(1 + random() % 9), int(1 + random() % 40)}, random());
        // Static sizes take other paths only on GPUs.
        if constexpr(!isCpu<TestType>)
        {
            checkCombined<TestType, LinearMap>(Extents<int, 2, 4, 16>{}, random());
            checkCombined<TestType, LinearMap>(Extents<int, 75>{}, random());
        }
    }
}

BACKEND_TEST("a block's loops give what the standard algorithms give, for rows of any length")
{
    constexpr int rows = 26;
    constexpr unsigned seed = 2024;
    alpaka::test::Report report(alpaka::test::deviceOf<TestType>(), rows * resultsPerRow);
    auto prefixes = alpaka::allocBuf<int>(alpaka::getDev(report.queue), alpaka::Vec{rows, longestRow});
    alpaka::forEachBlock<TestType, 40>(report.queue, rows, LoopOverRow{}, report.values, prefixes, seed);
    auto const results = report.read();
    int found[rows][longestRow];
    alpaka::memcpy(report.queue, found, prefixes);
    for(int row = 0; row != rows; ++row)
    {
        int const length = row * 37 % longestRow;
        CAPTURE(row, length);
        std::vector<LinearMap> maps{mapOf<LinearMap>(seed, -1)};
        alpaka::test::Ints numbers;
        for(int i = 0; i != length; ++i)
            numbers.push_back(digestOf(maps.emplace_back(mapOf<LinearMap>(seed, i))) % 50);
        std::inclusive_scan(maps.begin(), maps.end(), maps.begin(), Then{});
        CHECK(std::equal(
            found[row],
            found[row] + length,
            maps.begin(),
            [](int a, LinearMap b) { return a == digestOf(b); }));
        int const firstFromRow = std::max(row, 1), height = row % 4;
        alpaka::test::Ints const expected{
            digestOf(maps.back()),
            digestOf(maps.back()),
            std::accumulate(numbers.begin(), numbers.end(), 3),
            firstFromRow < length - 5 ? firstFromRow : 0,
            length == 0 ? 0 : static_cast<int>(std::min_element(numbers.begin(), numbers.end()) - numbers.begin()) - 5,
            length * (length - 1) / 2,
            height * (height - 1) / 2 * 990};
        auto const first = results.begin() + row * resultsPerRow;
        CHECK(alpaka::test::Ints(first, first + resultsPerRow) == expected);
    }
}

BACKEND_TEST("forEachBlock takes a Box, named, balanced, tiled, shared views and scratch, and can be recorded")
{
    using alpaka::Vec;
    alpaka::test::Report report(alpaka::test::deviceOf<TestType>(), 45);
    auto const launch = [&](Vec<alpaka::DimInt<2>, int> last, std::size_t mostBlocks)
    {
        auto coverage = alpaka::detail::blockCoverageOf<TestType, 33, false>(
            alpaka::balanced(alpaka::tiled(alpaka::Box{Vec{-2, 3}, last}, Vec{2, 4})));
        // As if the grid were larger than a device takes at once.
        coverage.mostBlocks = mostBlocks;
        alpaka::detail::makeLaunch<false>(
            coverage,
            alpaka::named("visit", VisitWithResources{}),
            report.values,
            alpaka::declareSharedView<int>(5),
            alpaka::threadScratch<int>(2))
            .enqueueOn(report.queue);
    };
    launch({-2, 12}, 100);
    launch({3, 12}, 100);
    auto const graph = alpaka::record(report.queue, [&] { launch({3, 12}, 20); });
    alpaka::enqueue(report.queue, graph);
    alpaka::enqueue(report.queue, graph);
    alpaka::test::checkAllAre(report.read(), isCpu<TestType> ? 3 : 99);
}

TEST_CASE("Minimum and Maximum prefer numbers to NaN, and of equal values the lower index")
{
    using alpaka::Located;
    using alpaka::Vec;
    constexpr alpaka::Minimum least;
    constexpr alpaka::Maximum greatest;
    static_assert(least(2, 1) == 1 && least(1, 2) == 1 && greatest(2, 1) == 2 && greatest(1, 2) == 2);
    double const nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(std::vector{least(nan, 1.0), least(1.0, nan), greatest(nan, 1.0), greatest(1.0, nan)} == std::vector(4, 1.0));
    auto const bothWays = [](auto op, auto a, auto b) { return alpaka::test::Ints{op(a, b).index, op(b, a).index}; };
    CHECK(bothWays(least, Located{1.0, 7}, Located{2.0, 3}) == alpaka::test::Ints{7, 7});
    CHECK(bothWays(greatest, Located{2.0, 7}, Located{2.0, 3}) == alpaka::test::Ints{3, 3});
    CHECK(bothWays(greatest, Located{-2.0, 7}, Located{nan, 3}) == alpaka::test::Ints{7, 7});
    CHECK(bothWays(least, Located{nan, 7}, Located{nan, 3}) == alpaka::test::Ints{3, 3});
    static_assert(greatest(Vec{1, 4}, Vec{3, 2}) == Vec{3, 4});
    CHECK(alpaka::detail::widen<Located<double, long>>(Located{1.5F, 3}) == Located{1.5, 3L});
    static_assert(least(Located{0, Vec{1, 0}}, Located{0, Vec{0, 5}}) == Located{0, Vec{0, 5}});
}

// named, tiled and balanced.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <random>

namespace
{
    using namespace alpaka;
    using test::Ints;

    struct MarkCell
    {
        ALPAKA_FN_ACC auto operator()(auto const& acc, Vec<DimInt<3>, int> index, auto marks) const -> int
        {
            int const cell = (index[0] * 8 + index[1]) * 8 + index[2];
            atomicAdd(acc, &marks[cell], 1);
            return cell;
        }
    };

    struct DoNothing
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/) const
        {
        }
    };

    //! Takes the accelerator, which must have the dimensions of the views.
    struct TimesRank
    {
        template<typename TAcc>
        ALPAKA_FN_ACC auto operator()(TAcc const& /*acc*/, int value) const -> int
        {
            return value * static_cast<int>(Dim<TAcc>::value);
        }
    };
} // namespace

BACKEND_TEST("tiled and balanced visit each index once, in launches and reductions")
{
    std::mt19937 random(15);
    auto const below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    for(int round = 0; round != 12; ++round)
    {
        Vec const first{below(3), below(3), below(3)};
        Box const box{first, first + Vec{below(6), 1 + below(5), 1 + below(5)}};
        Vec const tile{below(4), below(7), below(4)};
        INFO("from " << box.first << " to " << box.last << " in tiles of " << tile);
        Ints expected(512);
        int sum = 0;
        for(int cell = 0; cell != 512; ++cell)
            if(Vec const index{cell / 64, cell / 8 % 8, cell % 8};
               (index >= box.first).all() && (index < box.last).all())
            {
                expected[static_cast<std::size_t>(cell)] = 3;
                sum += cell;
            }
        test::Report report(test::deviceOf<TestType>(), 512);
        auto const both = balanced(tiled(box, tile));
        forEach<TestType>(report.queue, tiled(box, tile), MarkCell{}, report.values);
        forEach<TestType>(report.queue, both, MarkCell{}, report.values);
        CHECK(
            forEachReduce<TestType>(report.queue, both, 0, std::plus{}, named("mark", MarkCell{}), report.values)
            == sum);
        CHECK(report.read() == expected);
    }
    test::checkRefused([] { std::ignore = tiled(Vec{4, 4}, Vec{2, -1}); }, {"negative", "-1"});
}

BACKEND_TEST("the errors of a named launch carry its label")
{
    auto const queue = makeQueue<TestType>();
    auto const kernel = named(std::string("100%s \"odd\""), DoNothing{});
    exec<TestType>(queue, test::WorkDiv1(1, 1, 1), kernel);
    test::checkRefused(
        [&] { exec<TestType>(queue, test::WorkDiv1(1, 1 << 20, 1), kernel); },
        {"1048576", "in the kernel 100%s \"odd\""});
}

BACKEND_TEST("transform and reductions of narrow views see every element, with and without gaps")
{
    auto const queue = makeQueue<TestType>();
    Ints host(40 * 3);
    std::iota(host.begin(), host.end(), 0);
    auto values = makeBuf(queue, reshape(host, Vec{40, 3}));
    for(int const width : {3, 2})
    {
        auto view = slice(values, whole, Range{0, width});
        transform<TestType>(queue, view, named("twice", TimesRank{}), view);
        for(std::size_t at = 0; at != host.size(); ++at)
            host[at] *= static_cast<int>(at % 3) < width ? 2 : 1;
        int expected = 0;
        for(std::size_t at = 0; at != host.size(); ++at)
            expected += static_cast<int>(at % 3) < width ? 2 * host[at] : 0;
        CHECK(transformReduce<TestType>(queue, 0, std::plus{}, TimesRank{}, view) == expected);
    }
    Ints result(host.size());
    alpaka::memcpy(queue, reshape(result, Vec{40, 3}), values);
    CHECK(result == host);
}

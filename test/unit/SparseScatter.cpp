// Scatters with fewer indices than bins, for which a CPU keeps logs.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

namespace alpaka::test::sparse
{
    inline constexpr int side = 40;

    struct Spray
    {
        int updates;

        ALPAKA_FN_HOST_ACC void add(int i, auto const& bins) const
        {
            for(int k = 0; k != updates; ++k)
            {
                int const y = (i * 7 + k) % side, x = (i + k * k) % side;
                bins(y, x) += static_cast<unsigned>(i);
                bins(x, y) -= 3U;
                ++slice(bins, y, whole)[1];
                bins(0, x)--;
            }
        }

        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto bins) const
        {
            add(i, bins);
        }
    };
} // namespace alpaka::test::sparse

BACKEND_TEST("a scatter with few indices adds all updates, however many those make")
{
    using namespace alpaka;
    using test::sparse::side;
    auto const queue = makeQueue<TestType, NonBlocking>();
    for(auto const& [count, updates] : {std::pair(0, 1), {1, 1}, {90, 1}, {90, 9}, {3, 700}})
    {
        CAPTURE(count, updates);
        test::sparse::Spray const spray{updates};
        std::vector<unsigned> expected(std::size_t{side} * side, 5), found = expected;
        auto bins = makeBuf(queue, reshape(expected, Vec{side, side}));
        auto const graph = record(queue, [&, n = count] { forEachScatter<TestType>(queue, bins, n, spray); });
        enqueue(queue, graph);
        enqueue(queue, graph);
        forEachScatter<TestType>(queue, transpose(bins), balanced(count), spray);
        memcpy(queue, reshape(found, Vec{side, side}), bins);
        wait(queue);
        auto model = reshape(expected, Vec{side, side});
        for(int i = 0; i != count; ++i)
        {
            spray.add(i, access(model));
            spray.add(i, access(model));
            spray.add(i, access(transpose(model)));
        }
        CHECK(found == expected);
    }
}

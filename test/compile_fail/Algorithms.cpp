#include <alpaka/algorithm.hpp>
#include <alpaka/collective.hpp>

using namespace alpaka;

void misuse()
{
    using Tag = TagCpuSerial;
    [[maybe_unused]] auto const queue = makeQueue<Tag>();
    [[maybe_unused]] std::vector<double> reals(4);
    [[maybe_unused]] int grid[2][2] = {};

#if CASE == 1 // expect: would narrow the values
    static_cast<void>(alpaka::reduce<Tag>(queue, reals, 0));
#elif CASE == 2 // expect: would narrow the accumulator
    reduceInto<Tag>(queue, grid, reals, 0.0);
#elif CASE == 3 // expect: take 1-D views
    alpaka::sort<Tag>(queue, grid);
#elif CASE == 4 // expect: read-only
    inclusiveScan<Tag>(queue, std::as_const(reals), reals);
#elif CASE == 5 // expect: group containers with std::tie
    sortByKey<Tag>(queue, reals, std::make_tuple(reals));
#elif CASE == 6 // expect: needs bins of integers or floats of 32 or 64 bits
    std::vector<char> counts(4);
    forEachScatter<Tag>(queue, counts, 4, [](auto const&, int i, auto bins) { bins[i] += 1; });
#elif CASE == 7 // expect: cannot be named
    alpaka::sort<Tag>(queue, reals, named("order", std::less{}));
#elif CASE == 8 // expect: forEach has no blocks.*collectives.*forEachBlock
    forEach<Tag>(queue, 4, [](auto const& acc, int) { block::once(acc, [] {}); });
#elif CASE == 9 // expect: each value is a Located
    static_cast<void>(alpaka::reduce<Tag>(queue, reals, Located{0.0, -1}, Maximum{}));
#elif CASE == 10 // expect: takes one index
    forEachBlock<Tag>(queue, 4, [](auto const& acc, int) { block::forEach(acc, Vec{2, 2}, [](int, int) {}); });
#elif CASE == 11 // expect: would narrow the input
    std::vector<int> sums(4);
    inclusiveScan<Tag>(queue, sums, reals);
#elif CASE == 12 // expect: bool cannot hold a sum
    forEachBlock<Tag>(queue, 4, [](auto const& acc, int i) { static_cast<void>(block::reduce(acc, i > 1)); });
#endif
}

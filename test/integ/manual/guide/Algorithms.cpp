// The code of docs/algorithms.md.

#include <alpaka/algorithm.hpp>

namespace
{
    using Tag = alpaka::DefaultTag;

    struct Deposit
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto density, auto cell, auto mass) const
        {
            density[cell[i]] += mass[i];
        }
    };

    struct LocateMass
    {
        ALPAKA_FN_ACC auto operator()(auto const& /*acc*/, int i, auto mass) const
        {
            return alpaka::Located{mass[i], i};
        }
    };
} // namespace

auto main() -> int
{
    auto queue = alpaka::makeQueue<Tag>();
    auto cell = alpaka::makeBuf(queue, {1, 0, 1});
    auto mass = alpaka::makeBuf(queue, {2.0, 5.0, 1.0});
    double const total = alpaka::reduce<Tag>(queue, mass, 0.0); // 8
    alpaka::sortByKey<Tag>(queue, cell, mass); // cell is 0 1 1, and mass is 5 2 1

    alpaka::Located const none{std::numeric_limits<double>::lowest(), -1};
    auto const heaviest = alpaka::forEachReduce<Tag>(queue, 3, none, alpaka::Maximum{}, LocateMass{}, mass);

    auto density = alpaka::makeBuf(queue, {0.0, 0.0});
    alpaka::forEachScatter<Tag>(queue, density, 3, Deposit{}, cell, mass);

    auto const holds = [&](auto const& view, std::vector<double> const& expected)
    { return std::ranges::equal(alpaka::hostMirror(queue, view), expected); };
    bool const isSorted = holds(cell, {0, 1, 1}) && holds(mass, {5, 2, 1});
    return total == 8 && isSorted && heaviest == alpaka::Located{5.0, 0} && holds(density, {5, 3}) ? 0 : 1;
}

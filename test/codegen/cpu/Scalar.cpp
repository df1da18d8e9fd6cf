// Every kind of loop around a body that no compiler can vectorise. check.sh expects no warning about that.

#include <alpaka/algorithm.hpp>
#include <alpaka/collective.hpp>

auto opaque(double x) -> double;

//! Not inlined, so that its loops end up in a function of the user's.
[[gnu::noinline]] void blockLoops(auto const& acc, auto values)
{
    auto const valueAt = [&](auto i) { return opaque(values[i]); };
    alpaka::block::forEach(acc, values.size(), [&](auto i) { values[i] = valueAt(i); });
    values[0] = alpaka::block::forEachReduce(acc, values.size(), 0.0, std::plus{}, valueAt);
    values[1] = alpaka::block::forEachReduce(acc, values.size(), 0.0, alpaka::Maximum{}, valueAt);
}

auto launchAll(std::vector<double>& x, std::vector<double> const& y) -> double
{
    using Tag = alpaka::TagCpuSerial;
    auto const queue = alpaka::makeQueue<Tag>();
    auto const change = [](double value) { return opaque(value); };
    alpaka::forEachBlock<Tag>(queue, 2, [](auto const& acc, int, auto a) { blockLoops(acc, a); }, x);
    alpaka::forEach<Tag>(queue, alpaka::Vec{x.size(), x.size()}, [](auto const&, auto at) { opaque(at.x()); });
    alpaka::transform<Tag>(queue, x, change, y);
    return alpaka::transformReduce<Tag>(queue, 0.0, std::plus{}, change, y);
}

// The area of a quarter circle by counting random points. Every back-end draws the same points as the host.

#include "Established.hpp"

using Dim = alpaka::DimInt<1>;
using Idx = std::size_t;

constexpr std::uint32_t streams = 250;
constexpr std::uint32_t pointsPerStream = 400;

template<typename TContext>
ALPAKA_FN_HOST_ACC auto hitsOfStream(TContext const& context, std::uint32_t stream) -> std::uint32_t
{
    auto engine = alpaka::rand::engine::createDefault(context, 1234U, stream, 0U);
    auto uniform = alpaka::rand::distribution::createUniformReal<double>(context);
    std::uint32_t hits = 0;
    for(std::uint32_t point = 0; point < pointsPerStream; ++point)
    {
        double const x = uniform(engine);
        hits += uniform(engine) < alpaka::math::sqrt(context, 1 - x * x) ? 1 : 0;
    }
    return hits;
}

//! Has no bounds check: the work division covers the streams exactly.
struct CountHits
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, std::uint32_t* hits) const
    {
        auto const stream = static_cast<std::uint32_t>(alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]);
        alpaka::atomicAdd(acc, hits, hitsOfStream(acc, stream), alpaka::hierarchy::Blocks{});
    }
};

template<typename TAcc>
auto countHits(TAcc* /*acc*/, alpaka::Dev<TAcc> const& dev) -> std::uint32_t
{
    alpaka::Queue<TAcc, alpaka::Blocking> queue(dev);
    auto counter = alpaka::allocBuf<std::uint32_t, Idx>(dev, Idx{1});
    alpaka::memset(queue, counter, 0);
    alpaka::KernelCfg<TAcc> const config = {streams, 1};
    auto const workDiv = alpaka::getValidWorkDiv(config, dev, CountHits{}, alpaka::getPtrNative(counter));
    alpaka::exec<TAcc>(queue, workDiv, CountHits{}, alpaka::getPtrNative(counter));

    std::uint32_t hits = 0;
    alpaka::memcpy(queue, alpaka::createView(getDevByIdx(alpaka::PlatformCpu{}, 0), &hits, Idx{1}), counter);
    return hits;
}

auto main() -> int
{
    std::uint32_t expected = 0;
    for(std::uint32_t stream = 0; stream < streams; ++stream)
        expected += hitsOfStream(alpaka::math::MathStdLib{}, stream);

    constexpr double points = streams * pointsPerStream;
    constexpr double area = alpaka::math::constants::pi / 4;
    bool const withinFourSigma = std::abs(expected / points - area) < 4 * std::sqrt(area * (1 - area) / points);
    return established::checkOnEveryBackend<Dim, Idx>([&](auto acc, auto dev)
                                                      { return withinFourSigma && countHits(acc, dev) == expected; });
}

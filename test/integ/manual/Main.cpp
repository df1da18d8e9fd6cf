#include <alpaka/alpaka.hpp>

#include <cstdlib>

using Tag = alpaka::DefaultTag;

struct Smooth
{
    ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto out, auto in) const
    {
        out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
    }
};

struct Scale
{
    ALPAKA_FN_ACC void operator()(auto const& acc, auto values, float factor) const
    {
        for(auto i : alpaka::uniformElements(acc, values.size()))
            values[i] *= factor;
    }
};

struct ReverseTiles
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, auto values) const
    {
        constexpr auto size = alpaka::staticWorkDiv<alpaka::Block, alpaka::Elems, TAcc>;
        auto tile = alpaka::declareSharedArray<float, __COUNTER__, size>(acc);
        auto group = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0];
        for(auto [global, local] : alpaka::uniformGroupElements(acc, group))
            tile[local] = values[global];
        alpaka::syncBlockThreads(acc);
        for(auto [global, local] : alpaka::uniformGroupElements(acc, group))
            values[global] = tile[size - 1 - local];
    }
};

auto main() -> int
{
    constexpr int n = 256;
    std::vector<float> host(n);
    std::iota(host.begin(), host.end(), 0.F);
    auto queue = alpaka::makeQueue<Tag>();
    auto in = alpaka::makeBuf(queue, host);
    auto out = alpaka::makeBuf(queue, host);
    alpaka::memset(queue, out, 0);

    alpaka::forEach<Tag>(queue, alpaka::Box{1, n - 1}, Smooth{}, out, in);

    using Acc = alpaka::TagToAcc<Tag, alpaka::DimInt<1>, int>;
    alpaka::KernelCfg<Acc> config{.gridElemExtent = n, .threadElemExtent = 4};
    auto workDiv = alpaka::getValidWorkDiv(config, alpaka::getDev(queue), Scale{}, out, 2.F);
    alpaka::exec<Acc>(queue, workDiv, Scale{}, out, 2.F);

    alpaka::exec<Tag>(queue, alpaka::tileWorkDiv<Tag>(n, alpaka::Extents<int, 64>{}), ReverseTiles{}, out);

    auto compute = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
    auto transfer = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
    alpaka::Event<decltype(compute)> computed(alpaka::getDev(compute));
    alpaka::exec<Acc>(compute, workDiv, Scale{}, out, 5.F);
    alpaka::enqueue(compute, computed);
    alpaka::wait(transfer, computed);
    alpaka::memcpy(transfer, host, out);
    alpaka::enqueue(transfer, [&] { std::printf("%g\n", host[0]); });
    alpaka::wait(transfer);

    return host[0] == 630 && host[n - 64] == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Twenty small kernels, whose time to compile is compared with that of PlainKernels.cpp.

#include <alpaka/alpaka.hpp>

using Tag = alpaka::TagCpuOmp2Blocks;

template<int K>
struct Stream
{
    ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto a, auto b, auto c, double factor) const
    {
        a[i] = b[i] * K + factor * c[i];
    }
};

template<int K>
struct Stencil
{
    ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto at, auto out, auto in) const
    {
        auto const [y, x] = at;
        out(y, x) = K * in(y, x) + in(y - 1, x) + in(y + 1, x) + in(y, x - 1) + in(y, x + 1);
    }
};

template<int... Ks>
void run(int n, std::integer_sequence<int, Ks...> /*kernels*/)
{
    auto const queue = alpaka::makeQueue<Tag>();
    std::vector<double> const ones(n * n, 1);
    auto a = alpaka::makeBuf(queue, ones), b = alpaka::makeBuf(queue, ones), c = alpaka::makeBuf(queue, ones);
    auto u = alpaka::reshape(a, alpaka::Vec{n, n}), v = alpaka::reshape(b, alpaka::Vec{n, n});
    alpaka::Box const interior{alpaka::Vec{1, 1}, alpaka::Vec{n - 1, n - 1}};
    (alpaka::forEach<Tag>(queue, n * n, Stream<Ks + 2>{}, a, b, c, 0.5 * n), ...);
    (alpaka::forEach<Tag>(queue, interior, Stencil<Ks + 2>{}, u, v), ...);
    std::printf("%g\n", a[n + 1]);
}

auto main(int count, char** /*arguments*/) -> int
{
    run(100 * count, std::make_integer_sequence<int, 10>{});
}

// Dense arrays with very short rows, against the same bytes in one dimension.

#include "Host.hpp"

#include <alpaka/algorithm.hpp>

namespace
{
    using benchmark::OpenMp;

    constexpr int count = 120'000;

    void reducing(benchmark::Compare const& compare, int width)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto const flat = benchmark::numbers<float>(count, 3);
        auto const narrow = alpaka::createView(alpaka::DevCpu{}, flat.data(), alpaka::Vec{count / width, width});
        std::vector<float> sum(1);
        compare(
            {[&] { sum[0] = alpaka::reduce<OpenMp>(queue, narrow, 0.F); },
             [&] { sum[0] = alpaka::reduce<OpenMp>(queue, flat, 0.F); },
             benchmark::sameOutput(sum)});
    }

    void transforming(benchmark::Compare const& compare, int width)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto const in = benchmark::numbers<float>(count, 3);
        auto out = benchmark::numbers<float>(count, 5);
        alpaka::Vec const extents{count / width, width};
        auto const narrowIn = alpaka::createView(alpaka::DevCpu{}, in.data(), extents);
        auto narrowOut = alpaka::createView(alpaka::DevCpu{}, out.data(), extents);
        auto const twice = [](float x) { return 2 * x; };
        compare(
            {[&] { alpaka::transform<OpenMp>(queue, narrowOut, twice, narrowIn); },
             [&] { alpaka::transform<OpenMp>(queue, out, twice, in); },
             benchmark::sameOutput(out)});
    }

    void addCases()
    {
        for(int const width : {3, 1})
        {
            auto const shape = " N x " + std::to_string(width) + ", against 1-D";
            benchmark::add("reduce" + shape, 1.1, [=](auto const& compare) { reducing(compare, width); });
            benchmark::add("transform" + shape, 1.1, [=](auto const& compare) { transforming(compare, width); });
        }
    }

    benchmark::Case const cases{addCases};
} // namespace

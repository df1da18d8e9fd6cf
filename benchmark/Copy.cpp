// Copies of host memory that is not one contiguous run.

#include "Host.hpp"

#include <cstring>

namespace
{
    using alpaka::Range;

    [[gnu::noinline]] void copyRowsByHand(float* to, float const* from, int height, int width, std::size_t pitch)
    {
        for(int y = 0; y < height; ++y)
            std::memcpy(to + y * pitch, from + y * pitch, width * sizeof(float));
    }

    [[gnu::noinline]] void transposeNaively(float* __restrict to, float const* __restrict from, std::size_t n)
    {
        for(std::size_t y = 0; y < n; ++y)
            for(std::size_t x = 0; x < n; ++x)
                to[y * n + x] = from[x * n + y];
    }

    void addWindowCopy(int height, int width)
    {
        benchmark::add(
            "window copy " + std::to_string(height) + " x " + std::to_string(width),
            1.1,
            [=](benchmark::Compare const& compare)
            {
                auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
                alpaka::Vec const extent{height + 9, width + 27};
                auto out = benchmark::numbers<float>(extent, 3);
                auto in = benchmark::numbers<float>(extent, 5);
                auto to = alpaka::slice(out, Range{1, 1 + height}, Range{3, 3 + width});
                auto const from = alpaka::slice(in, Range{4, 4 + height}, Range{8, 8 + width});
                compare(
                    {[&] { alpaka::memcpy(queue, to, from); },
                     [&] { copyRowsByHand(to.data(), from.data(), height, width, extent[1]); },
                     benchmark::sameOutput(out)});
            });
    }

    benchmark::Case const windows{[]
                                  {
                                      addWindowCopy(2000, 16);
                                      addWindowCopy(200, 200);
                                      addWindowCopy(3000, 3000);
                                  }};

    benchmark::Case const transposing{
        "transposing copy 4096^2, against naive",
        0.5,
        [](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
            constexpr int n = 4096;
            auto out = benchmark::numbers<float>(alpaka::Vec{n, n}, 3);
            auto in = benchmark::numbers<float>(alpaka::Vec{n, n}, 5);
            compare(
                {[&] { alpaka::memcpy(queue, out, alpaka::transpose(in)); },
                 [&] { transposeNaively(out.data(), in.data(), n); },
                 benchmark::sameOutput(out)});
        }};
} // namespace

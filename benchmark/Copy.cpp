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

    using Eight = alpaka::detail::Register<float, 8>;

    //! Transposes 8 x 8 floats in registers.
    void transposeEight(float* to, float const* from, long n)
    {
        Eight rows[8], pairs[8];
        for(int r = 0; r != 8; ++r)
            std::memcpy(rows + r, from + r * n, sizeof(Eight));
        for(int r = 0; r != 8; r += 2)
        {
            pairs[r] = __builtin_shufflevector(rows[r], rows[r + 1], 0, 8, 1, 9, 4, 12, 5, 13);
            pairs[r + 1] = __builtin_shufflevector(rows[r], rows[r + 1], 2, 10, 3, 11, 6, 14, 7, 15);
        }
        for(int r = 0; r != 8; r += 2)
        {
            int const first = r / 4 * 4 + r / 2 % 2;
            rows[r] = __builtin_shufflevector(pairs[first], pairs[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
            rows[r + 1] = __builtin_shufflevector(pairs[first], pairs[first + 2], 2, 3, 10, 11, 6, 7, 14, 15);
        }
        for(int r = 0; r != 4; ++r)
        {
            Eight const low = __builtin_shufflevector(rows[r], rows[r + 4], 0, 1, 2, 3, 8, 9, 10, 11);
            Eight const high = __builtin_shufflevector(rows[r], rows[r + 4], 4, 5, 6, 7, 12, 13, 14, 15);
            std::memcpy(to + r * n, &low, sizeof low);
            std::memcpy(to + (r + 4) * n, &high, sizeof high);
        }
    }

    //! `n` is a multiple of 8.
    [[gnu::noinline, gnu::flatten]] void transposeByHand(float* to, float const* from, long n)
    {
        constexpr long tile = 64;
#pragma omp parallel for schedule(static)
        for(long y0 = 0; y0 < n; y0 += tile)
            for(long x0 = 0; x0 < n; x0 += tile)
                for(long y = y0; y < std::min(y0 + tile, n); y += 8)
                    for(long x = x0; x < std::min(x0 + tile, n); x += 8)
                        transposeEight(to + y * n + x, from + x * n + y, n);
    }

    void addTransposition(int n)
    {
        auto const setUp = [n](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<benchmark::OpenMp>();
            auto out = benchmark::numbers<float>(alpaka::Vec{n, n}, 3);
            auto in = benchmark::numbers<float>(alpaka::Vec{n, n}, 5);
            compare(
                {[&] { alpaka::memcpy(queue, out, alpaka::transpose(in)); },
                 [&] { transposeByHand(out.data(), in.data(), n); },
                 benchmark::sameOutput(out)});
        };
        benchmark::add("transposing copy " + std::to_string(n) + "^2", 1.3, setUp);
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

    benchmark::Case const transposing{[] { std::ranges::for_each(std::array{256, 1000, 4096}, addTransposition); }};
} // namespace

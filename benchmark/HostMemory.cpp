// Large fills, copies and fresh buffers.

#include "Host.hpp"

#include <cstdlib>

namespace
{
    using benchmark::OpenMp;

    constexpr std::size_t count = 15'000'000;

    [[gnu::noinline]] void fillByHand(double* out, std::size_t size, double value)
    {
#pragma omp parallel for simd schedule(static)
        for(std::size_t i = 0; i < size; ++i)
            out[i] = value;
    }

    [[gnu::noinline]] void copyByHand(double* __restrict out, double const* __restrict in)
    {
#pragma omp parallel for simd schedule(static)
        for(std::size_t i = 0; i < count; ++i)
            out[i] = in[i];
    }

    void filling(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto out = benchmark::numbers<double>(count, 3);
        compare(
            {[&] { alpaka::fill(queue, out, 1.5); },
             [&] { fillByHand(out.data(), count, 1.5); },
             benchmark::sameOutput(out)});
    }

    void copying(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto out = benchmark::numbers<double>(count, 3);
        auto const in = benchmark::numbers<double>(count, 5);
        compare(
            {[&] { alpaka::memcpy(queue, out, in); },
             [&] { copyByHand(out.data(), in.data()); },
             benchmark::sameOutput(out)});
    }

    void firstFill(benchmark::Compare const& compare)
    {
        constexpr std::size_t size = std::size_t{8} << 20U;
        auto const queue = alpaka::makeQueue<OpenMp>();
        std::vector<double> ends(2);
        compare(
            {[&]
             {
                 auto fresh = alpaka::allocBuf<double>(alpaka::getDev(queue), size);
                 alpaka::fill(queue, fresh, 1.5);
                 ends = {fresh[0], fresh[size - 1]};
             },
             [&]
             {
                 auto* const fresh = static_cast<double*>(std::aligned_alloc(64, size * sizeof(double)));
                 fillByHand(fresh, size, 1.5);
                 ends = {fresh[0], fresh[size - 1]};
                 std::free(fresh);
             },
             benchmark::sameOutput(ends)});
    }

    benchmark::Case const fillCase{"fill of 120 MB", 1.05, filling};
    benchmark::Case const copyCase{"memcpy of 120 MB", 1.05, copying};
    benchmark::Case const freshCase{"allocating and filling 64 MiB", 0.4, firstFill};
} // namespace

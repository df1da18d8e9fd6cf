// Selections, scatters with few updates, and random numbers.

#include "Host.hpp"
#include "kernels/ByHand.hpp"

#include <alpaka/algorithm.hpp>

#include <Random123/philox.h>

#include <numeric>
#include <random>

#if defined(__AVX512F__)
#    include <immintrin.h>
#endif

namespace
{
    using benchmark::Compare;
    using benchmark::OpenMp;

    auto randomBelow(int count, int bound) -> std::vector<int>
    {
        std::vector<int> values(count);
        std::ranges::generate(
            values,
            [&, engine = std::mt19937{}]() mutable { return static_cast<int>(engine() % bound); });
        return values;
    }

    //! Writes the indices of the values below `limit`, up to `end`.
    [[gnu::noinline]] void compress(int* out, int const* end, int const* values, int i, int limit)
    {
#if defined(__AVX512F__)
        auto indices = __v16si{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + i;
        for(; end - out >= 16; i += 16, indices += 16)
        {
            auto const mask = _mm512_cmplt_epi32_mask(_mm512_loadu_si512(values + i), _mm512_set1_epi32(limit));
            _mm512_storeu_si512(out, _mm512_maskz_compress_epi32(mask, __m512i(indices)));
            out += std::popcount(mask);
        }
#endif
        for(; out != end; ++i)
        {
            *out = i;
            out += values[i] < limit ? 1 : 0;
        }
    }

    void selectByHand(int* out, std::vector<int> const& values, int limit, std::vector<int>& counts)
    {
        auto const select = [&](long first, long last)
        {
            auto const own = counts.begin() + omp_get_thread_num();
            int count = 0;
            for(auto const* value = values.data() + first; value != values.data() + last; ++value)
                count += *value < limit ? 1 : 0;
            *own = count;
#pragma omp barrier
            int* const start = out + std::accumulate(counts.begin(), own, 0);
            compress(start, start + count, values.data(), static_cast<int>(first), limit);
        };
        benchmark::inShares(0, std::ssize(values), select);
    }

    void addSelection(int n, int percent)
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto const values = randomBelow(n, 100);
            std::vector<int> out(n), counts(omp_get_max_threads());
            auto const isBelow = [percent](auto const&, int i, auto x) { return x[i] < percent; };
            compare(
                {[&] { alpaka::selectIndices<OpenMp>(queue, out, n, isBelow, values); },
                 [&] { selectByHand(out.data(), values, percent, counts); },
                 benchmark::sameOutput(out)});
        };
        benchmark::add("selectIndices, " + std::to_string(percent) + " % of " + std::to_string(n), 1.3, setUp);
    }

    template<bool Atomic>
    [[gnu::noinline]] void scatterByHand(double* bins, int const* cells, double const* weights, int n)
    {
        if constexpr(Atomic)
        {
#pragma omp parallel for
            for(int i = 0; i < n; ++i)
#pragma omp atomic
                bins[cells[i]] += weights[i];
        }
        else
            for(int i = 0; i < n; ++i)
                bins[cells[i]] += weights[i];
    }

    template<bool Atomic>
    void addScatter(int n, int binCount)
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto const cells = randomBelow(n, binCount);
            auto const weights = benchmark::numbers<double>(n, 3);
            auto bins = benchmark::numbers<double>(binCount, 5);
            auto const deposit = [](auto const&, int i, auto to, auto cell, auto weight) { to[cell[i]] += weight[i]; };
            compare(
                {[&] { alpaka::forEachScatter<OpenMp>(queue, bins, n, deposit, cells, weights); },
                 [&] { scatterByHand<Atomic>(bins.data(), cells.data(), weights.data(), n); },
                 benchmark::sameOutput(bins)});
        };
        benchmark::add(
            "scatter " + std::to_string(n) + " to " + std::to_string(binCount)
                + (Atomic ? ", atomics" : ", one thread"),
            1.5,
            setUp);
    }

    //! Each index draws `Draws` floats from a stream of its own.
    template<int Draws>
    void addUniform()
    {
        auto const setUp = [](Compare const& compare)
        {
            constexpr int n = (1 << 18) / Draws;
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto sums = benchmark::numbers<float>(n, 3);
            unsigned const seed = std::random_device{}();
            auto const draw = [seed](auto const&, int i, auto out)
            {
                alpaka::rand::Philox4x32x10 engine(seed, i);
                alpaka::rand::UniformReal<float> const uniform;
                float sum = 0;
                if constexpr(Draws == 4)
                {
                    float const x = uniform(engine), y = uniform(engine), z = uniform(engine), w = uniform(engine);
                    sum = x + y + z + w;
                }
                else
                    for(int k = 0; k < Draws; ++k)
                        sum += uniform(engine);
                out[i] = sum;
            };
            auto const drawByHand = [seed, out = sums.data()](long i)
            {
                float sum = 0;
                for(unsigned k = 0; k < Draws / 4; ++k)
                    for(auto const word : r123::Philox4x32{}({{k, 0, static_cast<unsigned>(i), 0}}, {{seed, 0}}).v)
                        sum += static_cast<float>(word >> 8U) * 0x1p-24F;
                out[i] = sum;
            };
            compare(
                {[&] { alpaka::forEach<OpenMp>(queue, n, draw, sums); },
                 [&] { benchmark::forLine(0, n, drawByHand); },
                 benchmark::sameOutput(sums)});
        };
        benchmark::add("UniformReal, " + std::to_string(Draws) + " an index", 1.2, setUp);
    }

    void addCases()
    {
        for(int const n : {100'000, 10'000'000})
            for(int const percent : {2, 50})
                addSelection(n, percent);
        for(auto const& [n, binCount] : {std::pair(1000, 4'000'000), std::pair(100'000, 4'000'000)})
        {
            addScatter<true>(n, binCount);
            addScatter<false>(n, binCount);
        }
        addUniform<4>();
        addUniform<256>();
    }

    benchmark::Case const cases{addCases};
} // namespace

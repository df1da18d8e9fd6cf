// A block for each row, against `omp parallel for` around `omp simd`.

#include "BlockKernels.hpp"
#include "Host.hpp"

#include <random>

namespace
{
    using alpaka::Vec;
    using benchmark::OpenMp;

    [[gnu::noinline]] void rowProductsByHand(float* y, float const* a, float const* x, int rows, int width)
    {
#pragma omp parallel for schedule(static)
        for(int r = 0; r < rows; ++r)
        {
            float const* const row = a + std::ptrdiff_t{r} * width;
            float sum = 0;
#pragma omp simd reduction(+ : sum)
            for(int k = 0; k < width; ++k)
                sum += row[k] * x[k];
            y[r] = sum;
        }
    }

    void compareRowProducts(benchmark::Compare const& compare)
    {
        constexpr int rows = 512, width = 1024;
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto y = benchmark::numbers<float>(rows, 3);
        auto const a = benchmark::numbers<float>(Vec{rows, width}, 5);
        auto const x = benchmark::numbers<float>(width, 7);
        compare(
            {[&] { alpaka::forEachBlock<OpenMp>(queue, rows, RowProduct{}, y, a, x); },
             [&] { rowProductsByHand(y.data(), a.data(), x.data(), rows, x.size()); },
             benchmark::sameOutput(y.data(), rows, 1e-5)});
    }

    struct SparseMatrix
    {
        std::vector<int> starts{0};
        std::vector<int> columns;
        std::vector<double> values;
    };

    [[gnu::noinline]] void sparseByHand(
        double* y,
        int const* starts,
        int const* columns,
        double const* values,
        double const* x,
        int rows)
    {
#pragma omp parallel for schedule(static)
        for(int r = 0; r < rows; ++r)
        {
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for(int k = starts[r]; k < starts[r + 1]; ++k)
                sum += values[k] * x[columns[k]];
            y[r] = sum;
        }
    }

    void compareSparse(benchmark::Compare const& compare)
    {
        constexpr int rows = 2000;
        std::minstd_rand random;
        SparseMatrix m;
        for(int r = 0; r != rows; ++r)
        {
            for(auto left = 32 + random() % 129; left != 0; --left)
            {
                m.columns.push_back(static_cast<int>(random() % rows));
                m.values.push_back(static_cast<double>(random() % 16));
            }
            m.starts.push_back(static_cast<int>(m.columns.size()));
        }
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto y = benchmark::numbers<double>(rows, 3);
        auto const x = benchmark::numbers<double>(rows, 7);
        compare(
            {[&] { alpaka::forEachBlock<OpenMp>(queue, rows, SparseProduct{}, y, m.starts, m.columns, m.values, x); },
             [&] { sparseByHand(y.data(), m.starts.data(), m.columns.data(), m.values.data(), x.data(), rows); },
             benchmark::sameOutput(y)});
    }

    [[gnu::noinline]] void pullsByHand(float* pulls, float const* bodies, int n)
    {
        float const *const x = bodies, *const y = x + n, *const z = y + n, *const mass = z + n;
#pragma omp parallel for schedule(static)
        for(int i = 0; i < n; ++i)
        {
            float ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
            for(int j = 0; j < n; ++j)
            {
                float const dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
                // The library's root, as std::sqrt would keep the loop scalar to set errno.
                float const inverse = alpaka::math::rsqrt(alpaka::math::MathStdLib{}, dx * dx + dy * dy + dz * dz + 1);
                float const weight = mass[j] * inverse * inverse * inverse;
                ax += weight * dx;
                ay += weight * dy;
                az += weight * dz;
            }
            pulls[i] = ax;
            pulls[n + i] = ay;
            pulls[2 * n + i] = az;
        }
    }

    void compareBodies(benchmark::Compare const& compare)
    {
        constexpr int n = 2048;
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto pulls = benchmark::numbers<float>(Vec{3, n}, 3);
        auto const bodies = benchmark::numbers<float>(Vec{4, n}, 389);
        compare(
            {[&] { alpaka::forEachBlock<OpenMp>(queue, n / bodiesPerTile, TiledBodies{}, pulls, bodies); },
             [&] { pullsByHand(pulls.data(), bodies.data(), getWidth(bodies)); },
             benchmark::sameOutput(pulls.data(), pulls.size(), 1e-3)});
    }

    [[gnu::noinline]] void compactByHand(float* out, int* counts, float const* in, int rows, int width)
    {
#pragma omp parallel for schedule(static)
        for(int r = 0; r < rows; ++r)
        {
            auto const first = std::ptrdiff_t{r} * width;
            int count = 0;
            for(int k = 0; k < width; ++k)
                if(in[first + k] > 500)
                    out[first + count++] = in[first + k];
            counts[r] = count;
        }
    }

    void compareCompactions(benchmark::Compare const& compare)
    {
        constexpr int rows = 512, width = 1024;
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto out = benchmark::numbers<float>(Vec{rows, width}, 3);
        auto const in = benchmark::numbers<float>(Vec{rows, width}, 389);
        std::vector<int> counts(rows);
        compare(
            {[&] { alpaka::forEachBlock<OpenMp>(queue, rows, CompactRow{}, out, counts, in); },
             [&] { compactByHand(out.data(), counts.data(), in.data(), rows, getWidth(in)); },
             benchmark::sameOutput(out)});
    }

    benchmark::Case const rowProducts{"blocks: row products", 1.1, compareRowProducts};
    benchmark::Case const sparse{"blocks: sparse rows", 1.1, compareSparse};
    benchmark::Case const bodies{"blocks: n-body", 1.1, compareBodies};
    benchmark::Case const compactions{"blocks: row compaction", 1.05, compareCompactions};
} // namespace

// The cavity's time step.

#include "Harness.hpp"
#include "cavity/Solver.hpp"
#include "mpi/Job.hpp"
#include "mpi/Problem.hpp"

#include <future>

namespace
{
    using Tag = alpaka::TagCpuOmp2Blocks;

    //! The fastest form known by hand: all cells in one line with the narrowest rows, so that a step is a single
    //! aligned loop, and walls by multiplication, since g++ would make branches of a comparison.
    struct Line
    {
        static constexpr int fluid = 1, lid = 2;

        int n;
        int width = n + 3;
        int first = (width + 16) / 16 * 16;
        int last = first + (n + 2) * width;
        int size = ((last + first + 15) / 16 | 1) * 16;

        [[nodiscard]] auto cell(int y, int x) const -> int
        {
            return first + (y + 1) * width + x + 1;
        }

        [[nodiscard]] auto kinds() const -> std::vector<int>
        {
            std::vector<int> kinds(static_cast<std::size_t>(last));
            for(int y = 0; y <= n; ++y)
                std::fill_n(kinds.begin() + cell(y, 0), n, y == n ? lid : fluid);
            return kinds;
        }
    };

    using Cell = alpaka::Vec<alpaka::DimInt<cavity::directions>, float>;

    //! The solver's arithmetic. `fluid` is 1, or 0 in a wall, whose reflection is a collision with the rates 0 and 2.
    ALPAKA_FN_INLINE auto collided(Cell f, cavity::Rates rates, float fluid, float wallSpeed) -> Cell
    {
        float const even = fluid * (rates.even / 2), odd = 1 + fluid * (rates.odd / 2 - 1);
        float const upRight = f[8] - f[0], upLeft = f[6] - f[2];
        float const ux = fluid * ((f[5] - f[3]) + (upRight - upLeft)) + wallSpeed;
        float const uy = fluid * ((f[7] - f[1]) + (upRight + upLeft));
        float const density = ((f[0] + f[8]) + (f[1] + f[7])) + ((f[2] + f[6]) + (f[3] + f[5])) + f[4];
        float const base = density - 1.5F * (ux * ux + uy * uy);
        auto const relax = [&](int q, float weight, float speed)
        {
            float const sum = 9 * weight * speed * speed - (f[q] + f[8 - q]) + 2 * weight * base;
            float const difference = 6 * weight * speed - (f[q] - f[8 - q]);
            f[q] = f[q] + odd * difference + even * sum;
            f[8 - q] = f[8 - q] - odd * difference + even * sum;
        };
        relax(5, 1.F / 9, ux), relax(7, 1.F / 9, uy), relax(8, 1.F / 36, uy + ux), relax(6, 1.F / 36, uy - ux);
        f[4] += 2 * even * (4.F / 9 * base - f[4]);
        return f;
    }

    // Apart from the loop, where g++ would give each lane of `omp simd` its own copy of `f` in memory.
    ALPAKA_FN_INLINE void updateCell(
        cavity::Step const& step,
        int width,
        std::ptrdiff_t size,
        int cell,
        int kind,
        float const* from,
        float* to)
    {
        Cell f;
#pragma GCC unroll 9
        for(int q = 0; q < cavity::directions; ++q)
            f[q] = from[q * size + (cell - (cavity::stepY(q) * width + cavity::stepX(q)))];
        auto const fluid = static_cast<float>(kind & Line::fluid);
        float const wallSpeed = step.lidSpeed * (static_cast<float>(kind & Line::lid) / Line::lid);
        f = collided(f, step.rates, fluid, wallSpeed);
#pragma GCC unroll 9
        for(int q = 0; q < cavity::directions; ++q)
            to[q * size + cell] = f[q];
    }

    void stepByHand(
        cavity::Step const& shared,
        int const* __restrict kinds,
        float const* __restrict from,
        float* __restrict to)
    {
#pragma omp parallel firstprivate(kinds, from, to)
        {
            auto const step = shared;
            Line const line{step.grid.n};
#pragma omp for simd schedule(simd : static) nowait
            for(int cell = line.first; cell < line.last; ++cell)
                updateCell(step, line.width, line.size, cell, kinds[cell], from, to);
        }
    }

    //! The fluid's populations after `run`, which finds a cell at `layout.cell(y, x)`.
    auto fluidAfter(benchmark::Run const& run, auto const& layout, int size, auto& even, auto& odd)
        -> std::vector<float>
    {
        auto const forFluid = [&](auto const& visit)
        {
            for(int q = 0; q < cavity::directions; ++q)
                for(int y = 0; y < layout.n; ++y)
                    for(int x = 0; x < layout.n; ++x)
                        visit(even.data()[q * size + layout.cell(y, x)]);
        };
        // Not from rest, where the edge of the moving fluid holds slow, subnormal numbers.
        std::ranges::fill(even, 0.F);
        std::ranges::fill(odd, 0.F);
        int count = 0;
        forFluid([&](float& population) { population = 1e-4F * static_cast<float>(++count % 13); });
        run();
        std::vector<float> result;
        forFluid([&](float population) { result.push_back(population); });
        return result;
    }

    //! More than one pair of steps is fused.
    void compareSteps(benchmark::Compare const& compare, int n, int pairs = 1)
    {
        auto const step = cavity::makeStep(n, 100);
        auto const queue = alpaka::makeQueue<Tag>();
        Line const line{n};
        auto const kinds = alpaka::makeBuf(queue, line.kinds());
        auto even = alpaka::allocBuf<float>(alpaka::getDev(queue), alpaka::Vec{cavity::directions, step.grid.size()});
        auto odd = alpaka::allocBuf<float>(alpaka::getDev(queue), even);

        auto const steps = [&]
        {
            for(int pair = 0; pair != pairs; ++pair)
            {
                cavity::enqueueStep<Tag>(queue, step, even, odd);
                cavity::enqueueStep<Tag>(queue, step, odd, even);
            }
        };

        compare(
            {.library = [&] { pairs == 1 ? steps() : alpaka::fused(queue, 1, steps); },
             .handWritten =
                 [&]
             {
                 for(int pair = 0; pair != pairs; ++pair)
                 {
                     stepByHand(step, kinds.data(), even.data(), odd.data());
                     stepByHand(step, kinds.data(), odd.data(), even.data());
                 }
             },
             .agree =
                 [&](auto const& library, auto const& handWritten)
             {
                 auto const close = [](float a, float b) { return std::abs(a - b) <= 1e-7F; };
                 auto const expected = fluidAfter(handWritten, line, line.size, even, odd);
                 return !std::ranges::equal(fluidAfter([] {}, line, line.size, even, odd), expected, close)
                     && std::ranges::equal(
                         fluidAfter(library, step.grid, step.grid.size(), even, odd),
                         expected,
                         close);
             }});
    }

    benchmark::Case const inCache{"cavity 128 x 128", 1.05, [](auto const& compare) { compareSteps(compare, 128); }};
    benchmark::Case const inMemory{
        "cavity 1024 x 1024",
        1.05,
        [](auto const& compare) { compareSteps(compare, 1024); }};
    benchmark::Case const fusedInCache{
        "fused cavity, cache",
        1.05,
        [](auto const& compare) { compareSteps(compare, 128, 16); }};
    benchmark::Case const fusedInMemory{
        "fused cavity, memory",
        0.45,
        [](auto const& compare) { compareSteps(compare, 2048, 16); }};

#if defined(BENCHMARK_RANKS)
    //! Idle OpenMP threads spin, with libomp for 200 ms, so they wait for `run` inside a region instead.
    void withThreadsAsleep(benchmark::Run const& run)
    {
        std::packaged_task<void()> task(run);
        auto const done = task.get_future().share();
#    pragma omp parallel
        if(omp_get_thread_num() == 0)
            task();
        else
            done.wait();
        done.get();
    }

    //! Both sides are the library's solver, one step at a time. The threads are this process's, so mpirun has no say in
    //! where they run.
    void compareRanksWithThreads(benchmark::Compare const& compare)
    {
        namespace ranks = benchmark::ranks;
        benchmark::Job const job({BENCHMARK_MPIRUN, "-n", "2", BENCHMARK_RANKS});
        cavity::Solver<Tag> solver(ranks::problem());
        ranks::stir(solver);
        int const usualThreads = omp_get_max_threads();
        omp_set_num_threads(2);
        compare(
            {.library = [&] { withThreadsAsleep([&] { job.ask(ranks::runCommand); }); },
             .handWritten =
                 [&]
             {
                 for(int step = 0; step != ranks::stepsPerRun; ++step)
                     solver.advanceOnce();
             },
             .agree =
                 [&](auto const& onRanks, auto const& onThreads)
             {
                 auto const initial = job.ask(ranks::checksumCommand);
                 onRanks();
                 onThreads();
                 auto const expected = ranks::checksum(solver.flow());
                 return expected != initial && job.ask(ranks::checksumCommand) == expected;
             }});
        omp_set_num_threads(usualThreads);
    }

    benchmark::Case const onRanks{"cavity on 2 ranks, against 2 threads", 1.15, compareRanksWithThreads};
#endif
} // namespace

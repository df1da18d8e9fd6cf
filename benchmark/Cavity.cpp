// The cavity's time step. Both sides share the arithmetic of one cell, and differ in how they reach memory.

#include "Harness.hpp"
#include "cavity/Solver.hpp"
#include "mpi/Job.hpp"
#include "mpi/Problem.hpp"

#include <future>

namespace
{
    using Tag = alpaka::TagCpuOmp2Blocks;

    // Apart from the loop, where g++ would give each lane of `omp simd` its own copy of `f` in memory.
    ALPAKA_FN_INLINE void updateCell(
        cavity::Step const& step,
        std::ptrdiff_t size,
        int cell,
        cavity::Kind kind,
        float const* from,
        float* to)
    {
        cavity::Populations f;
#pragma GCC unroll 9
        for(int q = 0; q < cavity::directions; ++q)
            f[q] = from[q * size + step.grid.upstream(cell, q)];
        f = collide(
            f,
            step.rates,
            cavity::oneIf(kind, cavity::Kind::fluid),
            step.lidSpeed * cavity::oneIf(kind, cavity::Kind::lid));
#pragma GCC unroll 9
        for(int q = 0; q < cavity::directions; ++q)
            to[q * size + cell] = f[q];
    }

    void stepByHand(
        cavity::Step const& shared,
        cavity::Kind const* __restrict kinds,
        float const* __restrict from,
        float* __restrict to)
    {
#pragma omp parallel firstprivate(kinds, from, to)
        {
            auto const step = shared;
            auto const size = step.grid.size();
#pragma omp for simd schedule(simd : static) nowait
            for(int cell = step.grid.first(); cell < step.grid.last(); ++cell)
                updateCell(step, size, cell, kinds[cell], from, to);
        }
    }

    void compareSteps(benchmark::Compare const& compare, int n)
    {
        auto const step = cavity::makeStep(n, 100);
        auto const queue = alpaka::makeQueue<Tag>();
        auto const kinds = alpaka::makeBuf(queue, step.grid.kinds());
        auto even = alpaka::allocBuf<float>(alpaka::getDev(queue), alpaka::Vec{cavity::directions, step.grid.size()});
        // Not from rest, where the edge of the moving fluid holds slow, subnormal numbers.
        int count = 0;
        for(float& population : alpaka::access(even))
            population = 1e-4F * static_cast<float>(++count % 13);
        auto odd = alpaka::makeBuf(queue, even);

        compare(
            {.library =
                 [&]
             {
                 cavity::enqueueStep<Tag>(queue, step, kinds, even, odd);
                 cavity::enqueueStep<Tag>(queue, step, kinds, odd, even);
             },
             .handWritten =
                 [&]
             {
                 stepByHand(step, kinds.data(), even.data(), odd.data());
                 stepByHand(step, kinds.data(), odd.data(), even.data());
             },
             .agree = benchmark::sameOutput(even.data(), alpaka::access(even).size(), 1e-7)});
    }

    benchmark::Case const inCache{"cavity 128 x 128", 1.05, [](auto const& compare) { compareSteps(compare, 128); }};
    benchmark::Case const inMemory{
        "cavity 1024 x 1024",
        1.05,
        [](auto const& compare) { compareSteps(compare, 1024); }};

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

    //! Both sides are the library's solver. The threads are this process's, so mpirun has no say in where they run.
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
             .handWritten = [&] { solver.advance(ranks::stepsPerRun); },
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

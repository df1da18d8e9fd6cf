#pragma once

// The OpenMP loops of the baselines. Each thread runs a function of its own with a private copy of the body, which is
// inlined whole.

#include <omp.h>

#if defined(__clang__)
// Some bodies stay scalar.
#    pragma clang diagnostic ignored "-Wpass-failed"
#endif

namespace benchmark
{
    //! Calls `loop(from, to)` in each thread, with its share of the range.
    inline void inShares(long first, long last, auto const& loop)
    {
#pragma omp parallel
        {
            long const threads = omp_get_num_threads(), thread = omp_get_thread_num();
            loop(first + (last - first) * thread / threads, first + (last - first) * (thread + 1) / threads);
        }
    }

    [[gnu::noinline, gnu::flatten]] void loopOverLine(long from, long to, auto const& shared)
    {
        auto const body = shared;
#pragma omp simd
        for(long i = from; i < to; ++i)
            body(i);
    }

    [[gnu::noinline, gnu::flatten]] void loopOverSquare(long from, long to, long n, long rim, auto const& shared)
    {
        auto const body = shared;
        for(long y = from; y < to; ++y)
#pragma omp simd
            for(long x = rim; x < n - rim; ++x)
                body(y * n + x, y, x);
    }

    [[gnu::noinline, gnu::flatten]] void loopOverCube(long from, long to, long n, long rim, auto const& shared)
    {
        auto const body = shared;
        for(long z = from; z < to; ++z)
            for(long y = rim; y < n - rim; ++y)
#pragma omp simd
                for(long x = rim; x < n - rim; ++x)
                    body((z * n + y) * n + x);
    }

    //! Calls `body(i)`.
    void forLine(long first, long last, auto body)
    {
        inShares(first, last, [=](long from, long to) { loopOverLine(from, to, body); });
    }

    //! Calls `body(position, y, x)` within the rim of a square with the edge `n`.
    void forSquare(long n, long rim, auto body)
    {
        inShares(rim, n - rim, [=](long from, long to) { loopOverSquare(from, to, n, rim, body); });
    }

    //! Calls `body(position)` within the rim of a cube.
    void forCube(long n, long rim, auto body)
    {
        inShares(rim, n - rim, [=](long from, long to) { loopOverCube(from, to, n, rim, body); });
    }
} // namespace benchmark

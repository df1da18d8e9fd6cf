#include "Support.hpp"

#include <climits>

// Applies an atomic operation to `*cell`, which holds `before`, and checks both its result and what it leaves.
#define EXPECT_ATOMIC(cell, before, operation, after) \
    *(cell) = before;                                 \
    EXPECT(operation, before);                        \
    EXPECT(*(cell), after)

namespace test::atomics
{
    struct Cells
    {
        int integer;
        unsigned natural;
        long long wide;
        unsigned long long wideNatural;
        float single;
        double real;
    };

    __global__ void operations(Findings* findings, Cells* inGlobalMemory)
    {
        __shared__ Cells inSharedMemory;
        auto& cells = inGlobalMemory != nullptr ? *inGlobalMemory : inSharedMemory;
        auto* const integer = &cells.integer;
        auto* const natural = &cells.natural;
        EXPECT_ATOMIC(integer, 5, atomicAdd(integer, -7), -2);
        EXPECT_ATOMIC(natural, 0, atomicSub(natural, 1), UINT_MAX);
        EXPECT_ATOMIC(integer, 1, atomicMin(integer, -1), -1);
        EXPECT_ATOMIC(natural, 1, atomicMin(natural, UINT_MAX), 1);
        EXPECT_ATOMIC(integer, -1, atomicMax(integer, 1), 1);
        EXPECT_ATOMIC(natural, 1, atomicMax(natural, UINT_MAX), UINT_MAX);
        EXPECT_ATOMIC(natural, 2, atomicInc(natural, 3), 3);
        EXPECT_ATOMIC(natural, 3, atomicInc(natural, 3), 0);
        EXPECT_ATOMIC(natural, 9, atomicInc(natural, 3), 0);
        EXPECT_ATOMIC(natural, 3, atomicDec(natural, 3), 2);
        EXPECT_ATOMIC(natural, 0, atomicDec(natural, 3), 3);
        EXPECT_ATOMIC(natural, 9, atomicDec(natural, 3), 3);
        EXPECT_ATOMIC(natural, 0b1100, atomicAnd(natural, 0b1010), 0b1000);
        EXPECT_ATOMIC(natural, 0b1100, atomicOr(natural, 0b1010), 0b1110);
        EXPECT_ATOMIC(natural, 0b1100, atomicXor(natural, 0b1010), 0b0110);
        EXPECT_ATOMIC(integer, 4, atomicExch(integer, -4), -4);
        EXPECT_ATOMIC(integer, -4, atomicCAS(integer, -4, 8), 8);
        EXPECT_ATOMIC(integer, -4, atomicCAS(integer, 4, 8), -4);
        EXPECT_ATOMIC(&cells.wide, 1, atomicMin(&cells.wide, LLONG_MIN), LLONG_MIN);
        EXPECT_ATOMIC(&cells.wideNatural, UINT_MAX, atomicAdd(&cells.wideNatural, 1), 1ULL << 32);
        EXPECT_ATOMIC(&cells.wideNatural, 1ULL << 32, atomicCAS(&cells.wideNatural, 0, 1), 1ULL << 32);
        EXPECT_ATOMIC(&cells.single, 1.5F, atomicAdd(&cells.single, 0.25F), 1.75F);
        EXPECT_ATOMIC(&cells.real, 1.0, atomicAdd(&cells.real, 0x1p-52), 1 + 0x1p-52);
    }

    __global__ void drawTickets(unsigned* counter, unsigned* draws)
    {
        atomicAdd(&draws[atomicAdd(counter, 1U)], 1U);
    }

    __global__ void countUnderLock(int* lock, int volatile* count)
    {
        while(atomicCAS(lock, 0, 1) != 0)
            ;
        __threadfence();
        *count = *count + 1;
        __threadfence();
        atomicExch(lock, 0);
    }

    DEVICE_TEST("each atomic operation returns the old value and stores the new one", "[atomics]")
    {
        Managed<Cells> const cells;
        checkKernel(operations, 1, cells.data());
        checkKernel(operations, 1, static_cast<Cells*>(nullptr));
    }

    DEVICE_TEST("kernels in two streams draw each ticket once", "[atomics]")
    {
        constexpr unsigned blocks = 100;
        constexpr unsigned threads = 100;
        Managed<unsigned> const counter;
        Managed<unsigned> const draws(2 * blocks * threads);
        Stream const streams[2];
        for(auto const& stream : streams)
            drawTickets<<<blocks, threads, 0, stream>>>(counter.data(), draws.data());
        CHECK(draws.values() == std::vector<unsigned>(2 * blocks * threads, 1));
    }

    DEVICE_TEST("a thread that spins on a lock lets its holder go on", "[atomics]")
    {
        Managed<int> const lock;
        Managed<int> const count;
        countUnderLock<<<2, 40>>>(lock.data(), count.data());
        CHECK(count.values()[0] == 80);
    }
} // namespace test::atomics

// Warp operations and barriers.

#include "Support.hpp"

namespace test::cooperation
{
    constexpr unsigned everyLane = 0xFFFF'FFFF;

    //! Each thread offers its own index, so a result names its source.
    __global__ void shuffles(Findings* findings, int width)
    {
        int const self = threadIdx.x;
        int const inSegment = self % width;
        int const segment = self - inSegment;
        EXPECT(__shfl_sync(everyLane, self, 5, width), segment + 5 % width);
        EXPECT(__shfl_up_sync(everyLane, self, 3, width), inSegment >= 3 ? self - 3 : self);
        EXPECT(__shfl_down_sync(everyLane, self, 3, width), inSegment + 3 < width ? self + 3 : self);
        // A lane may read from an earlier segment, but not from a later one.
        EXPECT(__shfl_xor_sync(everyLane, self, 4, width), (self ^ 4) < segment + width ? self ^ 4 : self);
        EXPECT(__shfl_sync(everyLane, self + 0.5, 0, width), segment + 0.5);
    }

    //! For 40 threads, so that the second warp has eight.
    __global__ void votes(Findings* findings)
    {
        int const lane = threadIdx.x % 32;
        bool const isFull = threadIdx.x < 32;
        unsigned const lanes = isFull ? everyLane : 0xFF;
        EXPECT(__ballot_sync(lanes, lane % 2), 0xAAAA'AAAA & lanes);
        EXPECT(__all_sync(lanes, lane < 8) != 0, !isFull);
        EXPECT(__any_sync(lanes, lane == 8) != 0, isFull);
        EXPECT(__uni_sync(lanes, lane >= 8) != 0, !isFull);
        EXPECT(__match_any_sync(lanes, lane / 4), 0xFU << lane / 4 * 4);
        int allMatch = 0;
        EXPECT(__match_all_sync(lanes, lane / 8, &allMatch), isFull ? 0 : lanes);
        EXPECT(allMatch != 0, !isFull);
#if __CUDA_ARCH__ >= 800
        EXPECT(__reduce_add_sync(lanes, lane), isFull ? 496 : 28);
        EXPECT(__reduce_min_sync(lanes, 3 - lane), isFull ? -28 : -4);
        EXPECT(__reduce_or_sync(lanes, 1U << lane), lanes);
#endif
    }

    __global__ void halvesOfAWarp(Findings* findings)
    {
        if(threadIdx.x < 16)
            EXPECT(__shfl_sync(0x0000'FFFF, threadIdx.x, 15), 15);
        else
            EXPECT(__ballot_sync(0xFFFF'0000, 1), 0xFFFF'0000);

        __shared__ unsigned slots[32];
        slots[threadIdx.x] = threadIdx.x;
        __syncwarp();
        EXPECT(slots[31 - threadIdx.x], 31 - threadIdx.x);
    }

    //! For 100 threads.
    __global__ void barriers(Findings* findings)
    {
        __shared__ unsigned slots[100];
        auto const self = threadIdx.x;
        slots[self] = self;
        for(unsigned step = 1; step != 4; ++step)
        {
            __syncthreads();
            auto const neighbour = slots[(self + 33) % 100];
            __syncthreads();
            slots[self] = neighbour;
        }
        EXPECT(slots[self], (self + 99) % 100);
        EXPECT(__syncthreads_count(self % 3 == 0), 34);
        EXPECT(__syncthreads_and(self < 100) != 0, true);
        EXPECT(__syncthreads_and(self < 99) != 0, false);
        EXPECT(__syncthreads_or(self == 99) != 0, true);
        EXPECT(__syncthreads_or(self == 100) != 0, false);
    }

    __global__ void reverseEachBlock(unsigned* values)
    {
        extern __shared__ unsigned dynamicSlots[];
        auto const threads = blockDim.x * blockDim.y * blockDim.z;
        auto const self = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        auto const first = (blockIdx.y * gridDim.x + blockIdx.x) * threads;
        dynamicSlots[self] = first + self;
        __syncthreads();
        values[first + self] = dynamicSlots[threads - 1 - self];
    }

    DEVICE_TEST("shuffles stay within segments of their width", "[warps]")
    {
        checkKernel(shuffles, 64, GENERATE(2, 4, 8, 32));
    }

    DEVICE_TEST("votes count only the lanes of a partial warp", "[warps]")
    {
        checkKernel(votes, 40);
    }

    DEVICE_TEST("the halves of a warp cooperate separately", "[warps]")
    {
        checkKernel(halvesOfAWarp, 32);
    }

    DEVICE_TEST("barriers order shared memory and reduce their predicates", "[barriers]")
    {
        checkKernel(barriers, 100);
    }

    DEVICE_TEST("each block has its own dynamic shared memory", "[barriers]")
    {
        constexpr unsigned threads = 3 * 4 * 5;
        std::vector<unsigned> expected(6 * threads);
        for(unsigned index = 0; index != expected.size(); ++index)
            expected[index] = index / threads * threads + threads - 1 - index % threads;
        Managed<unsigned> const values(expected.size());
        reverseEachBlock<<<dim3(2, 3), dim3(3, 4, 5), threads * sizeof(unsigned)>>>(values.data());
        CHECK(values.values() == expected);
    }
} // namespace test::cooperation

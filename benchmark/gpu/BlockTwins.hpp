#pragma once

// Those of BlockKernels.hpp by hand, with CUB or rocPRIM. Pitches count elements.

#include "../BlockKernels.hpp"

#if defined(__HIP__)
#    include <rocprim/block/block_reduce.hpp>
#else
#    include <cub/block/block_reduce.cuh>
#endif

template<int Threads>
__global__ void __launch_bounds__(Threads) rowProductByHand(
    float* __restrict__ y,
    float const* __restrict__ a,
    std::ptrdiff_t pitch,
    float const* __restrict__ x,
    int width)
{
    float const* const row = a + blockIdx.x * pitch;
    float sum = 0;
    for(int k = static_cast<int>(threadIdx.x); k < width; k += Threads)
        sum += row[k] * x[k];
#if defined(__HIP__)
    rocprim::block_reduce<float, Threads>().reduce(sum, sum);
#else
    sum = cub::BlockReduce<float, Threads>().Sum(sum);
#endif
    if(threadIdx.x == 0)
        y[blockIdx.x] = sum;
}

template<int Threads>
__global__ void __launch_bounds__(Threads)
    bodiesByHand(float* __restrict__ pulls, float const* __restrict__ bodies, std::ptrdiff_t pitch, int n)
{
    __shared__ float others[4][Threads];
    auto const own = blockIdx.x * Threads + threadIdx.x;
    float const x = bodies[own], y = bodies[pitch + own], z = bodies[2 * pitch + own];
    float ax = 0, ay = 0, az = 0;
    for(int first = 0; first < n; first += Threads)
    {
        for(int row = 0; row != 4; ++row)
            others[row][threadIdx.x] = bodies[row * pitch + first + threadIdx.x];
        __syncthreads();
#pragma unroll 4
        for(int j = 0; j != Threads; ++j)
        {
            float const dx = others[0][j] - x, dy = others[1][j] - y, dz = others[2][j] - z;
            float const inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 1);
            float const weight = others[3][j] * inverse * inverse * inverse;
            ax += weight * dx;
            ay += weight * dy;
            az += weight * dz;
        }
        __syncthreads();
    }
    pulls[own] = ax;
    pulls[pitch + own] = ay;
    pulls[2 * pitch + own] = az;
}

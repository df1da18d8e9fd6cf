#pragma once

// Copy, scale, add and triad, by hand and for `forEach`. The benchmark times them; test/codegen reads their code.

#include <alpaka/alpaka.hpp>

template<int Inputs, bool Scaled>
__global__ void streamByHand(
    float* __restrict__ a,
    float const* __restrict__ b,
    float const* __restrict__ c,
    float s,
    int n)
{
    int const i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if(i < n)
        a[i] = (Inputs == 2 ? c[i] : 0.F) + (Scaled ? s * b[i] : b[i]);
}

template<int Inputs, bool Scaled>
struct LibraryStream
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto a, auto b, auto c, float s) const
    {
        a[i] = (Inputs == 2 ? c[i] : 0.F) + (Scaled ? s * b[i] : b[i]);
    }
};

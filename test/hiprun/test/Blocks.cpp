#include "Support.hpp"

#include <array>

using namespace test;

namespace
{
    __global__ void storePlace(unsigned* out)
    {
        auto const block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        auto const thread = ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        out[thread] += thread + gridDim.z;
    }

    __global__ void __launch_bounds__(64) atMost64Threads()
    {
    }
} // namespace

TEST_CASE("each thread of a grid runs once", "[blocks]")
{
    constexpr unsigned count = 2 * 3 * 4 * 5 * 6 * 7;
    auto* const out = managed<unsigned>(count);
    storePlace<<<dim3(2, 3, 4), dim3(5, 6, 7)>>>(out);
    REQUIRE_SUCCESS(hipDeviceSynchronize());
    for(unsigned i = 0; i != count; ++i)
        REQUIRE(out[i] == i + 4);
}

TEST_CASE("a launch beyond the limits fails", "[blocks]")
{
    auto const statusOf = [](dim3 blocks, dim3 threads, std::size_t sharedBytes)
    {
        atMost64Threads<<<blocks, threads, sharedBytes>>>();
        return hipGetLastError();
    };
    CHECK(statusOf(1, 64, 65536) == hipSuccess);
    CHECK(statusOf(1, 64, 65537) == hipErrorInvalidValue);
    CHECK(statusOf(1, 65, 0) == hipErrorLaunchFailure);
    CHECK(statusOf(1, dim3(32, 33), 0) == hipErrorInvalidConfiguration);
    CHECK(statusOf(0, 1, 0) == hipErrorInvalidConfiguration);
    CHECK(statusOf(1 << 26, 64, 0) == hipErrorInvalidConfiguration);
}

TEST_CASE("shared memory is fresh in each block, and barriers order it", "[blocks]")
{
    auto* const out = managed<std::array<int, 4>>(768);
    inEachThread(
        3,
        256,
        [=] __device__(int i)
        {
            __shared__ int fixed[256];
            extern __shared__ int dynamic[];
            out[i][0] = dynamic[255 - threadIdx.x];
            fixed[threadIdx.x] = i;
            dynamic[255 - threadIdx.x] = -i;
            __syncthreads();
            out[i][1] = fixed[255 - threadIdx.x];
            out[i][2] = dynamic[threadIdx.x];
            out[i][3] = __syncthreads_count(threadIdx.x % 3 == 0);
        });
    for(int i = 0; i != 768; ++i)
        REQUIRE(out[i] == std::array{static_cast<int>(0xCDCDCDCD), i ^ 255, -(i ^ 255), 86});
}

TEST_CASE("atomics count every thread", "[blocks]")
{
    auto* const counts = managed<unsigned>(4);
    auto* const sum = managed<double>();
    inEachThread(
        3,
        256,
        [=] __device__(int i)
        {
            atomicAdd(counts, i);
            atomicMax(counts + 1, i);
            atomicInc(counts + 2, 99);
            atomicDec(counts + 3, 99);
            atomicAdd(sum, 0.5);
        });
    CHECK(download(counts, 4) == std::vector<unsigned>{767 * 384, 767, 68, 32});
    CHECK(*sum == 384);
}

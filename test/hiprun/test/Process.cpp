// Cases that need a process of their own, because they end it or depend on a setting. CMakeLists.txt has the outcomes.

#undef NDEBUG // For the assertion that fails.

#include "Support.hpp"

#include <cassert>
#include <chrono>
#include <thread>

using namespace test;

#define PROCESS_TEST(name) TEST_CASE(name, "[.]")

namespace
{
    void writeInKernel(int* first, int blocks = 1, int threads = 1)
    {
        inEachThread(blocks, threads, [=] __device__(int i) { first[i] = 1; });
    }

    auto eventOfDestroyedStream() -> hipEvent_t
    {
        auto* const stream = newStream();
        auto* const event = recordOn(stream);
        REQUIRE_SUCCESS(hipStreamSynchronize(stream));
        REQUIRE_SUCCESS(hipStreamDestroy(stream));
        return event;
    }
} // namespace

__constant__ int constantNumber;

PROCESS_TEST("pageable_memory")
{
    int number = 0;
    writeInKernel(&number);
}

PROCESS_TEST("freed_memory")
{
    auto* const number = onDevice<int>();
    REQUIRE_SUCCESS(hipFree(number));
    writeInKernel(number);
}

PROCESS_TEST("beyond_allocation")
{
    writeInKernel(onDevice<int>(64), 2, 40);
}

PROCESS_TEST("beyond_shared")
{
    inEachThread(
        1,
        9,
        [] __device__(int i)
        {
            extern __shared__ int dynamic[];
            dynamic[32 * i] = i;
        });
}

PROCESS_TEST("misaligned")
{
    writeInKernel(reinterpret_cast<int*>(onDevice<char>(8) + 2));
}

PROCESS_TEST("write_to_constant")
{
    void* address = nullptr;
    REQUIRE_SUCCESS(hipGetSymbolAddress(&address, constantNumber));
    writeInKernel(static_cast<int*>(address));
}

PROCESS_TEST("other_device")
{
    auto* const number = onDevice<int>();
    REQUIRE_SUCCESS(hipDeviceEnablePeerAccess(1, 0)); // The wrong direction.
    OnSecondDevice const second;
    writeInKernel(number);
}

PROCESS_TEST("pool_of_peer")
{
    void* number = nullptr;
    REQUIRE_SUCCESS(hipMallocAsync(&number, sizeof(int), nullptr));
    OnSecondDevice const second;
    REQUIRE_SUCCESS(hipDeviceEnablePeerAccess(0, 0));
    writeInKernel(static_cast<int*>(number));
}

PROCESS_TEST("float_atomic_on_host")
{
    inEachThread(
        1,
        1,
        [sum = managed<double>()] __device__(int)
        {
            static_cast<void>(sum);
#if defined(__gfx90a__)
            __builtin_amdgcn_flat_atomic_fadd_f64(sum, 1.0);
#endif
        });
}

PROCESS_TEST("failed_assertion")
{
    inEachThread(1, 4, [] __device__(int i) { assert(i != 2); });
}

PROCESS_TEST("different_barriers")
{
    inEachThread(
        1,
        2,
        [out = managed<int>(2)] __device__(int i)
        {
            // The arms differ before and behind their barriers, or the optimiser would merge those.
            if(i == 0)
            {
                out[0] = 1;
                __syncthreads();
                atomicAdd(out, 1);
            }
            else
            {
                __syncthreads();
                out[1] = 2;
            }
        });
}

PROCESS_TEST("spin_lock")
{
    inEachThread(
        1,
        2,
        [lock = managed<int>()] __device__(int)
        {
            while(atomicCAS(lock, 0, 1) != 0)
                continue;
            atomicExch(lock, 0);
        });
}

PROCESS_TEST("unknown_intrinsic")
{
    inEachThread(1, 1, [out = managed<unsigned>()] __device__(int) { *out = __builtin_amdgcn_s_getreg(0); });
}

PROCESS_TEST("assembly")
{
    inEachThread(1, 1, [] __device__(int) { asm volatile("s_nop 0"); });
}

PROCESS_TEST("destroyed_event")
{
    auto* const event = recordOn(nullptr);
    REQUIRE_SUCCESS(hipEventDestroy(event));
    static_cast<void>(hipEventQuery(event));
}

PROCESS_TEST("copy_after_free")
{
    auto* const block = onDevice<char>(2);
    auto* const stream = newStream();
    auto held = hold(stream);
    REQUIRE_SUCCESS(hipMemcpyAsync(block, block + 1, 1, hipMemcpyDefault, stream));
    REQUIRE_SUCCESS(hipFreeAsync(block, nullptr));
    REQUIRE_SUCCESS(hipStreamSynchronize(nullptr));
    held.reset();
    static_cast<void>(hipStreamSynchronize(stream));
}

PROCESS_TEST("wrong_peer")
{
    static_cast<void>(hipMemcpyPeerAsync(onDevice<char>(), 1, onDevice<char>(), 0, 1));
}

PROCESS_TEST("branching_capture")
{
    static_cast<void>(hipStreamWaitEvent(newStream(), recordOn(capturingStream()), 0));
}

PROCESS_TEST("callback_in_capture")
{
    hold(capturingStream());
}

PROCESS_TEST("graph_in_capture")
{
    static_cast<void>(hipGraphLaunch(instantiate(capturingStream()), capturingStream()));
}

PROCESS_TEST("overlapping_launches")
{
    auto const launchOften = [stream = newStream(), graph = instantiate(capturingStream())]
    {
        for(int launch = 0; launch != 100'000; ++launch)
            static_cast<void>(hipGraphLaunch(graph, stream));
    };
    std::jthread const other(launchOften);
    launchOften();
}

PROCESS_TEST("memset_2d_on_host")
{
    void* pinned = nullptr;
    REQUIRE_SUCCESS(hipHostMalloc(&pinned, 8));
    static_cast<void>(hipMemset2DAsync(pinned, 4, 0, 2, 2));
}

PROCESS_TEST("query_without_stream")
{
    static_cast<void>(hipEventQuery(eventOfDestroyedStream()));
}

PROCESS_TEST("wait_without_stream")
{
    static_cast<void>(hipEventSynchronize(eventOfDestroyedStream()));
}

PROCESS_TEST("print")
{
    inEachThread(1, 2, [] __device__(int i) { printf("[%d %s %.1f%%]", i, "of", 2.5); });
}

PROCESS_TEST("describe")
{
    int count = 0;
    REQUIRE_SUCCESS(hipGetDeviceCount(&count));
    auto* const width = managed<int>();
    inEachThread(1, 1, [=] __device__(int) { *width = warpSize; });
    auto const device = properties();
    std::printf("%d of %s, with waves of %d and %d\n", count, device.gcnArchName, device.warpSize, *width);
}

PROCESS_TEST("no_device")
{
    int count = -1;
    CHECK(hipGetDeviceCount(&count) == hipErrorNoDevice);
    CHECK(count == 0);
}

PROCESS_TEST("lag")
{
    auto const start = std::chrono::steady_clock::now();
    writeInKernel(onDevice<int>());
    CHECK(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(50));
}

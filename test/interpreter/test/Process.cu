// Cases that need a process to themselves, to end it or to run under a setting. CMakeLists.txt has the status and the
// output that each must give.

#include "Support.hpp"

#include <chrono>
#include <future>

// What nvcc's generated code calls for each device variable.
// NOLINTNEXTLINE(clang-diagnostic-reserved-*)
extern "C" void __cudaRegisterVar(void**, char*, char*, char const*, int, std::size_t, int, int);

namespace test::process
{
    __global__ void useUnknownInstruction(int* value)
    {
        asm volatile("sad.s32 %0, %0, 1, 2;" : "+r"(*value));
    }

    __global__ void useUnknownModifier(int* value)
    {
        asm volatile("prmt.b32.rc8 %0, %0, 1, 2;" : "+r"(*value));
    }

    __global__ void usePartialBarrier(int* /*value*/)
    {
        asm volatile("bar.sync 1, 32;");
    }

    __global__ void printThread()
    {
        printf("[%u %s %.1f %lld%%]", threadIdx.x, "of", 2.5, -(1LL << 40));
    }

    __global__ void noteMultiProcessor(unsigned* numbers)
    {
        unsigned own = 0;
        unsigned count = 0;
        asm volatile("mov.u32 %0, %%smid; mov.u32 %1, %%nsmid;" : "=r"(own), "=r"(count));
        numbers[blockIdx.y * gridDim.x + blockIdx.x] = 10 * count + own;
    }

    void runToRefusal(void (*kernel)(int*))
    {
        Managed<int> const value;
        kernel<<<1, 1>>>(value.data());
        FAIL("the kernel gave " << value.values()[0]);
    }

    DEVICE_TEST("unknown_instruction", "[.]")
    {
        runToRefusal(useUnknownInstruction);
    }

    DEVICE_TEST("unknown_modifier", "[.]")
    {
        runToRefusal(useUnknownModifier);
    }

    DEVICE_TEST("partial_barrier", "[.]")
    {
        runToRefusal(usePartialBarrier);
    }

    DEVICE_TEST("unknown_call", "[.]")
    {
        FAIL(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    }

    DEVICE_TEST("unknown_attribute", "[.]")
    {
        FAIL(cudaFuncSetAttribute(printThread, cudaFuncAttributeRequiredClusterWidth, 2));
    }

    DEVICE_TEST("destroyed_event", "[.]")
    {
        cudaEvent_t const stale = Event();
        FAIL(cudaEventQuery(stale));
    }

    DEVICE_TEST("wrong_direction", "[.]")
    {
        int onHost = 0;
        void* onDevice = nullptr;
        REQUIRE_SUCCESS(cudaMalloc(&onDevice, sizeof(int)));
        FAIL(cudaMemcpy(&onHost, onDevice, sizeof(int), cudaMemcpyHostToDevice));
    }

    DEVICE_TEST("ambiguous_variable", "[.]")
    {
        static char shadow = 0;
        for(auto const* const name : {"first", "second"})
            __cudaRegisterVar(nullptr, &shadow, nullptr, name, 0, 1, 0, 0);
        void* address = nullptr;
        FAIL(cudaGetSymbolAddress(&address, shadow));
    }

    DEVICE_TEST("print", "[.]")
    {
        printThread<<<1, 2>>>();
        REQUIRE_SUCCESS(cudaDeviceSynchronize());
    }

    DEVICE_TEST("two_devices", "[.]")
    {
        cudaDeviceProp device{};
        REQUIRE_SUCCESS(cudaGetDeviceProperties(&device, 1));
        CHECK(device.name == std::string("PTX interpreter"));
        CHECK(device.multiProcessorCount == 7);
        CHECK(cudaSetDevice(2) == cudaErrorInvalidDevice);

        Stream const ofFirstDevice;
        REQUIRE_SUCCESS(cudaSetDevice(1));
        printThread<<<1, 1, 0, ofFirstDevice>>>();
        CHECK(cudaGetLastError() == cudaErrorInvalidResourceHandle);
    }

    DEVICE_TEST("multiprocessors", "[.]")
    {
        Managed<unsigned> const numbers(4);
        noteMultiProcessor<<<dim3(2, 2), 1>>>(numbers.data());
        CHECK(numbers.values() == std::vector<unsigned>{30, 31, 32, 30});
    }

    DEVICE_TEST("stream_on_unused_device", "[.]")
    {
        REQUIRE_SUCCESS(cudaSetDevice(1));
        Stream const stream;
        FAIL(onAnotherThread([&] { return cudaStreamSynchronize(stream); }));
    }

    DEVICE_TEST("event_on_unused_device", "[.]")
    {
        REQUIRE_SUCCESS(cudaSetDevice(1));
        Event const event;
        FAIL(onAnotherThread([&] { return cudaEventQuery(event); }));
    }

    DEVICE_TEST("stream_on_used_device", "[.]")
    {
        REQUIRE_SUCCESS(cudaFree(nullptr));
        REQUIRE_SUCCESS(cudaSetDevice(1));
        Stream const stream;
        CHECK(onAnotherThread([&] { return cudaStreamSynchronize(stream); }) == cudaSuccess);
    }

    DEVICE_TEST("overlapping_graph_calls", "[.]")
    {
        Stream const stream;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        Graph const graph(stream);
        auto other = std::async(std::launch::async, [&] { return graph.run(); });
        FAIL(graph.run() << other.get());
    }

    DEVICE_TEST("wrong_peer", "[.]")
    {
        char* memory = nullptr;
        REQUIRE_SUCCESS(cudaMalloc(&memory, 2));
        FAIL(cudaMemcpyPeerAsync(memory, 0, memory + 1, 1, 1));
    }

    DEVICE_TEST("lag", "[.]")
    {
        Event const event;
        auto const start = std::chrono::steady_clock::now();
        REQUIRE_SUCCESS(cudaEventRecord(event));
        REQUIRE_SUCCESS(cudaEventSynchronize(event));
        CHECK(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(50));
    }

    DEVICE_TEST("serial_callbacks", "[.]")
    {
        static std::atomic<int> running{0};
        static std::atomic<bool> overlapped{false};
        static auto const linger = [](void*)
        {
            if(++running > 1)
                overlapped = true;
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            --running;
        };
        auto const lingerAsCallback = [](cudaStream_t, cudaError_t, void*) { linger(nullptr); };
        Stream const streams[2];
        REQUIRE_SUCCESS(cudaLaunchHostFunc(streams[0], linger, nullptr));
        REQUIRE_SUCCESS(cudaStreamAddCallback(streams[1], lingerAsCallback, nullptr, 0));
        REQUIRE_SUCCESS(cudaDeviceSynchronize());
        CHECK(!overlapped);
    }
} // namespace test::process

#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#    include <catch2/catch_all.hpp>
#else
#    include <catch2/catch.hpp>
#endif

#include <hip/hip_runtime.h>

#include <algorithm>
#include <future>
#include <memory>
#include <type_traits>
#include <vector>

#define REQUIRE_SUCCESS(...) REQUIRE((__VA_ARGS__) == hipSuccess)

namespace test
{
    using U64 = unsigned long long;

    //! Zeroed. Like the other resources here, it lasts until the program ends.
    template<typename T>
    auto managed(std::size_t count = 1) -> T*
    {
        T* memory = nullptr;
        REQUIRE_SUCCESS(hipMallocManaged(&memory, count * sizeof(T)));
        std::fill_n(memory, count, T{});
        return memory;
    }

    template<typename T>
    auto onDevice(std::size_t count = 1) -> T*
    {
        T* memory = nullptr;
        REQUIRE_SUCCESS(hipMalloc(&memory, count * sizeof(T)));
        return memory;
    }

    template<typename T>
    auto download(T const* first, std::size_t count = 1) -> std::vector<T>
    {
        std::vector<T> values(count);
        REQUIRE_SUCCESS(hipMemcpy(values.data(), first, count * sizeof(T), hipMemcpyDefault));
        return values;
    }

    inline auto newStream(unsigned flags = hipStreamNonBlocking) -> hipStream_t
    {
        hipStream_t stream{};
        REQUIRE_SUCCESS(hipStreamCreateWithFlags(&stream, flags));
        return stream;
    }

    inline auto capturingStream() -> hipStream_t
    {
        auto* const stream = newStream();
        REQUIRE_SUCCESS(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
        return stream;
    }

    //! Ends the stream's capture.
    inline auto instantiate(hipStream_t stream) -> hipGraphExec_t
    {
        hipGraph_t graph{};
        hipGraphExec_t executable{};
        REQUIRE_SUCCESS(hipStreamEndCapture(stream, &graph));
        REQUIRE_SUCCESS(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
        REQUIRE_SUCCESS(hipGraphDestroy(graph));
        return executable;
    }

    inline auto recordOn(hipStream_t stream) -> hipEvent_t
    {
        hipEvent_t event{};
        REQUIRE_SUCCESS(hipEventCreate(&event));
        REQUIRE_SUCCESS(hipEventRecord(event, stream));
        return event;
    }

    //! The stream stands still until the result is destroyed.
    inline auto hold(hipStream_t stream) -> std::unique_ptr<std::promise<void>>
    {
        auto release = std::make_unique<std::promise<void>>();
        auto const wait = [](hipStream_t, hipError_t, void* released)
        { std::unique_ptr<std::future<void>>(static_cast<std::future<void>*>(released))->wait(); };
        REQUIRE_SUCCESS(hipStreamAddCallback(stream, wait, new std::future<void>(release->get_future()), 0));
        return release;
    }

    //! Makes device 1 the current one while it lives.
    struct OnSecondDevice
    {
        OnSecondDevice()
        {
            REQUIRE_SUCCESS(hipSetDevice(1));
        }

        ~OnSecondDevice()
        {
            CHECK(hipSetDevice(0) == hipSuccess);
        }
    };

    template<typename TBody>
    __global__ void callWithIndex(TBody body)
    {
        body(static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));
    }

    //! Runs `body(i)` in each thread, with 1 KiB of dynamic shared memory, and waits.
    template<typename TBody>
    void inEachThread(int blocks, int threads, TBody body)
    {
        callWithIndex<<<blocks, threads, 1024>>>(body);
        REQUIRE_SUCCESS(hipGetLastError());
        REQUIRE_SUCCESS(hipDeviceSynchronize());
    }

    //! Enqueues a kernel that appends a decimal digit to `*number`.
    inline void appendDigit(hipStream_t stream, int* number, int digit)
    {
        callWithIndex<<<1, 1, 0, stream>>>([=] __device__(int) { *number = *number * 10 + digit; });
        REQUIRE_SUCCESS(hipGetLastError());
    }

    inline auto properties() -> hipDeviceProp_t
    {
        hipDeviceProp_t device{};
        REQUIRE_SUCCESS(hipGetDeviceProperties(&device, 0));
        return device;
    }
} // namespace test

#include "Support.hpp"

#include <chrono>

namespace test::streams
{
    //! The status of a stream's work, after it has had the time to finish.
    auto statusAfterAWhile(cudaStream_t stream) -> cudaError_t
    {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        return cudaStreamQuery(stream);
    }

    DEVICE_TEST("an event holds back the stream that waits for it", "[streams]")
    {
        Stream const first;
        Stream const second;
        Event const event;
        Managed<char> const flag;
        CHECK(cudaEventQuery(event) == cudaSuccess);
        {
            Gate const gate(first);
            REQUIRE_SUCCESS(cudaEventRecord(event, first));
            REQUIRE_SUCCESS(cudaStreamWaitEvent(second, event));
            REQUIRE_SUCCESS(cudaMemsetAsync(flag.data(), 1, 1, second));
            CHECK(statusAfterAWhile(second) == cudaErrorNotReady);
            CHECK(cudaEventQuery(event) == cudaErrorNotReady);
        }
        CHECK(cudaEventSynchronize(event) == cudaSuccess);
        CHECK(flag.values()[0] == 1);
    }

    DEVICE_TEST("the legacy stream takes turns with blocking streams only", "[streams]")
    {
        Stream const blocking(cudaStreamDefault);
        Stream const independent;
        Event const event;
        SECTION("it waits for them")
        {
            Gate const gate(blocking);
            REQUIRE_SUCCESS(cudaEventRecord(event, cudaStreamLegacy));
            CHECK(statusAfterAWhile(cudaStreamLegacy) == cudaErrorNotReady);
            CHECK(cudaEventQuery(event) == cudaErrorNotReady);
        }
        SECTION("they wait for it")
        {
            Gate const gate(nullptr);
            REQUIRE_SUCCESS(cudaEventRecord(event, independent));
            CHECK(cudaEventSynchronize(event) == cudaSuccess);
            REQUIRE_SUCCESS(cudaEventRecord(event, blocking));
            CHECK(statusAfterAWhile(blocking) == cudaErrorNotReady);
        }
    }

    DEVICE_TEST("each host thread has its own per-thread stream", "[streams]")
    {
        Gate const gate(cudaStreamPerThread);
        CHECK(cudaStreamQuery(cudaStreamPerThread) == cudaErrorNotReady);
        CHECK(onAnotherThread([] { return cudaStreamQuery(cudaStreamPerThread); }) == cudaSuccess);
    }

    DEVICE_TEST("a stream reports its flags", "[streams]")
    {
        auto const created = GENERATE(as<unsigned>{}, cudaStreamDefault, cudaStreamNonBlocking);
        unsigned flags = 99;
        REQUIRE_SUCCESS(cudaStreamGetFlags(Stream(created), &flags));
        CHECK(flags == created);
    }

    DEVICE_TEST("host functions and callbacks run in the order of their stream", "[streams]")
    {
        Stream const stream;
        int digits = 0;
        auto const appendOne = [](void* number) { *static_cast<int*>(number) = *static_cast<int*>(number) * 10 + 1; };
        auto const appendTwo = [](cudaStream_t, cudaError_t status, void* number)
        { *static_cast<int*>(number) = *static_cast<int*>(number) * 10 + (status == cudaSuccess ? 2 : 9); };
        REQUIRE_SUCCESS(cudaLaunchHostFunc(stream, appendOne, &digits));
        REQUIRE_SUCCESS(cudaStreamAddCallback(stream, appendTwo, &digits, 0));
        REQUIRE_SUCCESS(cudaLaunchHostFunc(stream, appendOne, &digits));
        REQUIRE_SUCCESS(cudaStreamSynchronize(stream));
        CHECK(digits == 121);
    }
} // namespace test::streams

#include "Support.hpp"

#include <chrono>

namespace test::capture
{
    __global__ void appendDigit(int* number, int digit)
    {
        *number = *number * 10 + digit;
    }

    auto statusOf(cudaStream_t stream) -> cudaStreamCaptureStatus
    {
        auto status = cudaStreamCaptureStatusNone;
        REQUIRE_SUCCESS(cudaStreamIsCapturing(stream, &status));
        return status;
    }

    auto endAndDiscard(cudaStream_t stream) -> cudaError_t
    {
        cudaGraph_t graph = nullptr;
        auto const status = cudaStreamEndCapture(stream, &graph);
        return graph != nullptr ? cudaGraphDestroy(graph) : status;
    }

    auto allocateAndFree() -> cudaError_t
    {
        void* memory = nullptr;
        auto const status = cudaMalloc(&memory, 1);
        return status == cudaSuccess ? cudaFree(memory) : status;
    }

    auto allocateAndFreeIn(cudaStreamCaptureMode mode) -> cudaError_t
    {
        cudaThreadExchangeStreamCaptureMode(&mode);
        auto const status = allocateAndFree();
        cudaThreadExchangeStreamCaptureMode(&mode);
        return status;
    }

    DEVICE_TEST("captured work runs once for each launch of its graph", "[capture]")
    {
        Stream const stream;
        Event const event;
        Managed<int> const number;
        int hostCalls = 0;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        CHECK(statusOf(stream) == cudaStreamCaptureStatusActive);
        appendDigit<<<1, 1, 0, stream>>>(number.data(), 1);
        REQUIRE_SUCCESS(cudaEventRecord(event, stream));
        appendDigit<<<1, 1, 0, stream>>>(number.data(), 2);
        REQUIRE_SUCCESS(cudaLaunchHostFunc(stream, [](void* calls) { ++*static_cast<int*>(calls); }, &hostCalls));
        cudaGraph_t graph = nullptr;
        REQUIRE_SUCCESS(cudaStreamEndCapture(stream, &graph));
        CHECK(statusOf(stream) == cudaStreamCaptureStatusNone);
        CHECK(number.values()[0] == 0);

        std::size_t nodes = 0;
        REQUIRE_SUCCESS(cudaGraphGetNodes(graph, nullptr, &nodes));
        CHECK(nodes == 3);
        cudaGraphExec_t executable = nullptr;
        REQUIRE_SUCCESS(cudaGraphInstantiate(&executable, graph, 0));
        REQUIRE_SUCCESS(cudaGraphDestroy(graph));
        Stream const other;
        REQUIRE_SUCCESS(cudaGraphLaunch(executable, stream));
        REQUIRE_SUCCESS(cudaGraphLaunch(executable, other));
        REQUIRE_SUCCESS(cudaGraphExecDestroy(executable));
        CHECK(number.values()[0] == 1212);
        CHECK(hostCalls == 2);
    }

    DEVICE_TEST("waiting for captured work invalidates the capture", "[capture]")
    {
        Stream const stream;
        Event const event;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        REQUIRE_SUCCESS(cudaEventRecord(event, stream));
        SECTION("synchronising the stream")
        {
            CHECK(cudaStreamSynchronize(stream) == cudaErrorStreamCaptureUnsupported);
        }
        SECTION("querying the stream")
        {
            CHECK(cudaStreamQuery(stream) == cudaErrorStreamCaptureUnsupported);
        }
        SECTION("synchronising the device")
        {
            CHECK(cudaDeviceSynchronize() == cudaErrorStreamCaptureUnsupported);
        }
        SECTION("synchronising the event")
        {
            CHECK(cudaEventSynchronize(event) == cudaErrorCapturedEvent);
        }
        SECTION("querying the event")
        {
            CHECK(cudaEventQuery(event) == cudaErrorCapturedEvent);
        }
        SECTION("adding a callback")
        {
            auto const callback = [](cudaStream_t, cudaError_t, void*) {};
            CHECK(cudaStreamAddCallback(stream, callback, nullptr, 0) == cudaErrorStreamCaptureUnsupported);
        }
        CHECK(statusOf(stream) == cudaStreamCaptureStatusInvalidated);
        CHECK(endAndDiscard(stream) == cudaErrorStreamCaptureInvalidated);
        CHECK(cudaStreamSynchronize(stream) == cudaSuccess);
    }

    DEVICE_TEST("the modes of the capture and of the thread decide about unsafe calls", "[capture]")
    {
        constexpr auto global = cudaStreamCaptureModeGlobal;
        constexpr auto local = cudaStreamCaptureModeThreadLocal;
        constexpr auto relaxed = cudaStreamCaptureModeRelaxed;
        auto const ofCapture = GENERATE_COPY(global, local, relaxed);
        auto const ofThread = GENERATE_COPY(global, local, relaxed);
        bool const onSameThread = GENERATE(true, false);
        CAPTURE(ofCapture, ofThread, onSameThread);
        bool const isRefused
            = onSameThread ? ofCapture != relaxed && ofThread != relaxed : ofCapture == global && ofThread == global;

        Stream const stream;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, ofCapture));
        auto const unsafeCall = [=] { return allocateAndFreeIn(ofThread); };
        auto const status = onSameThread ? unsafeCall() : onAnotherThread(unsafeCall);
        CHECK(status == (isRefused ? cudaErrorStreamCaptureUnsupported : cudaSuccess));
        CHECK(endAndDiscard(stream) == (isRefused ? cudaErrorStreamCaptureInvalidated : cudaSuccess));
    }

    DEVICE_TEST("the legacy stream is unusable while a blocking stream captures", "[capture]")
    {
        Stream const stream(cudaStreamDefault);
        Managed<int> const number;
        CHECK(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeRelaxed) != cudaSuccess);
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        auto status = cudaStreamCaptureStatusNone;
        CHECK(cudaStreamIsCapturing(cudaStreamLegacy, &status) == cudaErrorStreamCaptureImplicit);
        CHECK(statusOf(stream) == cudaStreamCaptureStatusActive);
        CHECK(cudaMemsetAsync(number.data(), 0, 1, cudaStreamLegacy) == cudaErrorStreamCaptureImplicit);
        CHECK(endAndDiscard(stream) == cudaErrorStreamCaptureInvalidated);
    }

    DEVICE_TEST("only a relaxed capture may end on another thread", "[capture]")
    {
        auto const mode = GENERATE(cudaStreamCaptureModeRelaxed, cudaStreamCaptureModeThreadLocal);
        Stream const stream;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, mode));
        auto const status = onAnotherThread([&] { return endAndDiscard(stream); });
        CHECK(status == (mode == cudaStreamCaptureModeRelaxed ? cudaSuccess : cudaErrorStreamCaptureWrongThread));
        endAndDiscard(stream);
    }

    DEVICE_TEST("events fork a capture to another stream, and join it again", "[capture]")
    {
        Stream const origin;
        Stream const side;
        Managed<int> const number;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
        appendDigit<<<1, 1, 0, origin>>>(number.data(), 1);
        order(origin, side);
        CHECK(statusOf(side) == cudaStreamCaptureStatusActive);
        appendDigit<<<1, 1, 0, side>>>(number.data(), 2);
        SECTION("joined")
        {
            order(side, origin);
            appendDigit<<<1, 1, 0, origin>>>(number.data(), 3);
            REQUIRE_SUCCESS(Graph(origin).run());
            CHECK(number.values()[0] == 123);
        }
        SECTION("not joined")
        {
            CHECK(endAndDiscard(origin) == cudaErrorStreamCaptureUnjoined);
        }
        SECTION("ended on the other stream")
        {
            CHECK(endAndDiscard(side) == cudaErrorStreamCaptureUnmatched);
            CHECK(endAndDiscard(origin) != cudaSuccess);
        }
        CHECK(statusOf(origin) == cudaStreamCaptureStatusNone);
        CHECK(statusOf(side) == cudaStreamCaptureStatusNone);
    }

    DEVICE_TEST("a capture cannot wait for work outside it", "[capture]")
    {
        Stream const stream;
        Stream const other;
        Event const event;
        Managed<int> const number;
        bool const otherCaptures = GENERATE(false, true);
        if(otherCaptures)
            REQUIRE_SUCCESS(cudaStreamBeginCapture(other, cudaStreamCaptureModeRelaxed));
        appendDigit<<<1, 1, 0, other>>>(number.data(), 1);
        REQUIRE_SUCCESS(cudaEventRecord(event, other));
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        CHECK(
            cudaStreamWaitEvent(stream, event)
            == (otherCaptures ? cudaErrorStreamCaptureMerge : cudaErrorStreamCaptureIsolation));
        CHECK(endAndDiscard(stream) == cudaErrorStreamCaptureInvalidated);
        if(otherCaptures)
            endAndDiscard(other);
    }

    DEVICE_TEST("a graph allocates, copies pageable memory and frees each time that it runs", "[capture]")
    {
        Stream const stream;
        int in = 1;
        int out = 0;
        int* block = nullptr;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        REQUIRE_SUCCESS(cudaMallocAsync(&block, sizeof(int), stream));
        REQUIRE_SUCCESS(cudaMemcpyAsync(block, &in, sizeof in, cudaMemcpyHostToDevice, stream));
        appendDigit<<<1, 1, 0, stream>>>(block, 7);
        REQUIRE_SUCCESS(cudaMemcpyAsync(&out, block, sizeof out, cudaMemcpyDeviceToHost, stream));
        REQUIRE_SUCCESS(cudaFreeAsync(block, stream));
        Graph const graph(stream);
        CHECK(out == 0);
        for(in = 2; in != 4; ++in)
        {
            REQUIRE_SUCCESS(graph.run());
            CHECK(out == 10 * in + 7);
        }
    }

    DEVICE_TEST("what a graph does not free must be freed before it runs again", "[capture]")
    {
        bool const freesOnLaunch = GENERATE(false, true);
        Stream const stream;
        int* block = nullptr;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        REQUIRE_SUCCESS(cudaMallocAsync(&block, sizeof(int), stream));
        REQUIRE_SUCCESS(cudaMemsetAsync(block, 1, sizeof(int), stream));
        {
            Graph const graph(stream, freesOnLaunch ? cudaGraphInstantiateFlagAutoFreeOnLaunch : 0);
            REQUIRE_SUCCESS(graph.run());
            CHECK(graph.run() == (freesOnLaunch ? cudaSuccess : cudaErrorInvalidValue));
            REQUIRE_SUCCESS(cudaFreeAsync(block, stream));
            REQUIRE_SUCCESS(graph.run());
        }
        int value = 0;
        REQUIRE_SUCCESS(cudaMemcpy(&value, block, sizeof value, cudaMemcpyDeviceToHost));
        CHECK(value == 0x01010101);
        REQUIRE_SUCCESS(cudaFree(block));
    }

    DEVICE_TEST("a capture frees only the memory of graphs", "[capture]")
    {
        Stream const stream;
        void* block = nullptr;
        REQUIRE_SUCCESS(cudaMallocAsync(&block, 1, stream));
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        CHECK(cudaFreeAsync(block, stream) == cudaErrorInvalidValue);
        endAndDiscard(stream);
        REQUIRE_SUCCESS(cudaFreeAsync(block, stream));
    }

    DEVICE_TEST("the time between events needs both to be timed, recorded and complete", "[capture]")
    {
        Stream const stream;
        Event const start(cudaEventDefault);
        Event const end(cudaEventDefault);
        Event const untimed;
        float milliseconds = 0;
        REQUIRE_SUCCESS(cudaEventRecord(start, stream));
        REQUIRE_SUCCESS(cudaEventRecord(untimed, stream));
        REQUIRE_SUCCESS(cudaStreamSynchronize(stream));
        CHECK(cudaEventElapsedTime(&milliseconds, start, untimed) == cudaErrorInvalidResourceHandle);
        CHECK(cudaEventElapsedTime(&milliseconds, start, end) == cudaErrorInvalidResourceHandle);
        {
            Gate const gate(stream);
            REQUIRE_SUCCESS(cudaEventRecord(end, stream));
            CHECK(cudaEventElapsedTime(&milliseconds, start, end) == cudaErrorNotReady);
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        REQUIRE_SUCCESS(cudaEventElapsedTime(&milliseconds, start, end));
        CHECK(milliseconds > 19.0F);
        CHECK(milliseconds < 19'000.0F);
    }

    // A GPU may run these nodes in any order.
    DEVICE_TEST("independent nodes run against the order of their capture", "[.][faults]")
    {
        Stream const origin;
        Stream const side;
        Managed<int> const number;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
        order(origin, side);
        appendDigit<<<1, 1, 0, origin>>>(number.data(), 1);
        appendDigit<<<1, 1, 0, side>>>(number.data(), 2);
        appendDigit<<<1, 1, 0, origin>>>(number.data(), 3);
        order(side, origin);
        REQUIRE_SUCCESS(Graph(origin).run());
        CHECK(number.values()[0] == 132);
    }

    DEVICE_TEST("a kernel faults on memory that its graph has freed", "[.][faults]")
    {
        {
            Stream const stream;
            int* block = nullptr;
            REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
            REQUIRE_SUCCESS(cudaMallocAsync(&block, sizeof(int), stream));
            REQUIRE_SUCCESS(cudaFreeAsync(block, stream));
            appendDigit<<<1, 1, 0, stream>>>(block, 1);
            CHECK(Graph(stream).run() == cudaErrorIllegalAddress);
        }
        REQUIRE_SUCCESS(cudaDeviceReset());
        cudaGetLastError();
    }
} // namespace test::capture

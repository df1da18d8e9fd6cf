#include "Support.hpp"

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
} // namespace test::capture

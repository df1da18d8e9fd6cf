#include "Support.hpp"

#include <functional>

using namespace test;

namespace
{
    //! Ends the stream's capture.
    auto wasInvalidated(hipStream_t stream) -> bool
    {
        hipGraph_t graph{};
        return hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated && graph == nullptr;
    }
} // namespace

TEST_CASE("a graph runs when it is launched, and keeps the memory that it frees", "[capture]")
{
    auto* const number = managed<int>();
    auto* const stream = capturingStream();
    void* temporary = nullptr;
    REQUIRE_SUCCESS(hipMallocAsync(&temporary, sizeof(int), stream));
    REQUIRE_SUCCESS(hipMemcpyAsync(temporary, number, sizeof(int), hipMemcpyDefault, stream));
    appendDigit(stream, static_cast<int*>(temporary), 1);
    REQUIRE_SUCCESS(hipMemcpyAsync(number, temporary, sizeof(int), hipMemcpyDefault, stream));
    REQUIRE_SUCCESS(hipFreeAsync(temporary, stream));
    appendDigit(stream, number, 2);
    auto* const graph = instantiate(stream);
    REQUIRE_SUCCESS(hipStreamSynchronize(stream));
    CHECK(*number == 0);

    for(int run = 0; run != 2; ++run)
        REQUIRE_SUCCESS(hipGraphLaunch(graph, stream));
    REQUIRE_SUCCESS(hipStreamSynchronize(stream));
    CHECK(*number == 1212);
    REQUIRE_SUCCESS(hipGraphExecDestroy(graph));
    hipPointerAttribute_t memory{};
    CHECK(hipPointerGetAttributes(&memory, temporary) == hipErrorInvalidValue);
}

TEST_CASE("a synchronous call fails, and invalidates the captures on all devices", "[capture]")
{
    auto* const pair = managed<int>(2);
    std::function<hipError_t()> const calls[]
        = {hipDeviceSynchronize,
           [=] { return hipMemcpy(pair, pair + 1, sizeof(int), hipMemcpyDefault); },
           [=] { return hipMemset(pair, 0, sizeof(int)); }};
    for(auto const& call : calls)
    {
        auto* const far = capturingStream();
        OnSecondDevice const second;
        auto* const near = capturingStream();
        CHECK(call() != hipSuccess);
        CHECK(hipMemsetAsync(pair, 0, sizeof(int), far) == hipErrorStreamCaptureInvalidated);
        CHECK(wasInvalidated(far));
        CHECK(wasInvalidated(near));
        CHECK(call() == hipSuccess);
    }
}

TEST_CASE("a capturing stream cannot be waited for, nor wait for work outside", "[capture]")
{
    auto* stream = capturingStream();
    CHECK(hipStreamSynchronize(stream) == hipErrorStreamCaptureUnsupported);
    CHECK(wasInvalidated(stream));

    stream = capturingStream();
    CHECK(hipEventSynchronize(recordOn(stream)) == hipErrorCapturedEvent);
    CHECK(wasInvalidated(stream));

    stream = capturingStream();
    CHECK(hipStreamWaitEvent(stream, recordOn(newStream()), 0) == hipErrorStreamCaptureIsolation);
    CHECK(wasInvalidated(stream));
}

TEST_CASE("a 2-D memset cannot be captured", "[capture]")
{
    auto* const block = onDevice<char>(8);
    auto* const stream = capturingStream();
    CHECK(hipMemset2DAsync(block, 4, 0, 2, 2, stream) == hipErrorInvalidValue);
    CHECK(hipMemsetAsync(block, 0, 8, stream) == hipSuccess);
    CHECK(!wasInvalidated(stream));
}

TEST_CASE("a query of an event invalidates a later capture of its stream", "[capture]")
{
    auto* const stream = newStream();
    auto* const own = recordOn(stream);
    auto* const other = recordOn(newStream());
    REQUIRE_SUCCESS(hipDeviceSynchronize());
    REQUIRE_SUCCESS(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    CHECK(hipEventQuery(other) == hipSuccess);
    auto status = hipStreamCaptureStatusNone;
    REQUIRE_SUCCESS(hipStreamIsCapturing(stream, &status));
    CHECK(status == hipStreamCaptureStatusActive);

    CHECK(hipEventQuery(own) == hipErrorCapturedEvent);
    CHECK(wasInvalidated(stream));
    CHECK(hipEventQuery(own) == hipSuccess);
}

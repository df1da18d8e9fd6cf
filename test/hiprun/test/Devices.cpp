#include "Support.hpp"

using namespace test;

__device__ int launchCount = 40;

TEST_CASE("each device has its own variables", "[devices]")
{
    auto const countLaunch = []
    {
        inEachThread(1, 1, [] __device__(int) { ++launchCount; });
        void* address = nullptr;
        REQUIRE_SUCCESS(hipGetSymbolAddress(&address, launchCount));
        return download(static_cast<int*>(address)).front();
    };
    CHECK(countLaunch() == 41);
    CHECK(countLaunch() == 42);
    OnSecondDevice const second;
    CHECK(countLaunch() == 41);
}

TEST_CASE("copies need no peer access, and kernels reach a peer once it is enabled", "[devices]")
{
    auto* const far = onDevice<int>();
    REQUIRE_SUCCESS(hipMemset(far, 0, sizeof(int)));
    OnSecondDevice const second;
    auto* const near = onDevice<int>();
    REQUIRE_SUCCESS(hipMemcpyPeerAsync(near, 1, far, 0, sizeof(int)));
    appendDigit(nullptr, near, 1);
    REQUIRE_SUCCESS(hipMemcpyAsync(far, near, sizeof(int), hipMemcpyDefault));

    CHECK(hipDeviceEnablePeerAccess(1, 0) == hipErrorInvalidDevice);
    REQUIRE_SUCCESS(hipDeviceEnablePeerAccess(0, 0));
    CHECK(hipDeviceEnablePeerAccess(0, 0) == hipErrorPeerAccessAlreadyEnabled);
    appendDigit(nullptr, far, 2);
    CHECK(download(far).front() == 12);
}

TEST_CASE("streams and events belong to one device", "[devices]")
{
    auto* const stream = newStream();
    auto* const event = recordOn(stream);
    auto const held = hold(stream);
    OnSecondDevice const second;
    CHECK(hipEventRecord(event, newStream()) == hipErrorInvalidHandle);
    REQUIRE_SUCCESS(hipDeviceSynchronize());
    CHECK(hipStreamQuery(stream) == hipErrorNotReady);
    CHECK(hipSetDevice(2) == hipErrorInvalidDevice);
}

TEST_CASE("a reset frees the memory of its device only", "[devices]")
{
    auto* const kept = onDevice<int>();
    OnSecondDevice const second;
    auto* const lost = onDevice<int>();
    REQUIRE_SUCCESS(hipDeviceReset());
    hipPointerAttribute_t memory{};
    CHECK(hipPointerGetAttributes(&memory, lost) == hipErrorInvalidValue);
    CHECK(hipPointerGetAttributes(&memory, kept) == hipSuccess);
}

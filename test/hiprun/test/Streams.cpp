#include "Support.hpp"

#include <chrono>
#include <thread>

using namespace test;

TEST_CASE("streams run apart until an event joins them", "[streams]")
{
    auto* const number = managed<int>();
    auto* const slow = newStream();
    auto* const fast = newStream();
    auto held = hold(slow);
    appendDigit(slow, number, 2);
    auto* const event = recordOn(slow);
    appendDigit(fast, number, 1);
    REQUIRE_SUCCESS(hipStreamSynchronize(fast));
    REQUIRE_SUCCESS(hipStreamWaitEvent(fast, event, 0));
    appendDigit(fast, number, 3);
    CHECK(hipEventQuery(event) == hipErrorNotReady);
    CHECK(hipStreamQuery(fast) == hipErrorNotReady);
    held.reset();
    REQUIRE_SUCCESS(hipStreamSynchronize(fast));
    CHECK(hipEventQuery(event) == hipSuccess);
    CHECK(*number == 123);
}

TEST_CASE("the null stream takes turns with the blocking streams", "[streams]")
{
    auto* const number = managed<int>();
    auto* const blocking = newStream(hipStreamDefault);
    auto held = hold(blocking);
    appendDigit(blocking, number, 1);
    appendDigit(nullptr, number, 2);
    appendDigit(blocking, number, 3);
    CHECK(hipStreamQuery(nullptr) == hipErrorNotReady);
    held.reset();
    REQUIRE_SUCCESS(hipStreamSynchronize(blocking));
    CHECK(*number == 123);
}

TEST_CASE("events measure the time between them", "[streams]")
{
    auto* const stream = newStream();
    auto* const start = recordOn(stream);
    REQUIRE_SUCCESS(hipEventSynchronize(start));
    auto held = hold(stream);
    auto* const stop = recordOn(stream);
    float milliseconds = 0;
    CHECK(hipEventElapsedTime(&milliseconds, start, stop) == hipErrorNotReady);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    held.reset();
    REQUIRE_SUCCESS(hipEventSynchronize(stop));
    REQUIRE_SUCCESS(hipEventElapsedTime(&milliseconds, start, stop));
    CHECK(milliseconds >= 5);
}

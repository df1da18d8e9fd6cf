// Waits for events and exceptions that nobody reads take no more memory as they are repeated.

#include "Gate.hpp"

#include <vector>

namespace
{
    //! The number that a wait throws, or 0.
    template<typename TAwaited>
    auto numberThrownBy(TAwaited const& awaited) -> int
    try
    {
        alpaka::wait(awaited);
        return 0;
    }
    catch(std::shared_ptr<int> const& number)
    {
        return *number;
    }

    template<typename TQueue>
    auto enqueueThrow(TQueue const& queue, int value) -> std::weak_ptr<int>
    {
        auto const number = std::make_shared<int>(value);
        // NOLINTNEXTLINE(hicpp-exception-baseclass)
        alpaka::enqueue(queue, [number] { throw std::shared_ptr<int>(number); });
        return number;
    }
} // namespace

DEVICE_TEST("a wait for the device rethrows one exception of all its queues, once")
{
    alpaka::Queue<TDev, alpaka::NonBlocking> const first(dev);
    alpaka::Queue<TDev, alpaka::NonBlocking> const second(dev);
    enqueueThrow(first, 1);
    enqueueThrow(second, 1);
    CHECK(numberThrownBy(dev) == 1);
    CHECK(numberThrownBy(dev) == 0);
}

DEVICE_TEST("each event rethrows the first exception since the one before, even when its queue is gone")
{
    using NonBlockingQueue = alpaka::Queue<TDev, alpaka::NonBlocking>;
    std::vector<alpaka::Event<NonBlockingQueue>> events;
    {
        NonBlockingQueue const queue(dev);
        for(int number = 1; number <= 6; ++number)
        {
            enqueueThrow(queue, number);
            if(number % 2 == 0)
                alpaka::enqueue(queue, events.emplace_back(dev));
        }
        CHECK(numberThrownBy(events[0]) == 1);
    }
    CHECK(numberThrownBy(events[1]) == 3);
    CHECK(numberThrownBy(events[2]) == 5);
    CHECK(numberThrownBy(events[2]) == 0);
}

DEVICE_TEST("a queue keeps only the first few of its unread exceptions")
{
    alpaka::Queue<TDev, alpaka::NonBlocking> const queue(dev);
    std::vector<std::weak_ptr<int>> numbers;
    for(int number = 1; number <= 100; ++number)
        numbers.push_back(enqueueThrow(queue, number));
    auto const isAlive = [](auto const& number) { return !number.expired(); };
    CHECK(alpaka::test::eventually([&] { return std::ranges::count_if(numbers, isAlive) < 40; }));
    CHECK(numberThrownBy(queue) == 1);
    CHECK(numberThrownBy(queue) == 0);
}

TEST_CASE("waits of the device for an event hold all its queues back")
{
    alpaka::DevCpu const dev;
    alpaka::QueueCpuBlocking const blocking(dev);
    alpaka::QueueCpuNonBlocking const other(dev);
    alpaka::QueueCpuNonBlocking const work(dev);
    alpaka::EventCpu const event(dev);
    alpaka::test::Gate gate(work);
    std::atomic<int> steps{0};
    for(int step = 0; step != 100; ++step)
    {
        alpaka::enqueue(work, [&] { ++steps; });
        alpaka::enqueue(work, event);
        alpaka::wait(dev, event);
    }
    int seenByOther = 0;
    alpaka::enqueue(other, [&] { seenByOther = steps; });
    gate.open();
    alpaka::enqueue(blocking, [&] { CHECK(steps == 100); });
    alpaka::wait(other);
    CHECK(seenByOther == 100);
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
TEST_CASE("an idle blocking queue lets go of a GPU's events that it no longer has to wait for", "[emu]")
{
    auto const dev = alpaka::getDevByIdx(alpaka::PlatformEmu{}, 0);
    alpaka::QueueCpuBlocking const idle(alpaka::DevCpu{});
    using NonBlockingQueue = alpaka::Queue<alpaka::Dev<alpaka::TagGpuEmu>, alpaka::NonBlocking>;
    NonBlockingQueue const queue(dev);
    std::vector<std::weak_ptr<void>> sources;
    for(int step = 0; step != 100; ++step)
    {
        alpaka::Event<NonBlockingQueue> const event(dev);
        alpaka::test::Gate gate(queue);
        alpaka::enqueue(queue, event);
        alpaka::wait(alpaka::DevCpu{}, event);
        sources.push_back(event.waiter().marker);
        gate.open();
        alpaka::wait(queue);
    }
    int living = 0;
    for(auto const& source : sources)
        living += source.expired() ? 0 : 1;
    CHECK(living < 20);
}
#endif

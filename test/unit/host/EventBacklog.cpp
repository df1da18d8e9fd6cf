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

DEVICE_TEST("of unread exceptions, only those that a wait can still rethrow are kept for long")
{
    using NonBlockingQueue = alpaka::Queue<TDev, alpaka::NonBlocking>;
    NonBlockingQueue const queue(dev);
    std::vector<alpaka::Event<NonBlockingQueue>> kept;
    alpaka::Event<NonBlockingQueue> const reused(dev);
    std::vector<std::weak_ptr<int>> numbers;
    for(int number = 1; number <= 300; ++number)
    {
        numbers.push_back(enqueueThrow(queue, number));
        alpaka::enqueue(queue, reused);
        if(number % 100 == 50)
            alpaka::enqueue(queue, kept.emplace_back(dev));
    }
    REQUIRE(alpaka::test::eventually([&] { return alpaka::empty(queue); }));
    int living = 0;
    for(auto const& number : numbers)
        living += number.expired() ? 0 : 1;
    CHECK(living < 40);
    CHECK(numberThrownBy(kept[0]) == 1);
    CHECK(numberThrownBy(kept[1]) == 51);
    CHECK(numberThrownBy(kept[2]) == 151);
    CHECK(numberThrownBy(queue) == 251);
    CHECK(numberThrownBy(queue) == 0);
}

TEST_CASE("repeated waits of the device for an event hold its queues back as one")
{
    alpaka::DevCpu const dev;
    alpaka::QueueCpuBlocking const blocking(dev);
    alpaka::QueueCpuNonBlocking const other(dev);
    alpaka::QueueCpuNonBlocking const work(dev);
    alpaka::EventCpu const event(dev);
    alpaka::test::Gate gate(work);
    std::atomic<int> steps{0};
    auto const& source = work.m_spQueueImpl->line;
    for(int step = 0; step != 100; ++step)
    {
        alpaka::enqueue(work, [&] { ++steps; });
        alpaka::enqueue(work, event);
        for(int repeat = 0; repeat != 1000; ++repeat)
            alpaka::wait(dev, event);
    }
    CHECK(source->mark() == 101);
    CHECK(other.m_spQueueImpl->line->mark() == 100);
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

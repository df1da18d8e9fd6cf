// Devices, queues, host tasks and events.

#include "Gate.hpp"

#include <functional>
#include <numeric>
#include <vector>

using namespace alpaka;
using test::eventually;
using test::Gate;

namespace
{
    //! One type for all host tasks keeps this file quick to compile.
    template<typename TQueue>
    void post(TQueue const& queue, std::function<void()> task)
    {
        enqueue(queue, std::move(task));
    }

    template<typename TQueue>
    void checkHandles(Dev<TQueue> const& dev)
    {
        TQueue const queue(dev);
        TQueue other(dev);
        CHECK(queue != other);
        other = queue;
        CHECK(queue == other);
        CHECK(queue.m_spQueueImpl.get() == other.m_spQueueImpl.get());
        CHECK(getDev(queue) == dev);
        CHECK(empty(queue));
        static_assert(isQueue<TQueue> && !isQueue<Dev<TQueue>>);
    }

    template<typename TQueue>
    void checkOrder(TQueue const& queue)
    {
        std::vector<int> seen;
        auto const token = std::make_shared<int>();
        std::atomic<long> copiesAtTheEnd{0};
        for(int task = 0; task != 200; ++task)
            post(queue, [&seen, task, token] { seen.push_back(task); });
        post(queue, [&] { copiesAtTheEnd = token.use_count(); });
        wait(queue);
        std::vector<int> expected(200);
        std::iota(expected.begin(), expected.end(), 0);
        CHECK(seen == expected);
        CHECK(copiesAtTheEnd == 1);
    }

    template<typename TQueue>
    void checkManyCallers(TQueue const& queue)
    {
        int unguarded = 0;
        auto const add = [queue, &unguarded]
        {
            for(int task = 0; task != 100; ++task)
                post(queue, [&] { ++unguarded; });
        };
        std::thread first(add);
        std::thread second(add);
        add();
        first.join();
        second.join();
        wait(queue);
        CHECK(unguarded == 300);
    }

    void throwFirst()
    {
        throw std::domain_error("first");
    }

    void throwSecond()
    {
        throw std::range_error("second");
    }

    struct CountedTask
    {
        int* count;
    };
} // namespace

template<typename TQueue>
struct alpaka::trait::Enqueue<TQueue, CountedTask>
{
    static void enqueue(TQueue& /*queue*/, CountedTask task)
    {
        ++*task.count;
    }
};

static_assert(std::is_same_v<Queue<DevCpu, Blocking>, QueueCpuBlocking>);
static_assert(std::is_same_v<Queue<PlatformCpu, NonBlocking>, QueueCpuNonBlocking>);
static_assert(std::is_same_v<Queue<AccCpuSerial<DimInt<2>, int>, Blocking>, QueueCpuBlocking>);
static_assert(
    std::is_same_v<Event<QueueCpuBlocking>, EventCpu> && std::is_same_v<Event<QueueCpuNonBlocking>, EventCpu>);
static_assert(std::is_same_v<decltype(makeQueue<TagCpuSerial>()), QueueCpuBlocking>);

DEVICE_TEST("a platform lists its devices, which describe themselves")
{
    Platform<TDev> const platform;
    static_assert(isPlatform<Platform<TDev>> && !isPlatform<TDev> && isDevice<TDev> && !isDevice<Platform<TDev>>);
    auto const devices = getDevs(platform);
    REQUIRE(devices.size() == getDevCount(platform));
    for(std::size_t index = 0; index != devices.size(); ++index)
        CHECK((devices[index] == dev) == (index == 0));
    CHECK_THROWS_AS(getDevByIdx(platform, devices.size()), Error);

    auto const name = getName(dev);
    REQUIRE_FALSE(name.empty());
    CHECK((name.front() != ' ' && name.back() != ' ' && name.back() != '\n'));
    CHECK(getFreeMemBytes(dev) > 0);
    CHECK(getFreeMemBytes(dev) <= getMemBytes(dev));
    CHECK(getWarpSizes(dev).at(0) == getPreferredWarpSize(dev));
}

DEVICE_TEST("queues and events are handles that compare by identity")
{
    checkHandles<Queue<TDev, Blocking>>(dev);
    checkHandles<Queue<TDev, NonBlocking>>(dev);
    Event<TDev> const event(dev);
    Event<TDev> other(dev, false);
    CHECK(event != other);
    other = event;
    CHECK(event == other);
    CHECK(event.m_spEventImpl.get() == other.m_spEventImpl.get());
    CHECK(getDev(event) == dev);
    CHECK(isComplete(event));
}

DEVICE_TEST("tasks run in order, each destroyed before the next starts")
{
    checkOrder(Queue<TDev, Blocking>(dev));
    checkOrder(Queue<TDev, NonBlocking>(dev));
}

DEVICE_TEST("tasks from several host threads run one at a time")
{
    checkManyCallers(Queue<TDev, Blocking>(dev));
    checkManyCallers(Queue<TDev, NonBlocking>(dev));
}

DEVICE_TEST("a blocking queue returns when the task is done, and the other kind gets there without a wait")
{
    std::atomic<int> done{0};
    auto const slowly = [&]
    {
        test::pause();
        ++done;
    };
    Queue<TDev, Blocking> const blocking(dev);
    post(blocking, slowly);
    CHECK(done == 1);
    Queue<TDev, NonBlocking> const queue(dev);
    post(queue, slowly);
    CHECK(eventually([&] { return done == 2 && empty(queue); }));
}

DEVICE_TEST("a queue is not empty during its last task")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Gate gate(queue);
    REQUIRE(gate.isReached());
    CHECK_FALSE(empty(queue));
    gate.open();
    wait(queue);
    CHECK(empty(queue));
}

DEVICE_TEST("enqueue goes through its trait")
{
    Queue<TDev, NonBlocking> queue(dev);
    int count = 0;
    CountedTask const task{&count};
    enqueue(queue, task);
    CHECK(count == 1);
}

DEVICE_TEST("an event marks the end of its queue at that time")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Event<TDev> const event(dev);
    bool done = false;
    Gate before(queue);
    post(queue, [&] { done = true; });
    enqueue(queue, event);
    Gate after(queue);
    CHECK_FALSE(isComplete(event));
    before.open();
    wait(event);
    CHECK(done);
    CHECK(isComplete(event));
    after.open();
}

DEVICE_TEST("a new mark replaces the old one, except for a queue that already waits")
{
    Queue<TDev, NonBlocking> const gated(dev);
    Queue<TDev, NonBlocking> const waiting(dev);
    Queue<TDev, NonBlocking> const idle(dev);
    Event<TDev> const event(dev);
    Gate gate(gated);
    enqueue(gated, event);
    wait(waiting, event);
    enqueue(idle, event);
    wait(event);
    CHECK(isComplete(event));

    // A wait that followed the event would now wait for itself.
    enqueue(waiting, event);
    test::pause();
    CHECK_FALSE(isComplete(event));
    gate.open();
    CHECK(eventually([&] { return isComplete(event) && empty(gated) && empty(waiting); }));
}

DEVICE_TEST("a device waits for all its queues, and can make them all wait")
{
    Queue<TDev, NonBlocking> const gated(dev);
    Queue<TDev, NonBlocking> const other(dev);
    Queue<TDev, Blocking> const blocking(dev);
    Event<TDev> const event(dev);
    std::atomic<bool> marked{false};
    std::atomic<int> afterTheMark{0};
    Gate gate(gated);
    post(gated, [&] { marked = true; });
    enqueue(gated, event);
    wait(dev, event);
    post(other, [&] { afterTheMark += marked ? 1 : 0; });
    std::thread caller(
        [&]
        {
            Event<TDev> const later(dev);
            enqueue(blocking, later);
            afterTheMark += marked ? 1 : 0;
        });
    test::pause();
    gate.open();
    caller.join();
    post(gated, test::pause);
    post(gated, [&] { ++afterTheMark; });
    wait(dev);
    CHECK(afterTheMark == 3);
}

DEVICE_TEST("on a blocking queue an event follows another thread's task")
{
    Queue<TDev, Blocking> const queue(dev);
    Event<TDev> const event(dev);
    std::atomic<bool> recorded{false};
    Gate gate;
    std::thread inTask([&] { post(queue, gate.task()); });
    CHECK(gate.isReached());
    std::thread recording(
        [&]
        {
            enqueue(queue, event);
            wait(event);
            recorded = true;
        });
    test::pause();
    CHECK_FALSE(recorded);
    CHECK_FALSE(empty(queue));
    gate.open();
    inTask.join();
    recording.join();
    CHECK(isComplete(event));
}

DEVICE_TEST("an exception in a host task reaches the caller once, and the queue goes on")
{
    int later = 0;
    Queue<TDev, Blocking> const blocking(dev);
    CHECK_THROWS_AS(post(blocking, throwFirst), std::domain_error);
    post(blocking, [&] { ++later; });
    CHECK_NOTHROW(wait(blocking));

    Queue<TDev, NonBlocking> const queue(dev);
    post(queue, throwFirst);
    post(queue, throwSecond);
    post(queue, [&] { ++later; });
    CHECK_THROWS_AS(wait(queue), std::domain_error);
    CHECK(later == 2);
    CHECK_NOTHROW(wait(queue));

    post(queue, throwSecond);
    CHECK_THROWS_AS(wait(dev), std::range_error);
    CHECK_NOTHROW(wait(queue));

    // Left for the destructor, which must keep it to itself.
    post(queue, throwFirst);
}

DEVICE_TEST("a wait for an event leaves later exceptions to a later wait")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Event<TDev> const event(dev);
    post(queue, throwFirst);
    enqueue(queue, event);
    post(queue, throwSecond);
    REQUIRE(eventually([&] { return empty(queue); }));
    CHECK_THROWS_AS(wait(event), std::domain_error);
    CHECK_NOTHROW(wait(event));
    CHECK_THROWS_AS(wait(queue), std::range_error);
    CHECK_NOTHROW(wait(queue));
}

TEST_CASE("a host task may be move-only, and may use its own queue")
{
    QueueCpuBlocking const blocking(DevCpu{});
    QueueCpuNonBlocking const queue(DevCpu{});
    std::atomic<int> sum{0};
    auto const nest = [&](auto const& own)
    {
        enqueue(
            own,
            [&, amount = std::make_unique<int>(1)]
            {
                sum += *amount;
                wait(own);
                post(own, [&] { sum += 10; });
            });
    };
    nest(blocking);
    nest(queue);
    CHECK(eventually([&] { return sum == 22; }));
}

// Where a queue meets the host: other devices' events, pageable memory, several callers, and a lack of threads.

#include "Gate.hpp"

#include <pthread.h>

#include <optional>
#include <vector>

using namespace alpaka;
using test::eventually;

namespace
{
    //! While it lives, no thread can be started, because none gets its stack.
    class NoNewThreads
    {
    public:
        NoNewThreads()
        {
            pthread_attr_t hugeStack;
            pthread_attr_init(&hugeStack);
            pthread_attr_setstacksize(&hugeStack, std::size_t{1} << 60U);
            pthread_getattr_default_np(&m_before);
            pthread_setattr_default_np(&hugeStack);
            pthread_attr_destroy(&hugeStack);
        }

        NoNewThreads(NoNewThreads const&) = delete;
        auto operator=(NoNewThreads const&) -> NoNewThreads& = delete;

        ~NoNewThreads()
        {
            pthread_setattr_default_np(&m_before);
            pthread_attr_destroy(&m_before);
        }

    private:
        pthread_attr_t m_before{};
    };

    //! Calls `failing`, which throws an int, beside another thread's `harmless`. Returns the calls that went wrong.
    auto countMisdeliveredExceptions(std::function<void()> const& failing, std::function<void()> const& harmless) -> int
    {
        auto const throws = [](std::function<void()> const& call)
        {
            try
            {
                call();
                return false;
            }
            catch(int) // NOLINT(misc-throw-by-value-catch-by-reference)
            {
                return true;
            }
        };
        std::atomic<bool> done{false};
        std::atomic<int> wrong{0};
        std::thread other(
            [&]
            {
                while(!done)
                    wrong += throws(harmless) ? 1 : 0;
            });
        for(int call = 0; call != 300; ++call)
            wrong += throws(failing) ? 0 : 1;
        done = true;
        other.join();
        return wrong;
    }
} // namespace

DEVICE_TEST("a queue or device may wait for a CPU event that lies behind another queue's host task")
{
    Queue<TDev, NonBlocking> const waiting(dev);
    Queue<TDev, NonBlocking> const slow(dev);
    QueueCpuNonBlocking const cpu(DevCpu{});
    Event<TDev> const ready(dev);
    EventCpu const done(DevCpu{});
    auto ballast = allocBuf<char>(dev, 16 << 20);
    for(int way = 0; way != 3; ++way)
    {
        // The waiting queue reaches its callback long before the slow one does.
        for(int repeat = 0; repeat != 4; ++repeat)
            alpaka::memset(slow, ballast, 0);
        std::atomic<int> step{0};
        enqueue(slow, [&] { step = 1; });
        enqueue(slow, ready);
        if(way == 0)
            enqueue(cpu, [&] { wait(ready); });
        else
            wait(cpu, ready);
        enqueue(cpu, done);
        way == 2 ? wait(dev, done) : wait(waiting, done);
        enqueue(waiting, [&] { step = step == 1 ? 2 : -1; });
        wait(waiting);
        CHECK(step == 2);
    }
    wait(dev);
}

DEVICE_TEST("a copy from pageable memory sees what earlier work writes there")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Queue<TDev, NonBlocking> const other(dev);
    Event<TDev> const written(dev);
    std::vector<int> relay(1);
    std::vector<int> result(3);
    auto onDevice = allocBuf<int>(dev, 3);
    auto const uploadTo = [&](int at) { alpaka::memcpy(queue, slice(onDevice, Range{at, at + 1}), relay); };
    auto const writeSlowly = [&](int value)
    {
        return [&relay, value]
        {
            test::pause();
            relay[0] = value;
        };
    };

    enqueue(queue, writeSlowly(1));
    uploadTo(0);
    wait(queue);

    enqueue(other, writeSlowly(2));
    enqueue(other, written);
    wait(queue, written);
    uploadTo(1);

    alpaka::memcpy(queue, relay, slice(onDevice, Range{0, 1}));
    uploadTo(2);
    alpaka::memcpy(queue, result, onDevice);
    wait(queue);
    CHECK(result == std::vector{1, 2, 1});
}

DEVICE_TEST("a host task's copy to pageable memory on its own queue works or is refused, and never hangs")
{
    Queue<TDev, Blocking> const blocking(dev);
    auto const source = makeBuf(blocking, std::vector{7});
    std::vector<int> target(1);
    enqueue(blocking, [&] { alpaka::memcpy(blocking, target, source); });
    CHECK(target[0] == 7);

    Queue<TDev, NonBlocking> const queue(dev);
    auto pinned = allocMappedBuf<int>(DevCpu{}, Platform<TDev>{}, 1);
    enqueue(
        queue,
        [&]
        {
            alpaka::memcpy(queue, pinned, source);
            alpaka::memcpy(queue, target, source);
        });
    if constexpr(std::is_same_v<TDev, DevCpu>)
        wait(queue);
    else
        CHECK_THROWS_WITH(wait(queue), Catch::Matchers::Matches(".*pageable.*allocMappedBuf.*"));
    wait(queue);
    CHECK(pinned[0] == 7);
}

DEVICE_TEST("a host task's wait for work behind itself is refused")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Event<TDev> const event(dev);
    auto values = allocBuf<int>(dev, 1);
    for(bool const throughEvent : {false, true})
    {
        enqueue(
            queue,
            [&]
            {
                wait(queue);
                alpaka::memset(queue, values, 0);
                enqueue(queue, event);
                throughEvent ? wait(event) : wait(queue);
            });
        CHECK_THROWS_WITH(wait(queue), Catch::Matchers::Matches(".*later work of its own queue.*"));
        wait(queue);
    }
}

DEVICE_TEST("a host task's wait for another queue's host task works or is refused, and never hangs")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Queue<TDev, NonBlocking> const other(dev);
    test::Gate gate;
    std::atomic<bool> isOver{false};
    enqueue(
        queue,
        [&]
        {
            enqueue(other, gate.task());
            if constexpr(std::is_same_v<TDev, DevCpu>)
                gate.open();
            wait(other);
            isOver = true;
        });
    if constexpr(std::is_same_v<TDev, DevCpu>)
        wait(queue);
    else
        CHECK_THROWS_WITH(wait(queue), Catch::Matchers::Matches(".*cannot wait for a queue.*wait.queue, event.*"));
    CHECK(isOver == std::is_same_v<TDev, DevCpu>);
}

DEVICE_TEST("a host task's failing allocation does not wait for its own queue")
{
    Queue<TDev, NonBlocking> const queue(dev);
    std::ignore = allocAsyncBuf<char>(queue, 1);
    enqueue(
        queue,
        [&]
        {
            test::pause();
            std::ignore = allocBuf<char>(dev, std::size_t{1} << 50U);
        });
    CHECK_THROWS_AS(wait(queue), Error);
}

TEST_CASE("the later passes of a call do not run after one has thrown")
{
    QueueCpuNonBlocking const queue(DevCpu{});
    std::vector<int> values{1, 2};
    {
        alpaka::detail::CompoundStep const step(queue);
        forEach<TagCpuSerial>(queue, 1, [](auto const&, int) { throw std::domain_error("the first pass"); });
        alpaka::memset(queue, values, 0);
    }
    alpaka::memset(queue, slice(values, Range{0, 1}), 0);
    CHECK_THROWS_AS(wait(queue), std::domain_error);
    CHECK(values == std::vector{0, 2});
}

DEVICE_TEST("on a blocking queue an exception reaches the thread whose task threw it")
{
    Queue<TDev, Blocking> const queue(dev);
    auto const harmless = [&]
    {
        enqueue(queue, [] {});
        wait(queue);
        wait(dev);
    };
    CHECK(countMisdeliveredExceptions([&] { enqueue(queue, [] { throw 1; }); }, harmless) == 0);
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
TEST_CASE("on a blocking queue an exception reaches the thread whose kernel threw it", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu>();
    auto const launch = [&](bool throws)
    {
        auto const kernel = [throws](auto const&, int)
        {
            if(throws)
                throw 1;
        };
        forEach<TagGpuEmu>(queue, 1, kernel);
    };
    auto const harmless = [&]
    {
        launch(false);
        wait(getDev(queue));
    };
    CHECK(countMisdeliveredExceptions([&] { launch(true); }, harmless) == 0);
}
#endif

DEVICE_TEST("when no thread can be started, work runs or is refused, and a queue still lets go of its buffers")
{
    std::optional<Queue<TDev, NonBlocking>> lasting(dev);
    auto const& queue = *lasting; // NOLINT(bugprone-unchecked-optional-access)
    Queue<TDev, NonBlocking> const unused(dev);
    auto memory = allocBuf<int>(dev, 1);
    // The threads that serve the stream exist from here on, but not the one that lets go of a GPU queue's buffers.
    test::Gate gate(queue);
    REQUIRE(gate.isReached());
    std::atomic<bool> released{false};
    {
        NoNewThreads const limit;
        CHECK_THROWS_WITH(enqueue(unused, [] {}), Catch::Matchers::Matches("alpaka: cannot start a thread.*"));
        alpaka::memset(queue, adoptBuf(dev, memory.data(), 1, [&](int*) { released = true; }), 1);
        gate.open();
        lasting.reset();
        CHECK(eventually([&] { return released.load(); }));
    }
    std::vector<int> result(1);
    alpaka::memcpy(unused, result, memory);
    wait(unused);
    CHECK(result[0] == 0x01010101);
}

DEVICE_TEST("data and events pass from each device of a platform to the next")
{
    std::vector<Queue<TDev, NonBlocking>> queues;
    std::vector<int> result(2);
    auto held = makeBuf(queues.emplace_back(dev), std::vector{3, 4});
    for(auto const& next : getDevs(Platform<TDev>{}))
    {
        Event<TDev> const filled(getDev(queues.back()));
        enqueue(queues.back(), test::pause);
        alpaka::memset(queues.back(), slice(held, Range{0, 1}), 1);
        enqueue(queues.back(), filled);
        auto const& queue = queues.emplace_back(next);
        wait(queue, filled);
        auto copy = allocAsyncBuf<int>(queue, std::size_t{2});
        alpaka::memcpy(queue, copy, held);
        held = copy;
    }
    alpaka::memcpy(queues.back(), result, held);
    wait(queues.back());
    CHECK(result == std::vector{0x01010101, 4});
}

// What queued work keeps alive, and where it lets go.

#include "Gate.hpp"

#include <mutex>
#include <optional>
#include <vector>

using namespace alpaka;
using test::eventually;
using test::Gate;

namespace
{
    //! A buffer on the device of `memory` that calls `onRelease` with its last copy. It frees nothing, which a real
    //! GPU may refuse to do while a gate is shut.
    template<typename TBuf, typename TOnRelease>
    auto watched(TBuf& memory, TOnRelease onRelease)
    {
        return adoptBuf(getDev(memory), memory.data(), getExtents(memory), [onRelease](int*) { onRelease(); });
    }

    struct CountRelease
    {
        std::atomic<int>* count;

        void operator()() const
        {
            ++*count;
        }
    };

    template<typename TIn, typename TOut>
    struct Pair
    {
        TIn in;
        TOut out;
    };

    struct AddBoth
    {
        template<typename TAcc, typename TPair, typename TExtra>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TPair pair, TExtra extra) const
        {
            pair.out[i] += pair.in[i] + extra[i];
        }
    };

    struct Increment
    {
        template<typename TAcc, typename TValues>
        ALPAKA_FN_ACC void operator()(TAcc const&, TValues values) const
        {
            ++values[0];
        }
    };
} // namespace

BACKEND_TEST("buffers, and those behind views and bundles, outlive their scope until the kernel has run")
{
    auto const queue = makeQueue<TestType, NonBlocking>();
    auto in = makeBuf(queue, std::vector{1, 2, 3});
    auto extra = makeBuf(queue, std::vector{0, 10, 20, 30});
    auto out = makeBuf(queue, std::vector{0, 0, 0});
    std::atomic<int> released{0};
    auto const launch = [&]
    {
        auto first = watched(in, CountRelease{&released});
        auto second = watched(extra, CountRelease{&released});
        forEach<TestType>(queue, 3, AddBoth{}, bundle<Pair>(first, out), slice(second, Range{1, 4}));
    };
    launch();
    wait(queue);
    CHECK(released == 2);

    Gate gate(queue);
    launch();
    CHECK(released == 2);
    gate.open();
    CHECK(eventually([&] { return released == 4; }));
    std::vector<int> result(3);
    alpaka::memcpy(queue, result, out);
    wait(queue);
    CHECK(result == std::vector{22, 44, 66});
}

BACKEND_TEST("a kernel task owns its buffers, and can be copied and enqueued repeatedly")
{
    auto const queue = makeQueue<TestType, NonBlocking>();
    auto count = makeBuf(queue, std::vector{0});
    std::atomic<int> released{0};
    {
        auto const task
            = createTaskKernel<TestType>(WorkDivMembers{1, 1, 1}, Increment{}, watched(count, CountRelease{&released}));
        auto copy = task;
        enqueue(queue, task);
        enqueue(queue, task);
        enqueue(queue, std::move(copy));
        wait(queue);
        CHECK(released == 0);
    }
    CHECK(released == 1);
    int result[1] = {};
    alpaka::memcpy(queue, result, count);
    wait(queue);
    CHECK(result[0] == 3);
}

DEVICE_TEST("copies between buffers that have left their scope give the right data")
{
    Queue<TDev, NonBlocking> const queue(dev);
    auto result = allocMappedBuf<int, int>(DevCpu{}, Platform<TDev>{}, 1000);
    auto first = allocBuf<int, int>(dev, 1000);
    auto second = allocBuf<int, int>(dev, 1000);
    Gate gate(queue);
    {
        auto source = std::move(first);
        auto target = std::move(second);
        alpaka::memset(queue, source, 1);
        alpaka::memcpy(queue, target, source);
        alpaka::memcpy(queue, result, target);
    }
    gate.open();
    wait(queue);
    CHECK(std::count(result.begin(), result.end(), 0x01010101) == 1000);
}

DEVICE_TEST("enqueue and isComplete never run a deleter under the caller's lock")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Event<TDev> const event(dev);
    auto memory = allocBuf<int, int>(dev, 16);
    // Recursive, so that the fault is counted where a plain mutex would hang.
    std::recursive_mutex mutex;
    bool inCall = false;
    int underTheLock = 0;
    std::atomic<int> released{0};
    auto const onRelease = [&]
    {
        std::lock_guard const lock(mutex);
        underTheLock += inCall ? 1 : 0;
        ++released;
    };
    for(int round = 0; round != 200; ++round)
    {
        alpaka::memset(queue, watched(memory, onRelease), 0);
        std::lock_guard const lock(mutex);
        inCall = true;
        enqueue(queue, event);
        static_cast<void>(isComplete(event));
        alpaka::memset(queue, memory, 0);
        enqueue(queue, [] {});
        static_cast<void>(empty(queue));
        inCall = false;
    }
    wait(queue);
    CHECK(released == 200);
    CHECK(underTheLock == 0);
}

DEVICE_TEST("dropping a busy queue's last handle waits for its work and for its deleters, however slow")
{
    std::atomic<int> done{0};
    auto memory = allocBuf<int, int>(dev, 1);
    auto const releaseSlowly = [&]
    {
        std::this_thread::sleep_for(std::chrono::milliseconds{250});
        ++done;
    };
    {
        Queue<TDev, NonBlocking> const queue(dev);
        enqueue(queue, test::pause);
        for(int task = 0; task != 10; ++task)
            enqueue(queue, CountRelease{&done});
        alpaka::memset(queue, watched(memory, releaseSlowly), 0);
    }
    CHECK(done == 11);
}

template<typename TDev>
static void dropLastHandleInTask(TDev const& dev, int rounds)
{
    using NonBlockingQueue = Queue<TDev, NonBlocking>;
    constexpr int batch = 50;
    auto const done = std::make_shared<std::atomic<int>>(0);
    for(int round = 1; round <= rounds; ++round)
    {
        auto const dropped = std::make_shared<std::atomic<bool>>(false);
        {
            NonBlockingQueue const queue(dev);
            auto memory = allocAsyncBuf<int, int>(queue, 4);
            auto last = watched(memory, [queue, memory, done] { enqueue(queue, [done] { ++*done; }); });
            enqueue(
                queue,
                [last = std::move(last), dropped] { static_cast<void>(eventually([&] { return dropped->load(); })); });
        }
        *dropped = true;
        if(round % batch == 0 && !eventually([&] { return *done == round; }))
            break;
    }
    CHECK(*done == rounds);
    wait(dev);
}

BACKEND_TEST("a queue's own task may drop its last handle, with a queue-ordered buffer whose deleter enqueues")
{
#if defined(__SANITIZE_THREAD__)
    constexpr int rounds = 1000; // Each starts threads, which this sanitizer makes slow.
#else
    constexpr int rounds = 10000;
#endif
    // The other CPU back-ends have the queues of serial.
    bool const sameAsSerial = std::is_same_v<Dev<TestType>, DevCpu> && !std::is_same_v<TestType, TagCpuSerial>;
    dropLastHandleInTask(getDevByIdx(Platform<TestType>{}, 0), sameAsSerial ? 100 : rounds);
}

DEVICE_TEST("a blocking queue's task may drop the handle that it was enqueued through")
{
    std::optional<Queue<TDev, Blocking>> queue(dev);
    enqueue(*queue, [&] { queue.reset(); }); // NOLINT(bugprone-unchecked-optional-access)
    CHECK_FALSE(queue.has_value());
}

DEVICE_TEST("a queue is empty after a wait, even if its work has released a queue-ordered buffer")
{
    Queue<TDev, NonBlocking> const queue(dev);
    int busy = 0;
    for(int round = 0; round != 200; ++round)
    {
        enqueue(queue, [memory = allocAsyncBuf<int, int>(queue, 4)] {});
        wait(queue);
        busy += empty(queue) ? 0 : 1;
    }
    CHECK(busy == 0);
}

TEST_CASE("queue-ordered host memory is reused, but not before earlier work has run")
{
    QueueCpuNonBlocking const queue(DevCpu{});
    Gate gate(queue);
    int const* const inUse = allocAsyncBuf<int, int>(queue, 100).data();
    auto const meanwhile = allocAsyncBuf<int, int>(queue, 100);
    CHECK(meanwhile.data() != inUse);
    gate.open();
    wait(queue);
    CHECK(allocAsyncBuf<int, int>(queue, 100).data() == inUse);
}

TEST_CASE("a temporary vector stays with the kernel, and a view of a freed buffer is refused")
{
    auto const queue = makeQueue<TagCpuSerial, NonBlocking>();
    std::vector out{0, 0};
    Gate gate(queue);
    forEach<TagCpuSerial>(queue, 2, AddBoth{}, bundle<Pair>(std::vector{1, 2}, out), std::vector{10, 20});
    gate.open();
    wait(queue);
    CHECK(out == std::vector{11, 22});

    auto buffer = makeBuf(queue, out);
    auto view = slice(buffer, Range{0, 1});
    buffer = {};
    CHECK_THROWS_AS(exec<TagCpuSerial>(queue, WorkDivMembers{1, 1, 1}, Increment{}, view), Error);
}

// Ordinary programs that break a rule of CUDA's or ROCm's runtime, unless the library takes care. The emulator and the
// stand-ins for both enforce those rules. Where there are two devices, the first and the last one differ.

#include "Gate.hpp"
#include "Launching.hpp"

#include <alpaka/records.hpp>

namespace runtime_rules
{
    using alpaka::NonBlocking;
    using alpaka::Queue;
    using alpaka::Vec;
    using alpaka::test::Ints;

    template<typename TDev>
    auto lastDevice() -> TDev
    {
        alpaka::Platform<TDev> const platform;
        return alpaka::getDevByIdx(platform, alpaka::getDevCount(platform) - 1);
    }

    template<typename TQueue, typename TView>
    auto read(TQueue const& queue, TView const& view) -> Ints
    {
        auto const mirror = alpaka::hostMirror(queue, view);
        return {mirror.begin(), mirror.end()};
    }

    DEVICE_TEST("queue-ordered memory is copied between devices, also in a graph")
    {
        Queue<TDev, alpaka::Blocking> const near(dev), far(lastDevice<TDev>());
        auto const check = [&](auto const& extent)
        {
            auto source = alpaka::allocAsyncBuf<int>(near, extent);
            auto target = alpaka::allocAsyncBuf<int>(far, extent);
            auto const graph = alpaka::record(near, [&] { alpaka::memcpy(near, target, source); });
            alpaka::fill(near, source, 1);
            alpaka::memcpy(far, target, source);
            CHECK(read(far, target) == Ints(target.size(), 1));
            alpaka::fill(near, source, 2);
            alpaka::enqueue(near, graph);
            CHECK(read(far, target) == Ints(target.size(), 2));
        };
        check(Vec{1, 70});
        check(Vec{3, 70});
    }

    DEVICE_TEST("a wait for one device leaves a recording on another intact")
    {
        Queue<TDev, NonBlocking> const queue(dev);
        auto numbers = alpaka::makeBuf(queue, {1, 2});
        auto const graph = alpaka::record(
            queue,
            [&]
            {
                alpaka::memset(queue, numbers, 0, 1);
                std::jthread([] { alpaka::wait(lastDevice<TDev>()); }).join();
                alpaka::fill(queue, alpaka::slice(numbers, alpaka::Range{1, 2}), 7);
            });
        alpaka::enqueue(queue, graph);
        CHECK(read(queue, numbers) == Ints{0, 7});
    }

    DEVICE_TEST("memset sets a window and a column, in a graph too")
    {
        Queue<TDev, NonBlocking> const queue(dev);
        auto plate = alpaka::allocBuf<int>(dev, Vec{3, 100});
        auto const graph = alpaka::record(
            queue,
            [&]
            {
                alpaka::memset(queue, plate, 0);
                alpaka::memset(queue, alpaka::createSubView(plate, Vec{2, 97}, Vec{1, 1}), 0xFF);
                alpaka::memset(queue, alpaka::slice(plate, alpaka::whole, 99), 1);
            });
        alpaka::enqueue(queue, graph);
        Ints expected;
        for(int i = 0; i != 300; ++i)
            expected.push_back(i % 100 == 99 ? 0x01010101 : i >= 100 && i % 100 >= 1 && i % 100 <= 97 ? -1 : 0);
        CHECK(read(queue, plate) == expected);
    }

    DEVICE_TEST("memset sets all rows of a device's window into pinned memory")
    {
        Queue<TDev, alpaka::Blocking> const queue(dev);
        auto pinned = alpaka::allocMappedBuf<int, int>(alpaka::DevCpu{}, alpaka::Platform<TDev>{}, Vec{3, 2});
        std::ranges::fill(pinned, 5);
        alpaka::memset(queue, alpaka::createSubView(alpaka::deviceView(dev, pinned), Vec{3, 1}), 0);
        CHECK(Ints(pinned.begin(), pinned.end()) == Ints{0, 5, 0, 5, 0, 5});
    }

    DEVICE_TEST("a graph may end in groups of independent steps")
    {
        Queue<TDev, NonBlocking> const queue(dev);
        auto numbers = alpaka::makeBuf(queue, {0, 0, 0});
        auto const setEach = [&](int first)
        {
            for(int i = first; i != 3; ++i)
                alpaka::fill(queue, alpaka::slice(numbers, alpaka::Range{i, i + 1}), 10 * first + i);
        };
        auto const graph = alpaka::record(
            queue,
            [&]
            {
                for(int const first : {0, 1})
                    alpaka::concurrently(queue, [&] { setEach(first); });
            });
        alpaka::enqueue(queue, graph);
        CHECK(read(queue, numbers) == Ints{0, 11, 12});
    }

    DEVICE_TEST("threads may enqueue one graph at once")
    {
        Queue<TDev, NonBlocking> const queue(dev);
        auto numbers = alpaka::makeBuf(queue, {1, 2});
        auto const graph = alpaka::record(queue, [&] { alpaka::memset(queue, numbers, 0); });
        {
            auto const run = [&]
            {
                for(int round = 0; round != 50; ++round)
                    alpaka::enqueue(queue, graph);
            };
            std::jthread const one(run), other(run);
        }
        CHECK(read(queue, numbers) == Ints{0, 0});
    }

    DEVICE_TEST("an event and a graph outlive the queue that they were last on")
    {
        using Line = Queue<TDev, NonBlocking>;
        Line const later(dev);
        alpaka::Event<Line> const event(dev);
        auto numbers = alpaka::makeBuf(later, {1, 2});
        alpaka::wait(later);
        int runs = 0;
        auto const graph = alpaka::record(
            later,
            [&]
            {
                alpaka::enqueue(later, [&runs] { ++runs; });
                alpaka::memset(later, numbers, 0);
            });
        {
            Line const brief(dev);
            alpaka::enqueue(brief, graph);
            alpaka::enqueue(brief, event);
        }
        alpaka::test::pause();
        alpaka::wait(event);
        CHECK(alpaka::isComplete(event));
        alpaka::wait(later, event);
        alpaka::enqueue(later, graph);
        alpaka::enqueue(later, event);
        alpaka::wait(event);
        CHECK(runs == 2);
    }

    struct Grain
    {
        int mass;
    };
} // namespace runtime_rules

template<>
struct alpaka::trait::RecordMembers<runtime_rules::Grain> : Members<&runtime_rules::Grain::mass>
{
};

namespace runtime_rules
{
    struct Weigh
    {
        ALPAKA_FN_ACC void operator()(auto const&, std::size_t i, auto masses, auto grains, auto none) const
        {
            masses[i] = static_cast<int>(grains.size() + none.size());
        }
    };

    BACKEND_TEST("records and buffers without elements suit a kernel on any device")
    {
        auto const queue = alpaka::makeQueue<TestType>(alpaka::getDevCount(alpaka::Platform<TestType>{}) - 1);
        alpaka::Records<TestType, Grain, alpaka::layout::SoA> grains;
        alpaka::Buf<TestType, int, alpaka::DimInt<1>, int> none;
        auto masses = alpaka::makeBuf(queue, {9});
        for(int const arrivals : {0, 2})
        {
            alpaka::append(queue, grains, std::vector<Grain>(static_cast<std::size_t>(arrivals)));
            alpaka::forEach<TestType>(queue, std::size_t{1}, Weigh{}, masses, grains, none);
            CHECK(read(queue, masses) == Ints{arrivals});
        }
    }

    //! What `call` leaves as the current device of a new thread.
    template<typename TApi>
    auto deviceAfter(auto const& call) -> int
    {
        int device = -1;
        std::jthread(
            [&]
            {
                call();
                device = alpaka::detail::currentDevice<TApi>();
            })
            .join();
        return device;
    }

    DEVICE_TEST("a wait or a query selects its device, so that no context starts on another")
    {
        Queue<TDev, NonBlocking> const queue(lastDevice<TDev>());
        alpaka::Event<Queue<TDev, NonBlocking>> const event(alpaka::getDev(queue));
        alpaka::enqueue(queue, event);
        alpaka::wait(queue);
        CHECK(alpaka::empty(queue));
        if constexpr(!std::is_same_v<TDev, alpaka::DevCpu>)
        {
            using Api = typename TDev::Api;
            auto const own = alpaka::getNativeHandle(alpaka::getDev(queue));
            CHECK(deviceAfter<Api>([&] { alpaka::wait(queue); }) == own);
            CHECK(deviceAfter<Api>([&] { alpaka::wait(event); }) == own);
            CHECK(deviceAfter<Api>([&] { static_cast<void>(alpaka::empty(queue)); }) == own);
            CHECK(deviceAfter<Api>([&] { static_cast<void>(alpaka::isComplete(event)); }) == own);
        }
        static_cast<void>(dev);
    }
} // namespace runtime_rules

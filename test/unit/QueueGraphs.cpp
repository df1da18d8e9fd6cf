// record, concurrently, and what a graph holds.

#include "Gate.hpp"
#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <future>
#include <random>

namespace
{
    using namespace alpaka;
    using test::checkRefused;
    using test::Ints;

    template<typename TQueue, typename TBuffer>
    auto contents(TQueue const& queue, TBuffer const& buffer) -> Ints
    {
        Ints host(buffer.size());
        alpaka::memcpy(queue, host, buffer);
        wait(queue);
        return host;
    }

    //! The result depends on the order of steps, and on what another thread has written in the step before.
    struct MixMirrored
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto out, auto in, int addend) const
        {
            out[i] = (3 * out[i] + in[in.extents()[0] - 1 - i] + addend) % 1009;
        }
    };

    struct AddTable
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto out, auto table, auto own) const
        {
            own[0] = table[i];
            out[i] += own[0];
        }
    };

    struct CountValues
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto bins, auto values) const
        {
            bins[values[i]] += 1;
        }
    };

    template<typename TTag, typename TQueue, typename TBuffer>
    void mix(TQueue const& queue, TBuffer& out, TBuffer& in, int addend)
    {
        forEach<TTag>(queue, getExtents(out)[0], MixMirrored{}, out, in, addend);
    }

    template<typename TTag, typename TKind>
    void checkRandomSteps(unsigned seed)
    {
        constexpr int size = 37;
        constexpr std::size_t count = 6;
        auto const queue = makeQueue<TTag, TKind>();
        auto const makeArrays = [&]
        {
            std::vector<Buf<TTag, int, DimInt<1>, int>> arrays;
            for(std::size_t at = 0; at != count; ++at)
                fill(queue, arrays.emplace_back(allocBuf<int>(getDev(queue), size)), static_cast<int>(at));
            return arrays;
        };
        auto const enqueueSteps = [&](auto& arrays)
        {
            std::mt19937 random(seed);
            auto const step = [&](std::size_t to, std::size_t from)
            {
                auto const value = static_cast<int>(random() % 100);
                if(value < 15)
                    alpaka::memcpy(queue, arrays[to], arrays[from]);
                else if(value < 20)
                    fill(queue, arrays[to], value);
                else if(value < 25)
                    enqueue(queue, [] {});
                else
                    mix<TTag>(queue, arrays[to], arrays[from], value);
            };
            auto const pairs = [&]
            {
                auto const shift = random() % count;
                for(std::size_t at = 0; at != count; at += 2)
                    step((at + shift) % count, (at + shift + 1) % count);
            };
            for(int round = 0; round != 12; ++round)
                if(auto const kind = random() % 4; kind == 0)
                    pairs();
                else if(kind == 1)
                    enqueue(queue, record(queue, [&] { concurrently(queue, pairs); }));
                else
                    concurrently(queue, pairs);
        };
        auto direct = makeArrays();
        auto recorded = makeArrays();
        auto const graph = record(queue, [&] { enqueueSteps(recorded); });
        CHECK(contents(queue, recorded[3]) == Ints(size, 3));
        for(int run = 0; run != 2; ++run)
        {
            enqueueSteps(direct);
            enqueue(queue, graph);
        }
        for(std::size_t at = 0; at != count; ++at)
            CHECK(contents(queue, recorded[at]) == contents(queue, direct[at]));
    }
} // namespace

BACKEND_TEST("a graph does what its steps do, each time, and nothing while it is recorded")
{
    for(unsigned seed = 0; seed != 3; ++seed)
    {
        INFO("seed " << seed);
        checkRandomSteps<TestType, Blocking>(seed);
        checkRandomSteps<TestType, NonBlocking>(seed + 10);
    }
}

BACKEND_TEST("a graph holds its buffers, constants and scratch, and reads other host memory when it runs")
{
    auto const queue = makeQueue<TestType, NonBlocking>();
    Ints input(3, 0);
    Ints output(3, 0);
    int tasksRun = 0;
    auto graph = record(
        queue,
        [&]
        {
            auto sum = allocAsyncBuf<int>(queue, 3);
            alpaka::memcpy(queue, sum, input);
            Ints table{10, 20, 30};
            forEach<TestType>(queue, 3, AddTable{}, sum, asConstant(table), threadScratch<int>(1));
            table.assign(3, 100);
            forEach<TestType>(queue, 3, AddTable{}, sum, asConstant(table), threadScratch<int>(1));
            enqueue(queue, [&] { ++tasksRun; });
            alpaka::memcpy(queue, output, sum);
        });
    input = {1, 2, 3};
    enqueue(queue, graph);
    wait(queue);
    CHECK(output == Ints{111, 122, 133});

    auto const other = makeQueue<TestType, NonBlocking>();
    enqueue(other, [&] { test::pause(), input = {4, 5, 6}; });
    enqueue(other, std::exchange(graph, {}));
    enqueue(other, graph);
    wait(other);
    CHECK(output == Ints{114, 125, 136});
    CHECK(tasksRun == 2);
}

BACKEND_TEST("algorithms in a graph keep their own order, also beside each other")
{
    auto const queue = makeQueue<TestType>();
    constexpr int size = 300;
    auto const make = [&](int count) { return allocBuf<int>(getDev(queue), count); };
    auto input = make(size), sorted = make(size), sums = make(size), total = make(1), bins = make(3);
    auto const graph = record(
        queue,
        [&]
        {
            alpaka::memcpy(queue, sorted, input);
            fill(queue, bins, 0);
            concurrently(
                queue,
                [&]
                {
                    sort<TestType>(queue, sorted);
                    inclusiveScan<TestType>(queue, sums, input);
                    reduceInto<TestType>(queue, total, input, 1000);
                    forEachScatter<TestType>(queue, bins, size, CountValues{}, input);
                });
        });
    for(int const kinds : {3, 2})
    {
        Ints values(size);
        std::generate(values.begin(), values.end(), [&, at = 0]() mutable { return at++ % kinds; });
        alpaka::memcpy(queue, input, values);
        enqueue(queue, graph);
        Ints expectedSums(size);
        std::partial_sum(values.begin(), values.end(), expectedSums.begin());
        std::sort(values.begin(), values.end());
        CHECK(contents(queue, sorted) == values);
        CHECK(contents(queue, sums) == expectedSums);
        CHECK(contents(queue, total) == Ints{1000 + expectedSums.back()});
        CHECK(contents(queue, bins) == (kinds == 3 ? Ints{100, 100, 100} : Ints{150, 150, 0}));
    }
    checkRefused(
        [&] { std::ignore = record(queue, [&] { std::ignore = reduce<TestType>(queue, input, 0); }); },
        {"Into"});
}

DEVICE_TEST("what would wait is refused during record, and the queue stays usable")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Event<TDev> const event(dev);
    auto values = allocBuf<int>(dev, 2);
    fill(queue, values, 1);
    std::function<void()> const waits[]
        = {[&] { wait(queue); },
           [&] { wait(dev); },
           [&] { wait(dev, event); },
           [&] { wait(queue, event); },
           [&] { enqueue(queue, event); }};
    for(auto const& call : waits)
    {
        auto const steps = [&] { concurrently(queue, [&] { fill(queue, values, 2), call(); }); };
        checkRefused([&] { std::ignore = record(queue, steps); }, {"cannot be part of a graph"});
        CHECK(contents(queue, values) == Ints{1, 1});
    }
    enqueue(queue, record(queue, [] {}));
    wait(dev);
    CHECK(empty(queue));
}

DEVICE_TEST("record collects only the calling thread's work on that queue")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Queue<TDev, NonBlocking> const other(dev);
    auto values = makeBuf(queue, {0, 0, 0});
    wait(queue);
    auto const set = [&](auto const& on, std::size_t at) { fill(on, slice(values, Range{at, at + 1}), 1); };
    auto const graph = record(
        queue,
        [&]
        {
            set(queue, 0);
            std::async(std::launch::async, [&] { set(queue, 1), wait(queue); }).get();
            set(other, 2);
            CHECK(contents(other, values) == Ints{0, 1, 1});
        });
    fill(queue, values, 0);
    enqueue(queue, graph);
    CHECK(contents(queue, values) == Ints{1, 0, 0});
}

DEVICE_TEST("a graph lets go of its buffers with its last copy, and stays on its device")
{
    Queue<TDev, Blocking> const queue(dev);
    auto const memory = dev.allocate(sizeof(int), alignof(int));
    std::atomic<bool> isFreed{false};
    auto graph = record(
        queue,
        [&] { fill(queue, adoptBuf(dev, static_cast<int*>(memory.get()), 1, [&](int*) { isFreed = true; }), 1); });
    enqueue(queue, graph);
    CHECK_FALSE(isFreed);
    if(Platform<TDev> const platform{}; getDevCount(platform) > 1)
        checkRefused(
            [&] { enqueue(Queue<TDev, Blocking>(getDevByIdx(platform, 1)), graph); },
            {"device 0", "device 1"});
    graph = {};
    CHECK(test::eventually([&] { return isFreed.load(); }));
}

#pragma once

// What each step of alpaka/backend/Contract.hpp promises. `conforms<Tag, N>()` compiles and runs steps 1 to N.

#include "Test.hpp"

#include <alpaka/algorithm.hpp>
#include <alpaka/backend/Contract.hpp>

#include <vector>

namespace alpaka::test::conformance
{
    using Numbers = std::vector<int>;

    auto read(auto const& queue, auto const& buffer) -> Numbers
    {
        Numbers result(getExtents(buffer).prod());
        memcpy(queue, reshape(result, getExtents(buffer)), buffer);
        wait(queue);
        return result;
    }

    template<typename TTag>
    void devices()
    {
        static_assert(contract::HasDevices<TTag>);
        Platform<TTag> const platform{};
        auto const dev = getDevByIdx(platform, 0);
        CHECK(dev == Dev<TTag>{});
        CHECK_THROWS_AS(getDevByIdx(platform, getDevCount(platform)), Error);
        CHECK_FALSE(getName(dev).empty());
        CHECK(getFreeMemBytes(dev) <= getMemBytes(dev));
        CHECK(reinterpret_cast<std::uintptr_t>(allocBuf<char>(dev, 1).data()) % getAlignment(dev) == 0);
        CHECK(reinterpret_cast<std::uintptr_t>(dev.allocate(1, 1024).get()) % 1024 == 0);
        CHECK(getByteStrides(allocBuf<int>(dev, Vec{2, 3}))[0] >= 3 * sizeof(int));
        CHECK_THROWS_AS(allocBuf<char>(dev, std::size_t{1} << 62U), Error);
    }

    template<typename TTag>
    void queues()
    {
        static_assert(contract::HasQueues<TTag>);
        auto const first = makeQueue<TTag, NonBlocking>();
        auto const second = makeQueue<TTag, NonBlocking>();
        Event<TTag> const event(getDev(first));
        CHECK(isComplete(event));
        Numbers order;
        enqueue(first, [&] { order.push_back(1); });
        enqueue(first, [&] { order.push_back(2); });
        enqueue(first, event);
        wait(second, event);
        enqueue(second, [&] { order.push_back(3); });
        wait(second);
        enqueue(makeQueue<TTag, Blocking>(), [&] { order.push_back(4); });
        CHECK(order == Numbers{1, 2, 3, 4});
        CHECK(isComplete(event));
        CHECK(empty(second));
        auto const failAndWait = [&]
        {
            enqueue(first, [] { throw std::range_error("task"); });
            wait(first);
        };
        CHECK_THROWS_AS(failAndWait(), std::range_error);
    }

    template<typename TTag>
    void transfers()
    {
        static_assert(contract::HasTransfers<TTag>);
        auto const queue = makeQueue<TTag, NonBlocking>();
        auto target = allocAsyncBuf<int>(queue, Vec{2, 3});
        memset(queue, target, 0);
        fill(queue, slice(target, whole, 0), 7);
        memcpy(queue, slice(target, whole, 2), makeBuf(queue, {8, 9}));
        CHECK(read(queue, target) == Numbers{7, 0, 8, 7, 0, 9});
    }

    struct AddPosition
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto index, auto out) const
        {
            out[index] += 10 * index[0] + index[1];
        }
    };

    template<typename TTag>
    void indices()
    {
        static_assert(contract::HasForEach<TTag>);
        auto const queue = makeQueue<TTag, NonBlocking>();
        auto out = allocBuf<int>(getDev(queue), Vec{2, 3});
        fill(queue, out, 100);
        forEach<TTag>(queue, Box{Vec{0, 1}, Vec{2, 3}}, named("add", AddPosition{}), out);
        CHECK(read(queue, out) == Numbers{100, 101, 102, 100, 111, 112});
    }

    struct CountThreads
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, auto out, auto shared) const
        {
            int* counted = shared.data();
            if constexpr(alpaka::detail::HasSharedVariables<TAcc>)
                counted = &declareSharedVar<int, 0>(acc);
            if(oncePerBlock(acc))
                *counted = 0;
            syncBlockThreads(acc);
            atomicAdd(acc, counted, 1, hierarchy::Threads{});
            syncBlockThreads(acc);
            if(oncePerBlock(acc))
                shared[0] = *counted;
            int const voters = syncBlockThreadsPredicate<BlockCount>(acc, 1);
            int const first = warp::shfl(acc, getIdx<Block, Threads>(acc)[0], 0);
            if(oncePerBlock(acc))
                out[getIdx<Grid, Blocks>(acc)[0]] = 10 * shared[0] + voters + first;
        }
    };

    template<typename TTag>
    void blocks()
    {
        static_assert(contract::HasBlocks<TTag>);
        auto const queue = makeQueue<TTag, NonBlocking>();
        int const threads = isSingleThreadAcc<TTag> ? 1 : 4;
        auto out = allocBuf<int>(getDev(queue), 3);
        exec<TTag>(queue, makeWorkDiv(3, threads, 1), CountThreads{}, out, declareSharedView<int>(1));
        CHECK(read(queue, out) == Numbers(3, 11 * threads));
        CHECK_THROWS_AS(
            exec<TTag>(queue, makeWorkDiv(3, 1 << 20, 1), CountThreads{}, out, declareSharedView<int>(1)),
            Error);
    }

    template<typename TTag>
    void algorithms()
    {
        static_assert(contract::HasAlgorithms<TTag>);
        auto const queue = makeQueue<TTag, NonBlocking>();
        auto values = makeBuf(queue, {3, 1, 2});
        inclusiveScan<TTag>(queue, values, values);
        CHECK(reduce<TTag>(queue, values, 100) == 100 + 3 + 4 + 6);
    }

    template<typename TTag>
    void graphs()
    {
        static_assert(contract::HasGraphs<TTag>);
        auto const queue = makeQueue<TTag, NonBlocking>();
        auto out = allocBuf<int>(getDev(queue), Vec{2, 3});
        fill(queue, out, 0);
        int const threads = isSingleThreadAcc<TTag> ? 1 : 4;
        auto counts = allocBuf<int>(getDev(queue), 3);
        auto const graph = record(
            queue,
            [&]
            {
                forEach<TTag>(queue, Box{Vec{1, 0}, Vec{2, 3}}, named("add", AddPosition{}), out);
                exec<TTag>(queue, makeWorkDiv(3, threads, 1), CountThreads{}, counts, declareSharedView<int>(1));
                CHECK_THROWS_AS(wait(queue), Error);
            });
        CHECK(read(queue, out) == Numbers(6, 0));
        enqueue(queue, graph);
        enqueue(queue, graph);
        CHECK(read(queue, out) == Numbers{0, 0, 0, 20, 22, 24});
        CHECK(read(queue, counts) == Numbers(3, 11 * threads));
    }

    inline constexpr int lastStep = 7;

    template<typename TTag, int Steps = lastStep>
    void conforms()
    {
        devices<TTag>();
        if constexpr(Steps >= 2)
            queues<TTag>();
        if constexpr(Steps >= 3)
            transfers<TTag>();
        if constexpr(Steps >= 4)
            indices<TTag>();
        if constexpr(Steps >= 5)
            blocks<TTag>();
        if constexpr(Steps >= 6)
            algorithms<TTag>();
        if constexpr(Steps >= 7)
            graphs<TTag>();
    }
} // namespace alpaka::test::conformance

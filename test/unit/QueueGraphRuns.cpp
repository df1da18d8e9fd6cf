// How the runs of a graph are ordered, and that its memory follows one step and not their number.

#include "Gate.hpp"
#include "Launching.hpp"

#include <future>
#include <set>

namespace graphRuns
{
    using namespace alpaka;

    struct NoteScratch
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int /*only*/, auto addresses, int step, auto own) const
        {
            own[0] = 1;
            addresses[step] = reinterpret_cast<std::uintptr_t>(&own[0]);
        }
    };

    //! How many blocks of scratch a graph of 64 launches uses, which are in groups of `groupSize`.
    template<typename TTag>
    auto countScratchBlocks(int groupSize, int growth) -> std::size_t
    {
        constexpr int steps = 64;
        auto const queue = makeQueue<TTag>();
        auto addresses = allocBuf<std::uintptr_t>(getDev(queue), steps);
        int step = 0;
        auto const group = [&]
        {
            for(int const end = step + groupSize; step != end; ++step)
                forEach<TTag>(queue, 1, NoteScratch{}, addresses, step, threadScratch<char>(1024 + growth * step));
        };
        auto const all = [&]
        {
            while(step != steps)
                concurrently(queue, group);
        };
        enqueue(queue, record(queue, all));
        std::vector<std::uintptr_t> seen(steps);
        alpaka::memcpy(queue, seen, addresses);
        return std::set(seen.begin(), seen.end()).size();
    }

    BACKEND_TEST("a graph's steps reuse scratch across groups, within a large group, and as it grows")
    {
        CHECK(countScratchBlocks<TestType>(2, 0) <= 2);
        CHECK(countScratchBlocks<TestType>(64, 0) <= 9);
        CHECK(countScratchBlocks<TestType>(1, 200) <= 5);
    }

    DEVICE_TEST("runs of a graph on two queues take turns, also from within another graph")
    {
        Queue<TDev, NonBlocking> const first(dev);
        Queue<TDev, NonBlocking> const second(dev);
        std::atomic<int> running{0};
        std::atomic<int> overlaps{0};
        std::atomic<int> runs{0};
        auto const steps = [&]
        {
            enqueue(first, [&] { overlaps += running++; });
            enqueue(first, test::pause);
            enqueue(first, [&] { --running, ++runs; });
        };
        auto const graph = record(first, steps);
        auto const outer = record(first, [&] { enqueue(first, graph); });
        for(auto const& other : {graph, outer})
        {
            enqueue(first, graph);
            enqueue(second, other);
        }
        wait(dev);
        CHECK(runs == 4);
        CHECK(overlaps == 0);
    }

    DEVICE_TEST("no host task of a run follows one that has thrown")
    {
        Queue<TDev, NonBlocking> const queue(dev);
        int tries = 0;
        int followers = 0;
        auto const throwOnce = [&]
        {
            if(tries++ == 0)
                throw std::domain_error("the first run fails");
        };
        auto const graph = record(queue, [&] { enqueue(queue, throwOnce), enqueue(queue, [&] { ++followers; }); });
        enqueue(queue, graph);
        enqueue(queue, graph);
        CHECK_THROWS_AS(wait(queue), std::domain_error);
        CHECK(tries == 2);
        CHECK(followers == 1);
    }

    TEST_CASE("a long chain of graphs within graphs is recorded, run and dropped")
    {
        constexpr int depth = 50'000;
        QueueCpuBlocking const queue(DevCpu{});
        int count = 0;
        GraphOf<DevCpu> chain;
        for(int link = 0; link != depth; ++link)
            chain = record(queue, [&] { enqueue(queue, chain), enqueue(queue, [&] { ++count; }); });
        enqueue(queue, chain);
        CHECK(count == depth);
    }

    DEVICE_TEST("a call that fails halfway within record leaves none of its steps in a graph")
    {
        Queue<TDev, Blocking> const queue(dev);
        auto values = makeBuf(queue, {0, 0});
        auto const steps = [&]
        {
            alpaka::memset(queue, slice(values, Range{0, 1}), 1);
            try
            {
                alpaka::detail::CompoundStep const step(queue);
                alpaka::memset(queue, values, 2);
                throw std::bad_alloc();
            }
            catch(std::bad_alloc const&) // NOLINT(bugprone-empty-catch): the recording goes on.
            {
            }
        };
        if constexpr(std::is_same_v<TDev, DevCpu>)
        {
            enqueue(queue, record(queue, steps));
            CHECK(values[0] == 0x01010101);
            CHECK(values[1] == 0);
        }
        else
            test::checkRefused([&] { std::ignore = record(queue, steps); }, {"failed halfway"});
    }

    DEVICE_TEST("a wait for the device during another thread's recording leaves that graph whole")
    {
        Queue<TDev, Blocking> const queue(dev);
        auto values = makeBuf(queue, {0, 0});
        auto const steps = [&]
        {
            alpaka::memset(queue, slice(values, Range{0, 1}), 1);
            std::async(std::launch::async, [&] { wait(dev); }).get();
            alpaka::memset(queue, slice(values, Range{1, 2}), 2);
        };
        enqueue(queue, record(queue, [&] { concurrently(queue, steps); }));
        test::Ints result(2);
        alpaka::memcpy(queue, result, values);
        CHECK(result == test::Ints{0x01010101, 0x02020202});
    }

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
    TEST_CASE("a wait for the device during a recording covers the program's own streams, or throws", "[emu]")
    {
        auto const queue = makeQueue<TagGpuEmu>();
        auto const dev = getDev(queue);
        auto values = makeBuf(queue, {0});
        ApiEmu::Stream own = nullptr;
        REQUIRE(ApiEmu::streamCreate(&own) == ApiEmu::success);
        std::atomic<bool> isDone{false};
        auto const finishSlowly = [](ApiEmu::Stream, ApiEmu::Status, void* flag)
        {
            test::pause();
            *static_cast<std::atomic<bool>*>(flag) = true;
        };
        auto const waitElsewhere = [&] { std::async(std::launch::async, [&] { wait(dev); }).get(); };
        auto const steps = [&]
        {
            alpaka::memset(queue, values, 1);
            REQUIRE(ApiEmu::streamAddCallback(own, finishSlowly, &isDone) == ApiEmu::success);
            waitElsewhere();
            CHECK(isDone);
            std::ignore = getNativeHandle(queue);
            test::checkRefused(waitElsewhere, {"getNativeHandle"});
        };
        std::ignore = record(queue, steps);
        CHECK(ApiEmu::streamDestroy(own) == ApiEmu::success);
    }
#endif
} // namespace graphRuns

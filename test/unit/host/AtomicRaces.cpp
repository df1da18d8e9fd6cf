// The emulator's checks of atomics, each with a planted bug and its correct twin.

#include "Launching.hpp"

#ifdef ALPAKA_ACC_GPU_EMU_ENABLED
#    include <future>

namespace atomic_races
{
    using namespace alpaka;
    using test::checkRefused;
    using Acc = AccGpuEmu<DimInt<1>, int>;

    constexpr int blocks = 3;
    constexpr int threads = 64;
    constexpr int count = blocks * threads;
    //! Not 0, because only a write that changes an element is seen.
    constexpr int initial = 5;

    struct Thread
    {
        template<typename TSpace>
        using Array = detail::BasicAccessorFor<
            int,
            Extents<int, dynamic>,
            TSpace,
            alignof(int),
            detail::Layout::dense,
            detail::Mode::plain,
            true>;

        Acc const& acc;
        int block;
        int t;
        Array<space::Shared> shared;
        //! Eight elements that hold `initial`.
        Array<space::Global> global;
        bool buggy;

        void syncUnlessBuggy() const
        {
            if(!buggy)
                syncBlockThreads(acc);
        }

        void fence() const
        {
            mem_fence(acc, memory_scope::Device{});
        }

        //! All blocks share element 0 if `buggy`; otherwise each has its own.
        [[nodiscard]] auto slot() const -> int
        {
            return buggy ? 0 : block;
        }
    };

    //! All kernels are such functions, so that one launch is compiled.
    using Body = void (*)(Thread const&);

    struct Planted
    {
        Body body;
        bool buggy;

        void operator()(Acc const& acc, auto shared, auto global) const
        {
            body({acc, getIdx<Grid, Blocks>(acc)[0], getIdx<Block, Threads>(acc)[0], shared, global, buggy});
        }
    };

    struct Memory : test::Report<Dev<TagGpuEmu>>
    {
        Memory() : Report(test::deviceOf<TagGpuEmu>(), 8)
        {
            test::Ints const start(8, initial);
            alpaka::memcpy(queue, values, start);
        }

        void launch(Queue<Dev<TagGpuEmu>, Blocking> const& on, Body body, bool buggy)
        {
            exec<TagGpuEmu>(
                on,
                test::WorkDiv1(blocks, threads, 1),
                Planted{body, buggy},
                declareSharedView<int>(4),
                values);
        }
    };

    //! In every order, the correct kernel leaves `expected` in element 0.
    void checkClean(Body body, int expected)
    {
        for(std::uint64_t seed = 0; seed != 6; ++seed)
        {
            CAPTURE(seed);
            emu::ShuffledOrder const order(seed);
            Memory memory;
            memory.launch(memory.queue, body, false);
            CHECK(memory.read()[0] == expected);
        }
    }

    //! In every order, the buggy kernel is reported.
    void checkFound(Body body, std::initializer_list<std::string> parts)
    {
        for(std::uint64_t seed = 0; seed != 6; ++seed)
        {
            CAPTURE(seed);
            emu::ShuffledOrder const order(seed);
            Memory memory;
            auto const message = checkRefused([&] { memory.launch(memory.queue, body, true); }, parts);
            CHECK(message.find("Planted") != std::string::npos);
        }
    }

    TEST_CASE("an atomic of block scope on an element that other blocks update is found", "[emu]")
    {
        Body const allNarrow
            = [](Thread const& my) { atomicAdd(my.acc, &my.global[my.slot()], 1, hierarchy::Threads{}); };
        checkFound(allNarrow, {"element (0) of the extents (8)", "hierarchy::Threads at block", "hierarchy::Blocks"});
        checkClean(allNarrow, initial + threads);

        Body const oneNarrow = [](Thread const& my)
        {
            asAtomic(my.global)[my.slot()] += 1;
            if(my.block == 1 && my.t == 7)
                atomicAdd(my.acc, &my.global[my.slot()], 1, hierarchy::Threads{});
        };
        checkFound(oneNarrow, {"updated atomically at block", "hierarchy::Threads at block (1), thread (7)"});
        checkClean(oneNarrow, initial + threads);

        Body const byPointer = [](Thread const& my)
        {
            atomicAdd(my.acc, &declareSharedVar<unsigned, 0>(my.acc), 1, hierarchy::Threads{});
            atomicMax(my.acc, my.global.data() + 2 + my.slot(), my.t, hierarchy::Threads{});
        };
        checkFound(byPointer, {"the element at byte 8 of a buffer of 32 bytes"});
        checkClean(byPointer, initial);
    }

    TEST_CASE("a write of a global element before another thread's atomic is found", "[emu]")
    {
        Body const inBlock = [](Thread const& my)
        {
            if(my.t == 9)
                my.global[my.block] = 0;
            my.syncUnlessBuggy();
            atomicAdd(my.acc, &my.global[my.block], 1);
        };
        checkFound(
            inBlock,
            {"race on global", "of the extents (8)", "written at", "updated atomically at", "thread (9)"});
        checkClean(inBlock, threads);

        Body const acrossBlocks = [](Thread const& my)
        {
            if(my.t == 0 && my.block == my.slot())
                my.global[my.slot()] = -1;
            my.fence();
            syncBlockThreads(my.acc);
            asAtomic(my.global)[my.slot()] += 1;
        };
        checkFound(acrossBlocks, {"element (0)", "written at block (0), thread (0)"});
        checkClean(acrossBlocks, threads - 1);
    }

    TEST_CASE("a write of a global element after another thread's atomic is found", "[emu]")
    {
        Body const afterFunction = [](Thread const& my)
        {
            atomicAdd(my.acc, &my.global[my.block], 1);
            my.syncUnlessBuggy();
            if(my.t == threads - 1)
                my.global[my.block] = -1;
        };
        checkFound(afterFunction, {"race on global", "updated atomically at", "written at", "thread (63)"});
        checkClean(afterFunction, -1);

        Body const afterProxy = [](Thread const& my)
        {
            asAtomic(my.global)[my.block].max(my.global[my.block] + 1);
            my.syncUnlessBuggy();
            if(my.t == threads - 1)
                my.global[my.block] = -1;
        };
        checkFound(afterProxy, {"race on global", "thread (63)"});
        checkClean(afterProxy, -1);
    }

    TEST_CASE("a write of a shared element that races with an atomic is found", "[emu]")
    {
        Body const throughOneReference = [](Thread const& my)
        {
            if(my.t == 0)
            {
                auto& total = my.shared[1];
                total = 0;
                atomicAdd(my.acc, &total, 1);
            }
            my.syncUnlessBuggy();
            atomicAdd(my.acc, &my.shared[1], 1);
        };
        checkFound(throughOneReference, {"race on shared", "element (1) of the extents (4)", "thread (0)"});
        checkClean(throughOneReference, initial);

        Body const afterwards = [](Thread const& my)
        {
            atomicExch(my.acc, my.shared.data(), my.t);
            my.syncUnlessBuggy();
            if(my.t == threads - 1)
                my.shared[0] = 100;
        };
        checkFound(afterwards, {"race on shared", "thread (63)"});
        checkClean(afterwards, initial);
    }

    TEST_CASE("an atomic on a member races only with writes of that member", "[emu]")
    {
        struct Tally
        {
            int hits;
            int label;
        };

        Body const members = [](Thread const& my)
        {
            auto const tallies = declareSharedArray<Tally, 0, 2>(my.acc);
            if(my.t == 3)
                (my.buggy ? tallies[1].hits : tallies[1].label) = 1000;
            atomicAnd(my.acc, &tallies[1].hits, 1);
        };
        checkFound(members, {"element (1) of the extents (2)", "thread (3)"});
        checkClean(members, initial);
    }

    TEST_CASE("a fence and an atomic hand an element over between atomics and writes", "[emu]")
    {
        // The block that ends last collects the sums of all, and resets them and the counter.
        Body const lastBlock = [](Thread const& my)
        {
            atomicAdd(my.acc, &my.global[2 + my.block], 1, hierarchy::Threads{});
            if(!my.buggy)
                my.fence();
            syncBlockThreads(my.acc);
            if(my.t == 0)
                my.shared[0] = atomicAdd(my.acc, &my.global[1], 1) - initial;
            syncBlockThreads(my.acc);
            if(my.shared[0] != blocks - 1 || my.t >= blocks)
                return;
            atomicAdd(my.acc, &my.global[0], atomicOr(my.acc, &my.global[2 + my.t], 0) - initial);
            my.global[2 + my.t] = 0;
            if(my.t == 1)
                my.global[1] = 0;
        };
        checkFound(lastBlock, {"race on global"});
        checkClean(lastBlock, initial + count);

        Body const lockOfBlock = [](Thread const& my)
        {
            while(my.t == 0 && atomicCas(my.acc, &my.global[1], initial, 0) != initial)
                ;
            syncBlockThreads(my.acc);
            if(my.t == 4)
                my.global[0] += 1;
            if(!my.buggy)
                my.fence();
            syncBlockThreads(my.acc);
            if(my.t == 0)
                my.global[1] = initial;
        };
        checkFound(lockOfBlock, {"element (1)"});
        checkClean(lockOfBlock, initial + blocks);
    }

    TEST_CASE("an index of forEach that writes what others update atomically is found", "[emu]")
    {
        auto const sumOrReset = [](auto const& acc, int i, auto sum, int resetting)
        {
            atomicAdd(acc, &sum[0], 1, hierarchy::Threads{});
            if(i == resetting)
                sum[0] = 0;
        };
        auto const sumWithReset = [&](int resetting)
        {
            Memory memory;
            forEach<TagGpuEmu>(memory.queue, 600, sumOrReset, memory.values, resetting);
            return memory.read()[0];
        };
        checkRefused([&] { sumWithReset(0); }, {"written at index (0) and updated atomically at index (1)"});
        checkRefused([&] { sumWithReset(599); }, {"updated atomically at index (0) and written at index (599)"});
        CHECK(sumWithReset(-1) == initial + 600);
    }

    TEST_CASE("the atomics of a kernel on another queue are not taken for writes", "[emu]")
    {
        Body const addOften = [](Thread const& my)
        {
            for(int round = 0; round != 100; ++round)
                atomicAdd(my.acc, &my.global[0], 1);
        };
        Memory memory;
        auto const other = makeQueue<TagGpuEmu>();
        auto second = std::async(std::launch::async, [&] { memory.launch(other, addOften, false); });
        memory.launch(memory.queue, addOften, false);
        second.get();
        CHECK(memory.read()[0] == initial + 2 * 100 * count);
    }
} // namespace atomic_races
#endif

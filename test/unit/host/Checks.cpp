// Each check of the emulator, with a planted bug and its correct twin.

#include "Launching.hpp"

#ifdef ALPAKA_ACC_GPU_EMU_ENABLED
#    include <alpaka/core/Error.hpp>

#    include <algorithm>
#    include <future>
#    include <numeric>

namespace
{
    using Tag = alpaka::TagGpuEmu;
    using Acc = alpaka::AccGpuEmu<alpaka::DimInt<1>, int>;
    using Numbers = std::vector<int>;
    using Buffer = alpaka::Buf<Tag, int, alpaka::DimInt<1>, int>;
    using alpaka::syncBlockThreads;
    using alpaka::test::checkRefused;

    constexpr int blocks = 3;
    constexpr int threads = 64;
    constexpr int count = blocks * threads;

    struct Pair
    {
        int first;
        int second;
    };

    //! What a test's kernel works with. All kernels are functions of it, so that one launch is compiled.
    struct Thread
    {
        template<typename TSpace>
        using Array = alpaka::detail::BasicAccessorFor<
            int,
            alpaka::Extents<int, alpaka::dynamic>,
            TSpace,
            alignof(int),
            alpaka::detail::Layout::dense,
            alpaka::detail::Mode::plain,
            true>;

        Acc const& acc;
        int block;
        int t;
        Array<alpaka::space::Shared> shared;
        //! Zeroed, with an element for each thread of the grid.
        Array<alpaka::space::Global> global;
        bool buggy;

        void syncUnlessBuggy() const
        {
            if(!buggy)
                syncBlockThreads(acc);
        }

        void fence() const
        {
            alpaka::mem_fence(acc, alpaka::memory_scope::Device{});
        }
    };

    using Body = void (*)(Thread const&);

    struct Planted
    {
        Body body;
        bool buggy;

        void operator()(Acc const& acc, auto shared, auto global) const
        {
            auto const block = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0];
            body({acc, block, alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0], shared, global, buggy});
        }
    };

    auto queue() -> auto&
    {
        static auto shared = alpaka::makeQueue<Tag>();
        return shared;
    }

    auto zeros(int size = count) -> Buffer
    {
        auto buffer = alpaka::allocBuf<int>(alpaka::getDev(queue()), size);
        alpaka::memset(queue(), buffer, 0);
        return buffer;
    }

    auto download(Buffer const& buffer) -> Numbers
    {
        Numbers host(static_cast<std::size_t>(alpaka::getWidth(buffer)));
        alpaka::memcpy(queue(), host, buffer);
        return host;
    }

    auto grid(int blockCount = blocks)
    {
        return alpaka::makeWorkDiv(alpaka::Vec{blockCount}, alpaka::Vec{threads}, alpaka::Vec{1});
    }

    auto run(Body body, bool buggy = false) -> Numbers
    {
        auto global = zeros();
        alpaka::exec<Tag>(queue(), grid(), Planted{body, buggy}, alpaka::declareSharedView<int>(threads), global);
        return download(global);
    }

    //! In every order, the correct kernel leaves `expected` in element `at`.
    void checkClean(Body body, std::size_t at, int expected)
    {
        for(std::uint64_t seed = 0; seed != 4; ++seed)
        {
            CAPTURE(seed);
            alpaka::emu::ShuffledOrder const order(seed);
            CHECK(run(body)[at] == expected);
        }
    }

    //! In every order, the buggy kernel is reported.
    void checkFound(Body body, std::initializer_list<std::string> parts)
    {
        for(std::uint64_t seed = 0; seed != 4; ++seed)
        {
            CAPTURE(seed);
            alpaka::emu::ShuffledOrder const order(seed);
            auto const message = checkRefused([&] { run(body, true); }, parts);
            CHECK(message.find("Planted") != std::string::npos);
        }
    }
} // namespace

TEST_CASE("a missing barrier between a shared write and a read is found, whichever runs first", "[emu]")
{
    Body const readerLast = [](Thread const& my)
    {
        if(my.t == 2)
            my.shared[5] = 7;
        my.syncUnlessBuggy();
        if(my.t == 40)
            my.global[my.block] = my.shared[5];
    };
    checkFound(readerLast, {"race on shared", "element (5) of the extents (64)", "thread (2)", "thread (40)"});
    checkClean(readerLast, 1, 7);

    Body const readerFirst = [](Thread const& my)
    {
        my.shared[my.t] = my.t;
        syncBlockThreads(my.acc);
        my.global[my.block * threads + my.t] = std::max(my.shared[63], my.shared[my.t]);
        my.syncUnlessBuggy();
        my.shared[my.t] = 100;
    };
    checkFound(readerFirst, {"race on shared", "element (63)", "read at block", "written at block"});
    checkClean(readerFirst, 70, 63);
}

TEST_CASE("shared races are found in static arrays, packs, structs and against atomics", "[emu]")
{
    Body const packs = [](Thread const& my)
    {
        auto const tile = alpaka::declareSharedArray<int, 0, 4 * threads>(my.acc);
        alpaka::store(tile, 4 * my.t, alpaka::Pack<int, 4>::all(my.t));
        my.syncUnlessBuggy();
        my.global[my.block * threads + my.t] = tile[7];
    };
    checkFound(packs, {"element (7) of the extents (256)"});
    checkClean(packs, 0, 1);

    Body const members = [](Thread const& my)
    {
        auto const pairs = alpaka::declareSharedArray<Pair, 0, 2, threads>(my.acc);
        if(my.t % 2 == 0 || my.buggy)
            pairs(1, my.t / 2).first = my.t;
        else
            pairs(1, my.t / 2).second = my.t;
        syncBlockThreads(my.acc);
        my.global[my.block * threads + my.t] = pairs(1, 2).first + pairs(1, 2).second;
    };
    checkFound(members, {"race on shared", "of the extents (2, 64)"});
    checkClean(members, 0, 9);

    Body const counter = [](Thread const& my)
    {
        if(my.t == 9)
            my.shared[0] = 0;
        my.syncUnlessBuggy();
        alpaka::atomicAdd(my.acc, &my.shared[0], 1, alpaka::hierarchy::Threads{});
        alpaka::asAtomic(my.shared)[0] += 1;
        syncBlockThreads(my.acc);
        my.global[my.block * threads + my.t] = my.shared[0];
    };
    checkFound(counter, {"element (0)", "updated atomically", "thread (9)"});
    checkClean(counter, 0, 2 * threads);
}

TEST_CASE("a warp operation orders its own lanes and no others", "[emu]")
{
    Body const exchange = [](Thread const& my)
    {
        my.shared[my.t] = my.t;
        alpaka::warp::ballot(my.acc, 1);
        my.global[my.block * threads + my.t] = my.shared[my.t ^ (my.buggy ? 32 : 1)];
        alpaka::warp::shfl(my.acc, 0, 0);
        my.shared[my.t] = -2;
    };
    checkFound(exchange, {"race on shared"});
    checkClean(exchange, 6, 7);
}

TEST_CASE("a barrier that only some living threads reach is found", "[emu]")
{
    Body const branch = [](Thread const& my)
    {
        if(my.t >= 48)
            return;
        if(my.t < 16 || !my.buggy)
            syncBlockThreads(my.acc);
        my.global[my.block * threads + my.t] = alpaka::syncBlockThreadsPredicate<alpaka::BlockCount>(my.acc, 1);
    };
    checkFound(branch, {"only some of the block's living threads", "Checks.cpp:", "block (", "thread ("});
    checkClean(branch, 0, 48);
}

TEST_CASE("a warp operation that only some living lanes reach is found", "[emu]")
{
    Body const skipped = [](Thread const& my)
    {
        if(my.t % 32 >= 8)
            return;
        if(my.t != 3 || !my.buggy)
            my.global[my.block * threads + my.t] = static_cast<int>(alpaka::warp::ballot(my.acc, 1));
        syncBlockThreads(my.acc);
    };
    checkFound(skipped, {"only some of the warp's living lanes", "thread (3) waits at"});
    checkClean(skipped, 0, 0xff);

    Body const twoCalls = [](Thread const& my)
    {
        auto& out = my.global[my.block * threads + my.t];
        if(my.t < 4)
            out = static_cast<int>(alpaka::warp::activemask(my.acc));
        if(my.t < 4 && my.buggy)
            out += alpaka::warp::shfl_xor(my.acc, my.t, 1);
        else
            out += alpaka::warp::shfl_down(my.acc, my.t, 8);
    };
    checkFound(twoCalls, {"only some of the warp's living lanes"});
    checkClean(twoCalls, 1, 0xf + 9);
}

TEST_CASE("two threads that write one global element are found", "[emu]")
{
    Body const inBlock = [](Thread const& my)
    {
        if(my.t == 1)
            my.global[my.block] += 1;
        my.syncUnlessBuggy();
        if(my.t == 50)
            my.global[my.block] += 2;
    };
    checkFound(inBlock, {"race on global", "of the extents (192)", "thread (1)", "thread (50)"});
    checkClean(inBlock, 2, 3);

    Body const acrossBlocks = [](Thread const& my)
    {
        syncBlockThreads(my.acc);
        if(my.t == 0 && my.buggy)
            my.global[8] += 1;
        else if(my.t == 0)
            alpaka::atomicAdd(my.acc, &my.global[8], 1);
        syncBlockThreads(my.acc);
    };
    checkFound(acrossBlocks, {"race on global", "element (8)"});
    checkClean(acrossBlocks, 8, blocks);
}

TEST_CASE("data may be handed over under a lock or a flag", "[emu]")
{
    Body const locked = [](Thread const& my)
    {
        while(alpaka::atomicCas(my.acc, &my.global[0], 0, 1) != 0)
            ;
        my.fence();
        if(!my.buggy)
            my.global[1] += 1;
        my.fence();
        if(my.t % 2 == 0)
            alpaka::atomicExch(my.acc, &my.global[0], 0);
        else
            my.global[0] = 0;
        if(my.buggy)
            my.global[1] += 1;
    };
    checkFound(locked, {"race on global", "element (1)"});
    checkClean(locked, 1, count);

    // Whichever block ends last sums what all threads have written, and one thread speaks for each block.
    Body const lastBlock = [](Thread const& my)
    {
        if(my.t != 0)
            my.global[my.block * threads + my.t] = 1;
        my.fence();
        syncBlockThreads(my.acc);
        if(my.t == 0)
            my.shared[0] = alpaka::atomicAdd(my.acc, &my.global[0], 1);
        syncBlockThreads(my.acc);
        if(my.shared[0] == blocks - 1 && my.t != 0)
            my.global[my.t] += my.global[threads + my.t] + my.global[2 * threads + my.t];
    };
    checkClean(lastBlock, 5, blocks);

    Body const flag = [](Thread const& my)
    {
        my.shared[my.t] = 0;
        syncBlockThreads(my.acc);
        if(my.t == 63)
        {
            my.shared[1] = 42;
            my.fence();
            alpaka::atomicExch(my.acc, &my.shared[0], 1);
        }
        while(alpaka::atomicAdd(my.acc, &my.shared[0], 0) == 0)
            ;
        my.fence();
        if(my.t == 0)
            my.global[my.block] = my.shared[1];
    };
    checkClean(flag, 2, 42);
}

TEST_CASE("two indices of forEach that write one element are found", "[emu]")
{
    auto const scatter = [](auto const&, auto at, auto bins, auto scratch, bool buggy)
    {
        scratch[0] = at.x();
        if(buggy)
            bins[at.y()] += scratch[0];
        else
            alpaka::asAtomic(bins)[at.y()] += scratch[0];
    };
    // More indices than resident threads, so that scratch is reused.
    auto const sums = [&](bool buggy)
    {
        auto bins = zeros(3000);
        alpaka::Box const box{alpaka::Vec{7, 2}, alpaka::Vec{3000, 5}};
        alpaka::forEach<Tag>(queue(), box, scatter, bins, alpaka::threadScratch<int>(1), buggy);
        return download(bins);
    };
    checkRefused([&] { sums(true); }, {"element (7) of the extents (3000)", "index (7, 2)", "index (7, 3)"});
    CHECK(sums(false).back() == 9);
}

TEST_CASE("later blocks may reuse a slot", "[emu]")
{
    constexpr int manyBlocks = 130;
    auto const countBySlot = [](Acc const& acc, std::size_t slot, auto counts, bool buggy)
    {
        counts[slot] += 1;
        if(buggy && alpaka::oncePerBlock(acc))
            return;
        syncBlockThreads(acc);
    };
    auto counts = zeros(static_cast<int>(alpaka::getThreadSlotCount<Tag>(alpaka::getDev(queue()))));
    auto const launch = [&](bool buggy)
    { alpaka::exec<Tag>(queue(), grid(manyBlocks), countBySlot, alpaka::threadSlot, counts, buggy); };
    launch(false);
    auto const host = download(counts);
    CHECK(std::ranges::max(host) == 2);
    CHECK(std::accumulate(host.begin(), host.end(), 0) == manyBlocks * threads);
    checkRefused([&] { launch(true); }, {"no thread may return before"});
}

TEST_CASE("with slots, no lane may return before its warp's last operation", "[emu]")
{
    auto const vote = [](Acc const& acc, std::size_t, int firstReturning)
    {
        if(alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0] < firstReturning)
            alpaka::warp::ballot(acc, 1);
    };
    auto const launch = [&](int firstReturning)
    { alpaka::exec<Tag>(queue(), alpaka::makeWorkDiv(200, 48, 1), vote, alpaka::threadSlot, firstReturning); };
    CHECK_NOTHROW(launch(48));
    CHECK_NOTHROW(launch(32));
    checkRefused([&] { launch(40); }, {"no thread may return before its warp's last operation"});
}

TEST_CASE("a write next to a buffer or into its padding is found", "[emu]")
{
    auto const poke = [](auto const&, int i, int* first, std::ptrdiff_t offset)
    {
        if(i == 3)
            first[offset] = 0;
    };
    auto const write
        = [&](int* first, std::ptrdiff_t offset) { alpaka::forEach<Tag>(queue(), 5, poke, first, offset); };
    auto line = zeros(10);
    checkRefused([&] { write(line.data(), 10); }, {"byte 40 is past the end of a buffer of 40", "index (3)"});
    checkRefused([&] { write(line.data(), -1); }, {"byte -4 is before", "index (3)"});
    checkRefused([&] { write(line.data(), 30); }, {"byte 120 is past the end", "in the kernel"});
    CHECK_NOTHROW(write(line.data(), 0));
    CHECK_NOTHROW(write(line.data(), 9));

    auto image = alpaka::allocBuf<int>(alpaka::getDev(queue()), alpaka::Vec{4, 10});
    alpaka::memset(queue(), image, 0);
    auto const pitch = static_cast<std::ptrdiff_t>(alpaka::getPitchesInBytes(image)[0] / sizeof(int));
    checkRefused([&] { write(image.data(), 10); }, {"byte 40 of row 0 is in the padding", "index (3)"});
    checkRefused([&] { write(image.data(), 3 * pitch - 1); }, {"of row 2 is in the padding"});
    CHECK_NOTHROW(write(image.data(), 3 * pitch + 9));
}

TEST_CASE("a stray write through a pointer that is no argument is found by the next copy", "[emu]")
{
    static int* hidden = nullptr;
    auto other = zeros(10);
    hidden = other.data();
    Body const body = [](Thread const& my) { hidden[my.buggy ? 10 : 9] = 1; };
    // On a fresh stack: a stale copy of the address in the launch's padding bytes would get the buffer watched at once.
    std::async(std::launch::async, [&] { run(body, true); }).get();
    checkRefused([&] { download(other); }, {"past the end", "before this copy"});
    run(body, false);
    CHECK(download(other).back() == 1);
}

TEST_CASE("a pointer that the device cannot follow is refused at the launch", "[emu]")
{
    struct Fields
    {
        int const* values;
    };

    auto const launch = [](int const* plain, int const* bundled)
    {
        auto const kernel = [](auto const&, int, int const*, Fields) {};
        alpaka::forEach<Tag>(queue(), 1, kernel, plain, alpaka::bundle<Fields>(bundled));
    };
    Numbers const host(4);
    auto const device = zeros(4);
    alpaka::PlatformEmu const platform;
    auto const elsewhere = alpaka::allocBuf<int>(alpaka::getDevByIdx(platform, 1), 4);
    auto const managed = alpaka::allocManagedBuf<int>(alpaka::DevCpu{}, platform, 4);
    checkRefused([&] { launch(host.data(), nullptr); }, {"argument 1 of the kernel", "host pointer"});
    checkRefused([&] { launch(nullptr, host.data()); }, {"argument 2 of the kernel", "host pointer"});
    checkRefused([&] { launch(elsewhere.data(), nullptr); }, {"another device"});
    CHECK_NOTHROW(launch(device.data(), device.data() + 4));
    CHECK_NOTHROW(launch(managed.data(), nullptr));
}

TEST_CASE("a seed shuffles blocks and threads, the same way each time", "[emu]")
{
    auto const turns = [](std::uint64_t seed)
    {
        static int next = 0;
        next = 0;
        alpaka::emu::ShuffledOrder const order(seed);
        return run([](Thread const& my) { my.global[my.block * threads + my.t] = next++; });
    };
    auto const ascending = turns(0);
    CHECK(std::ranges::is_sorted(ascending));
    CHECK(turns(1) == turns(1));
    CHECK(turns(1) != turns(2));
    bool blocksMoved = false;
    for(std::uint64_t seed = 1; seed != 6; ++seed)
    {
        auto shuffled = turns(seed);
        blocksMoved = blocksMoved || shuffled[0] >= threads;
        CHECK(!std::is_sorted(shuffled.begin(), shuffled.begin() + threads));
        std::ranges::sort(shuffled);
        CHECK(shuffled == ascending);
    }
    CHECK(blocksMoved);
}

TEST_CASE("the line that a GPU prints has numbers and the kernel's name, and is cut to fit", "[emu]")
{
    alpaka::detail::FailureLine line;
    alpaka::detail::appendPart(line, alpaka::Vec<alpaka::DimInt<3>, long long>{0, 100, -9223372036854775807LL - 1});
    line.putType(alpaka::detail::signatureWith<alpaka::Grid>());
    CHECK_THAT(line.text, Catch::Matchers::StartsWith("(0, 100, -9223372036854775808) alpaka::"));
    CHECK_THAT(line.text, Catch::Matchers::EndsWith("Grid"));
    alpaka::detail::appendPart(line, std::string(1000, 'x'));
    CHECK(std::string(line.text).size() == sizeof line.text - 1);
}
#endif

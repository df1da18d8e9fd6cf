// Slots and scratch memory for each running thread.

#include "Launching.hpp"

#if defined(_OPENMP)
#    include <omp.h>
#endif

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    //! Holds the slot's flag and fills the scratch, lets others run by calling `meanwhile`, then looks at both again.
    template<typename TChecks, typename TFlags, typename TBytes, typename TGrid, typename TMeanwhile>
    ALPAKA_FN_ACC void holdSlot(
        TChecks const& check,
        int mine,
        TFlags flags,
        std::size_t slot,
        TBytes bytes,
        TGrid grid,
        TMeanwhile meanwhile)
    {
        check(slot < flags.size());
        if(slot >= flags.size())
            return;
        check(atomicCas(check.acc, &flags[slot], 0, mine) == 0);
        bytes[0] = bytes[2] = static_cast<char>(mine % 100);
        for(int i = 0; i != 6; ++i)
            grid(i / 3, i % 3) = mine + i;
        meanwhile();
        check(bytes[0] == mine % 100 && bytes[2] == mine % 100);
        for(int i = 0; i != 6; ++i)
            check(grid(i / 3, i % 3) == mine + i);
        check(atomicExch(check.acc, &flags[slot], 0) == mine);
        // The next thread with this slot must find it released.
        mem_fence(check.acc, memory_scope::Device{});
    }

    struct HoldAtBarrier
    {
        template<typename TAcc, typename TReport, typename... TArgs>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, int salt, TArgs... args) const
        {
            Checks const check(acc, report);
            int const thread = getIdx<Grid, Threads>(acc)[0];
            auto& block = declareSharedVar<int, 0>(acc);
            if(oncePerBlock(acc))
                block = getIdx<Grid, Blocks>(acc)[0];
            holdSlot(check, salt + thread, args..., [&] { syncBlockThreads(acc); });
            check(block == thread / getWorkDiv<Block, Threads>(acc)[0]);
            atomicAdd(acc, &report[2 + thread], 1);
        }
    };

    struct HoldInForEach
    {
        template<typename TAcc, typename TReport, typename... TArgs>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int i, TReport report, int salt, TArgs... args) const
        {
            holdSlot(Checks(acc, report), salt + i, args..., [&] { mem_fence(acc, memory_scope::Device{}); });
            atomicAdd(acc, &report[2 + i], 1);
        }
    };

    //! More than the emulator's resident threads.
    constexpr int threadCount = 9600;

    //! Runs both kernels on a queue of its own. It asserts nothing, so that any host thread may call it.
    template<typename TTag>
    auto holdSlots(int salt = 1) -> Ints
    {
        auto const dev = deviceOf<TTag>();
        Report report(dev, 2 + threadCount);
        Report flags(dev, static_cast<int>(getThreadSlotCount<TTag>(dev)));
        auto const bytes = threadScratch<char>(3);
        auto const grid = threadScratch<double>(Vec{2, 3});
        int const threads = threadsOf<TTag>(96);
        WorkDiv1 const workDiv(threadCount / threads, threads, 1);
        exec<TTag>(report.queue, workDiv, HoldAtBarrier{}, report.values, salt, flags.values, threadSlot, bytes, grid);
        forEach<TTag>(
            report.queue,
            threadCount,
            HoldInForEach{},
            report.values,
            salt,
            flags.values,
            threadSlot,
            bytes,
            grid);
        return report.read();
    }

    void checkSlotsWereHeld(Ints const& report)
    {
        int const failedLine = report.at(0);
        CHECK(failedLine == 0);
        CHECK(report.at(1) == 2 * threadCount);
        checkAllAre({report.begin() + 2, report.end()}, 2);
    }

    struct Locate
    {
        template<typename TAcc, typename TAddresses, typename TScratch>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TAddresses addresses, TScratch scratch) const
        {
            addresses[getIdx<Grid, Threads>(acc)] = reinterpret_cast<std::uintptr_t>(&scratch[0]);
        }
    };
} // namespace

BACKEND_TEST("no two running threads hold one slot or share scratch, and they see their logical indices")
{
    checkSlotsWereHeld(holdSlots<TestType>());
}

BACKEND_TEST("launches that overlap on different queues have separate scratch")
{
    Ints other;
    std::thread host([&] { other = holdSlots<TestType>(1000001); });
    auto const own = holdSlots<TestType>();
    host.join();
    checkSlotsWereHeld(own);
    checkSlotsWereHeld(other);
}

#if defined(_OPENMP)
BACKEND_TEST("slots stay distinct with one OpenMP thread, with many, and inside a parallel region")
{
    int const usual = omp_get_max_threads();
    for(int const threads : {1, 5})
    {
        omp_set_num_threads(threads);
        checkSlotsWereHeld(holdSlots<TestType>());
    }
    omp_set_num_threads(usual);

    Ints reports[2];
#    pragma omp parallel for num_threads(2)
    for(int caller = 0; caller < 2; ++caller)
        reports[caller] = holdSlots<TestType>(1 + 1000000 * caller);
    for(auto const& report : reports)
        checkSlotsWereHeld(report);
}
#endif

BACKEND_TEST("scratch is laid out for the device, reused by its queue, and does not grow with the problem")
{
    auto const queue = makeQueue<TestType>();
    int const threads = threadsOf<TestType>(2);
    auto const locate = [&](auto const& on, int blocks, std::size_t elements)
    {
        auto addresses = allocBuf<std::uintptr_t, int>(getDev(on), threads);
        exec<TestType>(on, WorkDiv1(blocks, threads, 1), Locate{}, addresses, threadScratch<float>(elements));
        std::vector<std::uintptr_t> result(addresses.size());
        alpaka::memcpy(on, result, addresses);
        return result;
    };
    auto const addresses = locate(queue, 1, 3);
    CHECK(addresses[0] % 64 == 0);
    if(threads > 1 && std::is_same_v<Dev<TestType>, DevCpu>)
        CHECK(addresses[1] - addresses[0] >= 64);
    else if(threads > 1)
        CHECK(addresses[1] - addresses[0] == sizeof(float));
    CHECK(locate(makeQueue<TestType>(), 1, 3) != addresses);
    CHECK(locate(queue, 1, 3) == addresses);

    // More than any machine can address, so the error tells how many threads the scratch was meant for.
    constexpr std::size_t elements = std::size_t{1} << 61U;
    auto const threadsAskedFor = [&](int blocks)
    {
        auto const message = checkRefused(
            [&] { locate(queue, blocks, elements); },
            {std::to_string(elements * sizeof(float)) + " bytes per thread for "});
        return std::stoul(message.substr(message.find(" for ") + 5));
    };
    auto const count = threadsAskedFor(1000000);
    CHECK(count >= 1);
    CHECK(count <= getThreadSlotCount<TestType>(getDev(queue)));
    CHECK(threadsAskedFor(10000000) == count);
    CHECK(locate(queue, 1, 3)[0] != 0);
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
TEST_CASE("a kernel's occupancy is asked again only for another block", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu>();
    auto const questionsFor = [&](int threads, int sharedInts)
    {
        auto const before = emu::callCount("residentBlocks");
        auto const kernel = [](auto const& /*acc*/, auto scratch, auto /*shared*/) { scratch[0] = 1; };
        auto const shared = declareSharedView<int>(sharedInts);
        exec<TagGpuEmu>(queue, makeWorkDiv(2, threads, 1), kernel, threadScratch<int>(1), shared);
        return emu::callCount("residentBlocks") - before;
    };
    CHECK(questionsFor(4, 1) == 1);
    CHECK(questionsFor(4, 1) == 0);
    CHECK(questionsFor(8, 1) == 1);
    CHECK(questionsFor(8, 2) == 1);
}
#endif

#include "Launching.hpp"

#include <limits>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    template<typename T, typename TAcc, typename TChecks>
    ALPAKA_FN_ACC void checkOperations(TAcc const& acc, TChecks const& check, T* cell)
    {
        *cell = 10;
        check(atomicAdd(acc, cell, 5) == 10);
        check(atomicSub(acc, cell, 3) == 15);
        check(atomicMin(acc, cell, 20) == 12);
        check(atomicMin(acc, cell, 7) == 12);
        check(atomicMax(acc, cell, 2) == 7);
        check(atomicMax(acc, cell, 9) == 7);
        check(atomicCas(acc, cell, 8, 1) == 9);
        check(atomicOp<AtomicCas>(acc, cell, 9, 6) == 9);
        check(atomicOp<AtomicExch>(acc, cell, 12) == 6);
        if constexpr(std::is_integral_v<T>)
        {
            check(atomicAnd(acc, cell, 10) == 12);
            check(atomicOr(acc, cell, 9) == 8);
            check(atomicXor(acc, cell, 3) == 9);
            check(atomicInc(acc, cell, 11) == 10);
            check(atomicInc(acc, cell, 11) == 11);
            check(*cell == 0);
            constexpr T before[] = {0, 3, 5, 7};
            constexpr T after[] = {5, 2, 4, 5};
            for(int i = 0; i != 4; ++i)
            {
                *cell = before[i];
                check(atomicDec(acc, cell, 5) == before[i] && *cell == after[i]);
            }
            constexpr T most = std::numeric_limits<T>::max();
            *cell = 0;
            check(atomicDec(acc, cell) == 0 && *cell == most);
            check(atomicInc(acc, cell, hierarchy::Blocks{}) == most);
            check(atomicInc(acc, cell, mem_order::seq_cst) == 0);
            check(atomicCas(acc, cell, 1, 2, mem_order::acquire, hierarchy::Threads{}) == 1);
            mem_fence(acc, mem_order::release, memory_scope::Block{});
            check(atomicOp<AtomicAdd>(acc, cell, 3, mem_order::relaxed) == 2);
            // The top bit tells a signed comparison from an unsigned one.
            atomicMin(acc, cell, static_cast<T>(-1));
            check(*cell == (std::is_signed_v<T> ? static_cast<T>(-1) : 5));
            atomicMax(acc, cell, static_cast<T>(-2));
            check(*cell == static_cast<T>(std::is_signed_v<T> ? -1 : -2));
        }
        else
        {
            constexpr T nan = std::numeric_limits<T>::quiet_NaN();
            atomicMin(acc, cell, nan);
            atomicMax(acc, cell, nan);
            check(atomicAdd(acc, cell, nan) == 12);
            atomicAdd(acc, cell, 1);
            check(!(*cell >= 0) && !(*cell < 0));
            atomicMax(acc, cell, -3);
            atomicMin(acc, cell, -4);
            check(atomicExch(acc, cell, nan) == -4);
            atomicCas(acc, cell, nan, 0);
            atomicCas(acc, cell, -T{0}, 1);
            check(*cell == 0);
        }
    }

    template<typename... Ts>
    struct UseEachOperation
    {
        template<typename TAcc, typename TReport, typename... TCells>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, TCells... global) const
        {
            Checks const check(acc, report);
            for(int inShared = 0; inShared != 2; ++inShared)
                (checkOperations(acc, check, inShared == 0 ? &global[0] : &declareSharedVar<Ts, 0>(acc)), ...);
        }
    };

    template<typename TTag, typename... Ts>
    void checkTypes()
    {
        checkInBlocksOf<TTag>(1, UseEachOperation<Ts...>{}, threadScratch<Ts>(1)...);
    }

    //! Each thread adds 1 to every counter of `report`, the last by way of its block's shared total.
    struct Compete
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report) const
        {
            auto& total = declareSharedVar<double, 0>(acc);
            if(oncePerBlock(acc))
                total = 0;
            syncBlockThreads(acc);
            atomicAdd(acc, &total, 1.0, hierarchy::Threads{});
            atomicAdd(acc, &report[0], 1, hierarchy::Grids{});
            atomicInc(acc, &report[1], 1 << 30);
            for(int seen = 0, expected = -1; seen != expected;)
            {
                expected = seen;
                seen = atomicCas(acc, &report[2], expected, expected + 1);
            }
            syncBlockThreads(acc);
            if(oncePerBlock(acc))
                atomicAdd(acc, &report[3], static_cast<int>(total), hierarchy::Blocks{});
        }
    };

    struct CountNarrow
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int i, auto bytes, auto shorts) const
        {
            atomicAdd(acc, &bytes[5 + i % 2], 1);
            --shorts[i % 2 * 2];
        }
    };

    struct LastOneSums
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto report, auto parts, auto arrived) const
        {
            int const block = getIdx<Grid, Blocks>(acc)[0];
            parts[block] = block + 1;
            if(atomicInc(acc, &arrived[0], mem_order::acq_rel, hierarchy::Blocks{}) + 1 == parts.size())
                for(int const part : parts)
                    report[0] += part;
        }
    };

    struct FillHistogram
    {
        template<typename TAcc, typename TBins>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int i, TBins bins) const
        {
            atomicAdd(acc, &bins[i % 4], 1);
        }
    };
} // namespace

BACKEND_TEST("each atomic returns the old value and stores the new one, for all types, in global and shared memory")
{
    checkTypes<TestType, int, unsigned, long, unsigned long, long long, unsigned long long, float, double>();
    checkTypes<TestType, std::int8_t, std::uint8_t, short, unsigned short>();
}

BACKEND_TEST("atomics on 8 and 16 bits lose no update, and leave their neighbours alone")
{
    auto const queue = makeQueue<TestType>();
    // Neither array ends with a whole word.
    std::vector<std::uint8_t> bytes(7, 1);
    std::vector<short> shorts(3, 1);
    auto onDevice = std::pair(makeBuf(queue, bytes), makeBuf(queue, shorts));
    forEach<TestType>(queue, 3000, CountNarrow{}, onDevice.first, asAtomic(onDevice.second));
    memcpy(queue, bytes, onDevice.first);
    memcpy(queue, shorts, onDevice.second);
    constexpr std::uint8_t sum = 1501 % 256;
    CHECK(bytes == std::vector<std::uint8_t>{1, 1, 1, 1, 1, sum, sum});
    CHECK(shorts == std::vector<short>{-1499, 1, -1499});
}

BACKEND_TEST("an atomic that releases hands its thread's writes to one that acquires")
{
    auto const queue = makeQueue<TestType>();
    auto parts = makeBuf(queue, std::vector<int>(40));
    auto arrived = makeBuf(queue, {0U});
    checkAllAre(reportOfExec<TestType>(1, WorkDiv1(40, 1, 1), LastOneSums{}, parts, arrived), 820);
}

BACKEND_TEST("no update is lost among those who compete")
{
    int const threads = threadsOf<TestType>(50);
    checkAllAre(reportOfExec<TestType>(4, WorkDiv1(5000 / threads, threads, 1), Compete{}), 5000);
}

BACKEND_TEST("two queues fill one histogram")
{
    Report report(deviceOf<TestType>(), 4);
    auto const first = makeQueue<TestType, NonBlocking>();
    auto const second = makeQueue<TestType, NonBlocking>();
    for(int round = 0; round != 5; ++round)
        for(auto const& queue : {first, second})
            forEach<TestType>(queue, 40000, FillHistogram{}, report.values);
    wait(getDev(first));
    checkAllAre(report.read(), 100000);
}

TEST_CASE("an operation can be called without atomicity")
{
    int value = 3;
    CHECK(AtomicAdd{}(&value, 4) == 3);
    CHECK(AtomicCas{}(&value, 7, 1) == 7);
    CHECK(value == 1);
    static_assert(std::is_empty_v<AtomicAdd> && std::is_empty_v<AtomicCas>);
}

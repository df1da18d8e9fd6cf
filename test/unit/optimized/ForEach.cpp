// What must stay right when the compiler vectorises forEach, and sizes that only optimised code gets through.

#include "Launching.hpp"

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    //! Not a multiple of any vector's width.
    constexpr int count = 10007;

    struct Scatter
    {
        template<typename TAcc, typename TBins, typename TKeys>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int i, TBins bins, TKeys keys) const
        {
            atomicAdd(acc, &bins[keys[i]], 1);
            atomicAdd(acc, &bins[keys[i]], 1, hierarchy::Threads{});
            atomicAdd(acc, &bins[keys[i]], 1, hierarchy::Blocks{});
        }
    };

    template<typename TArray>
    ALPAKA_FN_ACC auto lookUp(TArray& table, int i, int key) -> int
    {
        for(int at = 0; at != 4; ++at)
            table[at] = 4 * i + at;
        return table[key];
    }

    struct UseLocalArray
    {
        template<typename TAcc, typename TOut, typename TKeys>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TOut out, TKeys keys) const
        {
            int table[4];
            out[i] = lookUp(table, i, keys[i]);
        }
    };

    struct UseScratch
    {
        template<typename TAcc, typename TOut, typename TKeys, typename TScratch>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TOut out, TKeys keys, TScratch table) const
        {
            out[i] = lookUp(table, i, keys[i]);
        }
    };

    auto makeKeys() -> Ints
    {
        Ints keys(count);
        for(int i = 0; i != count; ++i)
            keys[i] = i / 3 % 4;
        return keys;
    }
} // namespace

BACKEND_TEST("a histogram by atomicAdd in forEach is exact")
{
    Ints expected(4);
    for(int const key : makeKeys())
        expected[key] += 3;
    CHECK(reportOfForEach<TestType>(4, count, Scatter{}, makeBuf(makeQueue<TestType>(), makeKeys())) == expected);
}

BACKEND_TEST("indices share neither a local array nor scratch")
{
    auto expected = makeKeys();
    auto const keys = makeBuf(makeQueue<TestType>(), expected);
    for(int i = 0; i != count; ++i)
        expected[i] += 4 * i;
    CHECK((reportOfForEach<TestType>(count, count, UseLocalArray{}, keys) == expected));
    CHECK((reportOfForEach<TestType>(count, count, UseScratch{}, keys, threadScratch<int>(4)) == expected));
}

#if !ALPAKA_DEVICE_COMPILER
BACKEND_TEST("a throw inside forEach reaches the caller")
{
    auto const kernel = [](auto const&, int i, auto out)
    {
        if(i == 7001)
            throw std::domain_error("from index 7001");
        out[i] = i;
    };
    CHECK_THROWS_WITH(reportOfForEach<TestType>(count, count, kernel), "from index 7001");
}
#endif

// A sanitizer's checks would make billions of iterations too slow.
#if !ALPAKA_DEVICE_COMPILER && !ALPAKA_ADDRESS_SANITIZER
TEST_CASE("more than 2^32 indices are each visited once")
{
    auto const queue = makeQueue<TagCpuSerial>();
    std::vector<std::uint64_t> firstAndCount(2 * 5);
    auto const noteRun = [](auto const& acc, auto out)
    {
        auto const range = uniformElements(acc, (std::uint64_t{1} << 32U) + 5);
        auto const block = getIdx<Grid, Blocks>(acc)[0];
        out[2 * block] = *range.begin();
        std::uint64_t visits = 0;
        for([[maybe_unused]] auto const i : range)
            ++visits;
        out[2 * block + 1] = visits;
    };
    constexpr std::uint64_t run = 1 << 30;
    exec<TagCpuSerial>(queue, WorkDivMembers<Dim1, std::uint64_t>(5, 1, run), noteRun, firstAndCount);
    CHECK(firstAndCount == std::vector<std::uint64_t>{0, run, run, run, 2 * run, run, 3 * run, run, 4 * run, 5});

    // Each index fits an int, but not their number. Serial has one slot.
    std::vector<std::uint64_t> visitsOfRow(65537);
    auto const visit = [](auto const&, auto index, auto out, std::size_t slot) { ++out[index.y() + slot]; };
    forEach<TagCpuSerial>(queue, Vec{65537, 65537}, visit, visitsOfRow, threadSlot);
    checkAllAre({visitsOfRow.begin(), visitsOfRow.end()}, 65537);
}
#endif

// What the library keeps of memory, and what happens when there is none left.

#include "Gate.hpp"
#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <numeric>
#include <set>

namespace
{
    struct PoolLimit
    {
        explicit PoolLimit(std::size_t bytes)
        {
            alpaka::setPoolLimitBytes(0);
            alpaka::setPoolLimitBytes(bytes);
        }

        PoolLimit(PoolLimit const&) = delete;
        auto operator=(PoolLimit const&) -> PoolLimit& = delete;

        ~PoolLimit()
        {
            alpaka::setPoolLimitBytes(usual);
        }

        std::size_t usual = alpaka::getPoolLimitBytes();
    };

    struct FillBothSharedAreas
    {
        template<typename TAcc, typename TReport, typename TRest>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, TRest rest) const
        {
            auto& variable = alpaka::declareSharedVar<char[1024], 0>(acc);
            variable[0] = 1;
            variable[1023] = 2;
            rest[0] = 4;
            rest[rest.size() - 1] = 8;
            report[0] = variable[0] + variable[1023] + rest[0] + rest[rest.size() - 1];
        }
    };
} // namespace

TEST_CASE("the pool keeps the latest blocks within its limit, and none of a queue that is gone")
{
    PoolLimit const limit(25000);
    {
        alpaka::QueueCpuBlocking const queue(alpaka::DevCpu{});
        auto const take = [&](int bytes) { return alpaka::allocAsyncBuf<char>(queue, bytes); };
        std::vector buffers{take(10000), take(10000), take(10000), take(30000)};
        void const* const latest = buffers[2].data();
        for(auto& buffer : buffers)
            buffer = {};
        CHECK(alpaka::getPoolIdleBytes() == 20000);
        CHECK(static_cast<void const*>(take(10000).data()) == latest);
        alpaka::setPoolLimitBytes(15000);
        CHECK(alpaka::getPoolIdleBytes() == 10000);
    }
    CHECK(alpaka::getPoolIdleBytes() == 0);
}

TEST_CASE("the pool gives everything back before an allocation fails")
{
    alpaka::QueueCpuBlocking const queue(alpaka::DevCpu{});
    static_cast<void>(alpaka::allocAsyncBuf<char>(queue, 1000));
    CHECK(alpaka::getPoolIdleBytes() >= 1000);
    CHECK_THROWS_AS(alpaka::allocBuf<char>(alpaka::DevCpu{}, std::size_t{1} << 62U), alpaka::Error);
    CHECK(alpaka::getPoolIdleBytes() == 0);
}

#if defined(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED)
TEST_CASE("sorts of a growing array hold at most twice what one needs, and queued ones share a block", "[serial]")
{
    using Serial = alpaka::TagCpuSerial;
    PoolLimit const limit(std::size_t{1} << 30U);
    auto const queue = alpaka::makeQueue<Serial, alpaka::NonBlocking>();
    std::vector<int> keys(10900);
    std::iota(keys.rbegin(), keys.rend(), 0);
    alpaka::test::Gate gate(queue);
    for(std::size_t count = 1000; count <= keys.size(); count += 100)
    {
        alpaka::sort<Serial>(queue, alpaka::slice(keys, alpaka::Range{std::size_t{0}, count}));
        CHECK(alpaka::getPoolIdleBytes() >= count * sizeof(int));
        CHECK(alpaka::getPoolIdleBytes() <= 2 * count * sizeof(int));
    }
    auto const held = alpaka::getPoolIdleBytes();
    alpaka::sort<Serial>(queue, keys);
    CHECK(alpaka::getPoolIdleBytes() == held);
    // The pending sorts still have their memory.
    alpaka::setPoolLimitBytes(0);
    gate.open();
    alpaka::wait(queue);
    std::vector<int> sorted(keys.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    CHECK(keys == sorted);
}

TEST_CASE("neither a growing nor a failing allocation waits for a busy queue", "[serial]")
{
    alpaka::QueueCpuNonBlocking const queue(alpaka::DevCpu{});
    alpaka::test::Gate gate(queue);
    std::vector<char const*> blocks(100);
    for(std::size_t at = 0; at != blocks.size(); ++at)
        alpaka::forEach<alpaka::TagCpuSerial>(
            queue,
            1,
            [&blocks, at](auto const&, int, auto own) { blocks[at] = &own[0]; },
            alpaka::threadScratch<char>((at + 10) << 16U));
    CHECK_THROWS_AS(alpaka::allocBuf<char>(alpaka::DevCpu{}, std::size_t{1} << 62U), alpaka::Error);
    gate.open();
    alpaka::wait(queue);
    CHECK(std::set(blocks.begin(), blocks.end()).size() <= 7);
}
#endif

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
namespace
{
    //! Fails each of the allocations of `algorithm` in turn, after which `isUntouched()` must hold.
    template<typename TAlgorithm, typename TCheck>
    void failEachAllocation(TAlgorithm const& algorithm, TCheck const& isUntouched)
    {
        for(std::size_t skipped = 0;; ++skipped)
            try
            {
                alpaka::emu::FailingCalls const failing("mallocAsync", skipped);
                algorithm();
                CHECK(skipped != 0);
                return;
            }
            catch(alpaka::Error const&)
            {
                CAPTURE(skipped);
                REQUIRE(isUntouched());
                REQUIRE(skipped < 20);
            }
    }
} // namespace

TEST_CASE("an algorithm that cannot allocate leaves the data as it was", "[emu]")
{
    using Emu = alpaka::TagGpuEmu;
    using alpaka::test::Ints;
    auto const queue = alpaka::makeQueue<Emu>();
    auto keys = alpaka::makeBuf(queue, Ints{3, 1, 2});
    auto first = alpaka::makeBuf(queue, Ints{30, 10, 20});
    auto second = alpaka::makeBuf(queue, Ints{6, 4, 5});
    auto const hold = [&](Ints const& expected)
    {
        Ints all;
        for(auto const* buffer : {&keys, &first, &second})
        {
            Ints host(3);
            alpaka::memcpy(queue, host, *buffer);
            all.insert(all.end(), host.begin(), host.end());
        }
        return all == expected;
    };
    failEachAllocation(
        [&] { alpaka::sortByKey<Emu>(queue, keys, std::tie(first, second)); },
        [&] { return hold({3, 1, 2, 30, 10, 20, 6, 4, 5}); });
    Ints const sorted{1, 2, 3, 10, 20, 30, 4, 5, 6};
    CHECK(hold(sorted));

    // An input of another type is first converted into the output.
    auto const narrow = alpaka::makeBuf(queue, std::vector<short>{7, 8, 9});
    auto const withoutSpareMemory = alpaka::makeQueue<Emu>();
    failEachAllocation(
        [&] { alpaka::inclusiveScan<Emu>(withoutSpareMemory, keys, narrow); },
        [&] { return hold(sorted); });
    CHECK(hold({7, 15, 24, 10, 20, 30, 4, 5, 6}));
}
#endif

BACKEND_TEST("a kernel with shared variables can use all the dynamic shared memory that it is told is left")
{
    using Acc = alpaka::test::Acc1<TestType>;
    alpaka::test::Report report(alpaka::test::deviceOf<TestType>(), 1);
    auto const left = alpaka::getFunctionAttributes<Acc>(
                          alpaka::getDev(report.queue),
                          FillBothSharedAreas{},
                          report.values,
                          alpaka::declareSharedView<char>(1))
                          .maxDynamicSharedSizeBytes;
    alpaka::test::WorkDiv1 const one(1, 1, 1);
    alpaka::exec<Acc>(report.queue, one, FillBothSharedAreas{}, report.values, alpaka::declareSharedView<char>(left));
    CHECK(report.read() == alpaka::test::Ints{15});
}

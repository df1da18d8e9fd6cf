// Where the emulated runtime is as awkward as the vendors' are, and what the shared GPU code does about it.

#include "Gate.hpp"
#include "Launching.hpp"

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include <alpaka/backend/gpu/SharedVotes.hpp>
#    include <alpaka/backend/gpu/Vendor.hpp>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    //! HIP's way to count votes. Thread 0 and every warp's lane 0 have returned.
    struct VoteWithoutLeaders
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto report) const
        {
            int const thread = getIdx<Block, Threads>(acc)[0];
            if(thread % 32 == 0)
                return;
            auto const block = alpaka::detail::blockAt(acc, alpaka::detail::CallSite());
            int const odd = alpaka::detail::countVotesInSharedMemory(block, thread % 2 == 1);
            int const even = alpaka::detail::countVotesInSharedMemory(block, thread % 2 == 0);
            report[thread] = 100 * odd + even;
        }
    };
} // namespace

TEST_CASE("the emulator runs the host tasks of all queues one at a time", "[emu]")
{
    auto const gated = makeQueue<TagGpuEmu, NonBlocking>();
    auto const other = makeQueue<TagGpuEmu, NonBlocking>(1);
    std::atomic<bool> ran{false};
    Gate gate(gated);
    REQUIRE(gate.isReached());
    enqueue(other, [&] { ran = true; });
    test::pause();
    CHECK_FALSE(ran);
    gate.open();
    wait(other);
    CHECK(ran);
}

TEST_CASE("the emulator reads pageable memory during the call that queues the copy", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu, NonBlocking>();
    auto target = allocBuf<int>(getDev(queue), 1);
    int value[1] = {1};
    Gate gate(queue);
    auto const kind = alpaka::detail::CopyKind::hostToDevice;
    REQUIRE(ApiEmu::copy(target.data(), value, sizeof value, kind, getNativeHandle(queue)) == ApiEmu::success);
    value[0] = 2;
    gate.open();
    alpaka::memcpy(queue, value, target);
    wait(queue);
    CHECK(value[0] == 1);
}

TEST_CASE("an allocation trims the pool that has kept the memory", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu>();
    auto const dev = getDev(queue);
    static_cast<void>(allocAsyncBuf<char>(queue, 1 << 20));
    // The emulator's own accounts are asked, since really taking all of a device's memory is slow.
    auto const idleBytes = []
    {
        std::size_t idle = 0;
        REQUIRE(ApiEmu::trimPool(0, SIZE_MAX, &idle) == ApiEmu::success);
        return idle;
    };
    CHECK(idleBytes() >= 1 << 20);
    auto const attempts = emu::callCount("malloc");
    checkRefused([&] { static_cast<void>(allocBuf<char>(dev, getMemBytes(dev) + 1)); }, {"out of memory"});
    CHECK(emu::callCount("malloc") == attempts + 2);
    CHECK(idleBytes() == 0);
}

TEST_CASE("the emulator refuses a texture that a GPU's texture units cannot hold", "[emu]")
{
    auto const dev = deviceOf<TagGpuEmu>();
    CHECK(getExtents(allocTexture<float>(dev, 131072)) == Vec{131072});
    checkRefused([&] { static_cast<void>(allocTexture<float>(dev, 131073)); }, {"(131073)", "limit is (131072)"});
    checkRefused([&] { static_cast<void>(allocTexture<int>(dev, Vec{65537, 1})); }, {"(65536, 131072)"});
    checkRefused([&] { static_cast<void>(allocTexture<int>(dev, Vec{1, 1, 16385})); }, {"(16384, 16384, 16384)"});
    // No GPU samples doubles in hardware.
    CHECK(getExtents(allocTexture<double>(dev, 131073)) == Vec{131073});
}

TEST_CASE("texels on their way to a texture have no padding", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu>();
    int const texels[2][3] = {{1, 2, 3}, {4, 5, 6}};
    Ints dense(6);
    alpaka::memcpy(queue, dense, alpaka::detail::uploadDensely(queue, makeBuf(queue, texels)));
    CHECK(dense == Ints{1, 2, 3, 4, 5, 6});
}

TEST_CASE("votes through shared memory count without the first thread of the block or of any warp", "[emu]")
{
    for(std::uint64_t const seed : {0U, 1U, 2U})
    {
        emu::ShuffledOrder const order(seed);
        Report report(deviceOf<TagGpuEmu>(1), 128);
        exec<TagGpuEmu>(report.queue, WorkDiv1(1, 128, 1), VoteWithoutLeaders{}, report.values);
        auto const counts = report.read();
        CHECK(std::count(counts.begin(), counts.end(), 100 * 64 + 60) == 124);
    }
}
#endif

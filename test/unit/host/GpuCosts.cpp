// What the code that all GPUs share spends of calls, memory and precision, counted on the emulator.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <map>

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
namespace gpu_costs
{
    using Tag = alpaka::TagGpuEmu;

    auto callsOf(char const* name, auto const& work) -> std::size_t
    {
        auto const before = alpaka::emu::callCount(name);
        work();
        return alpaka::emu::callCount(name) - before;
    }

    TEST_CASE("an algorithm on a blocking queue waits once", "[emu]")
    {
        auto const queue = alpaka::makeQueue<Tag>();
        auto numbers = alpaka::makeBuf(queue, std::vector(1000, 2));
        auto total = alpaka::makeBuf(queue, {0});
        auto const reduceInto = [&] { alpaka::reduceInto<Tag>(queue, total, numbers, 1); };
        auto const count = [](auto const&, int, auto bins) { bins[0] += 1; };
        CHECK(callsOf("streamSynchronize", [&] { CHECK(alpaka::reduce<Tag>(queue, numbers, 0) == 2000); }) == 1);
        CHECK(callsOf("streamSynchronize", reduceInto) == 1);
        CHECK(callsOf("launch", reduceInto) == 2);
        CHECK(callsOf("streamSynchronize", [&] { alpaka::forEachScatter<Tag>(queue, total, 7, count); }) == 1);
        CHECK(alpaka::hostMirror(queue, total)[0] == 2008);
    }

    TEST_CASE("a GPU's pool leaves what is above the limit to the program's own allocations", "[emu]")
    {
        constexpr std::size_t mebi = 1 << 20;
        auto const queue = alpaka::makeQueue<Tag>();
        auto const usual = alpaka::getPoolLimitBytes();
        auto const release = [&]
        {
            static_cast<void>(alpaka::allocAsyncBuf<char>(queue, 64 * mebi));
            alpaka::wait(queue);
        };
        auto const leavesRoom = [&]
        {
            void* block = nullptr;
            auto const bytes = alpaka::getFreeMemBytes(alpaka::getDev(queue)) - 16 * mebi;
            return alpaka::ApiEmu::malloc(&block, bytes) == alpaka::ApiEmu::success
                && alpaka::ApiEmu::free(block) == alpaka::ApiEmu::success;
        };
        release();
        CHECK_FALSE(leavesRoom());
        alpaka::setPoolLimitBytes(8 * mebi);
        CHECK(leavesRoom());
        release();
        CHECK(leavesRoom());
        alpaka::setPoolLimitBytes(usual);
    }

    //! Its events are reached at the time in `now`, and it tells intervals as the runtimes do.
    struct AgedApi : alpaka::ApiEmu
    {
        static inline std::int64_t now = 0;
        static inline std::map<Event, std::int64_t> times;

        static auto eventRecord(Event event, Stream /*stream*/) -> Status
        {
            times[event] = now;
            return success;
        }

        static auto eventElapsed(float* milliseconds, Event start, Event end) -> Status
        {
            *milliseconds = static_cast<float>(static_cast<double>(times[end] - times[start]) / 1e6);
            return success;
        }
    };

    TEST_CASE("spans of a microsecond stay apart after an hour", "[emu]")
    {
        alpaka::DevGpu<AgedApi> const dev;
        alpaka::detail::DeviceClock<AgedApi> clock(dev, [] { return 0; });
        auto const timeAfter = [&](std::int64_t nanoseconds)
        {
            AgedApi::now += nanoseconds;
            auto const marker = alpaka::detail::timedMarker(dev);
            marker->record(nullptr);
            return clock.timeOf(marker).value_or(0);
        };
        auto const start = timeAfter(3'600'000'000'000);
        CHECK(start == 3'600'000'000'000);
        CHECK(std::abs(timeAfter(1000) - start - 1000) <= 1);
    }
} // namespace gpu_costs
#endif

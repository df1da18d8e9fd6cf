// The emulated runtime's rules, and what the shared GPU code does when its calls fail.

#include "Gate.hpp"

#include <future>

namespace
{
    using Api = alpaka::ApiEmu;
    using Tag = alpaka::TagGpuEmu;
    using alpaka::Vec;
    using alpaka::detail::CopyKind;
    using Catch::Matchers::Matches;

    auto refusal(Api::Status status) -> std::string
    {
        return status == Api::success ? "accepted" : Api::errorText(status);
    }

    struct CountAtomically
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto, auto counter) const
        {
            counter[0] += 1;
        }
    };

    //! A program for the runtime's own launch call, which the library never gives a bad grid.
    struct Idle
    {
        struct Job
        {
            using Acc = alpaka::AccGpuEmu<alpaka::DimInt<1>, int>;
            using Kernel = Idle;
            static constexpr unsigned needs = 0;
        };

        static constexpr std::size_t maxThreads = 0;

        void operator()(auto const&, alpaka::ThreadResources const&) const
        {
        }
    };

    //! Touches every kind of runtime call, and returns what the kernels have counted.
    auto useEverything() -> int
    {
        auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
        auto const dev = getDev(queue);
        alpaka::EventEmu const event(dev);
        auto counter = alpaka::allocAsyncBuf<int>(queue, 1);
        auto plane = alpaka::allocBuf<int>(dev, Vec{3, 4});
        auto result = alpaka::allocMappedBuf<int>(alpaka::DevCpu{}, alpaka::PlatformEmu{}, 1);
        alpaka::memset(queue, counter, 0);
        alpaka::fill(queue, plane, 7);
        alpaka::forEach<Tag>(queue, 5, CountAtomically{}, alpaka::asAtomic(counter));
        alpaka::enqueue(queue, event);
        alpaka::wait(queue, event);
        alpaka::enqueue(queue, [plane] {});
        alpaka::memcpy(queue, result, counter);
        alpaka::wait(queue);
        return result[0];
    }
} // namespace

TEST_CASE("the emulator has two devices with their own poisoned, padded memory", "[emu]")
{
    auto const devices = alpaka::getDevs(alpaka::PlatformEmu{});
    REQUIRE(devices.size() == 2);
    CHECK(alpaka::getPreferredWarpSize(devices[0]) == 32);
    CHECK(alpaka::getPreferredWarpSize(devices[1]) == 64);
    CHECK(alpaka::getThreadSlotCount<Tag>(devices[1]) == 8192);

    auto const queue = alpaka::makeQueue<Tag>(0);
    auto other = alpaka::allocBuf<int>(devices[1], 1);
    auto plane = alpaka::allocBuf<float>(devices[0], Vec{2, 32});
    CHECK(alpaka::getByteStrides(plane)[0] > 32 * sizeof(float));
    float fresh[2][32] = {};
    alpaka::memcpy(queue, fresh, plane);
    CHECK(std::isnan(fresh[1][31]));

    CHECK_THROWS_WITH(
        alpaka::forEach<Tag>(queue, 1, CountAtomically{}, other),
        Matches(".*device 0.*memory of device 1.*"));
    CHECK_THROWS_WITH(alpaka::fill(queue, other, 1), Matches(".*another device's memory.*"));
    CHECK_THROWS_WITH(alpaka::enqueue(queue, alpaka::EventEmu(devices[1])), Matches(".*event of device 1.*"));
    CHECK_THROWS_WITH(alpaka::allocBuf<char>(devices[0], getMemBytes(devices[0]) + 1), Matches(".*out of memory.*"));
}

TEST_CASE("the emulated runtime refuses what the vendors' runtimes do", "[emu]")
{
    auto const queue = alpaka::makeQueue<Tag>();
    auto* const stream = alpaka::getNativeHandle(queue);
    auto device = alpaka::allocBuf<char>(getDev(queue), 256);
    char host[1024] = {};
    auto const toDevice = CopyKind::hostToDevice;
    CHECK(refusal(Api::copy2D(device.data(), 64, host, 64, 64, 4, toDevice, stream)) == "accepted");
    CHECK_THAT(
        refusal(Api::copy2D(device.data(), 16, host, 16, 64, 4, toDevice, stream)),
        Matches(".*exceeds the pitch.*"));
    CHECK_THAT(
        refusal(Api::copy2D(device.data(), 64, host, 64, 64, 5, toDevice, stream)),
        Matches(".*leave an allocation.*"));
    CHECK_THAT(
        refusal(Api::copy3D({device.data(), 16, 2}, {host, 16, 4}, 16, 4, 2, toDevice, stream)),
        Matches(".*exceed the slice.*"));
    CHECK_THAT(refusal(Api::copy(host, host + 8, 8, toDevice, stream)), Matches(".*foreign pointer.*"));
    CHECK_THAT(refusal(Api::free(host)), Matches(".*foreign pointer.*"));
    CHECK_THAT(refusal(Api::free(device.data() + 1)), Matches(".*foreign pointer.*"));
    CHECK_THROWS_WITH(
        alpaka::memset(queue, alpaka::createView(getDev(queue), host + 0, 8), 0),
        Matches(".*foreign pointer.*"));

    std::string insideCallback;
    auto const callback = [](Api::Stream own, Api::Status, void* text)
    { *static_cast<std::string*>(text) = refusal(Api::streamQuery(own)); };
    REQUIRE(Api::streamAddCallback(stream, callback, &insideCallback) == Api::success);
    alpaka::wait(queue);
    CHECK_THAT(insideCallback, Matches(".*inside a stream callback.*"));
}

TEST_CASE("the emulated runtime refuses an empty or oversized grid", "[emu]")
{
    auto const queue = alpaka::makeQueue<Tag>();
    auto const launch = [&](alpaka::detail::LaunchSizes const& sizes)
    {
        alpaka::detail::KernelParameter<Idle> const entry{};
        return refusal(alpaka::detail::KernelCalls<Api>::launch(entry, sizes, alpaka::getNativeHandle(queue)));
    };
    CHECK(launch({.blocks = {2, 1, 1}}) == "accepted");
    CHECK_THAT(launch({.blocks = {0, 1, 1}}), Matches(".*empty.*"));
    CHECK_THAT(launch({.blocks = {1, 65536, 1}}), Matches(".*65536 blocks.*"));
    CHECK_THAT(launch({.threads = {1, 1, 65}}), Matches(".*65 threads.*"));
    CHECK_THAT(launch({.threads = {33, 32, 1}}), Matches(".*1056 threads.*"));
    CHECK_THAT(launch({.sharedBytes = 49153}), Matches(".*49153 shared bytes.*"));
}

TEST_CASE("a failure of any one runtime call is an Error, and leaks nothing", "[emu]")
{
    auto const dev = alpaka::getDevByIdx(alpaka::PlatformEmu{}, 0);
    auto const misuses = alpaka::emu::misuseCount();
    REQUIRE(useEverything() == 5);
    for(char const* name :
        {"streamCreate",
         "eventCreate",
         "mallocAsync",
         "malloc",
         "hostMalloc",
         "set",
         "launch",
         "eventRecord",
         "streamWaitEvent",
         "streamAddCallback",
         "copy",
         "streamSynchronize"})
    {
        CAPTURE(name);
        {
            alpaka::emu::FailingCalls const failing(name);
            CHECK_THROWS_WITH(useEverything(), Matches(std::string(".*") + name + ": injected failure"));
        }
        CHECK(useEverything() == 5);
    }
    CHECK(alpaka::emu::misuseCount() == misuses);
    // What a library thread lets go of is freed by another.
    alpaka::detail::releaseQueue().waitFor(alpaka::detail::releaseQueue().mark());
    CHECK(alpaka::getFreeMemBytes(dev) == alpaka::getMemBytes(dev));
}

TEST_CASE("the first error reaches the handler while every later call fails", "[emu]")
{
    std::optional<alpaka::emu::FailingCalls> failing;
    auto const unwind = [&]
    {
        auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>(1);
        alpaka::EventEmu const event(getDev(queue));
        auto plain = alpaka::allocBuf<int>(getDev(queue), 4);
        auto ordered = alpaka::allocAsyncBuf<int>(queue, 4);
        alpaka::memcpy(queue, plain, ordered);
        failing.emplace();
        alpaka::memset(queue, plain, 0);
    };
    CHECK_THROWS_WITH(unwind(), Matches(".*injected failure"));
    CHECK(alpaka::getDevCount(alpaka::PlatformEmu{}) == 0);
    CHECK_THROWS_WITH(alpaka::getDevByIdx(alpaka::PlatformEmu{}, 0), Matches(".*no device or no driver.*"));
}

TEST_CASE("library threads release memory on its own device, and before that is reset", "[emu]")
{
    auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>(1);
    auto& releases = alpaka::detail::releaseQueue();
    int device = -1;
    auto const noteDevice = [&] { device = alpaka::detail::currentDevice<Api>(); };
    alpaka::enqueue(queue, [memory = alpaka::allocAsyncBuf<int>(queue, 1)] {});
    alpaka::enqueue(queue, noteDevice);
    alpaka::wait(queue);
    CHECK(device == 1);

    // Repeated, because the queues of other cases may still be releasing theirs.
    auto const freesOnItsDevice = [&]
    {
        device = -1;
        alpaka::enqueue(queue, [memory = alpaka::allocBuf<int>(getDev(queue), 1)] {});
        alpaka::wait(queue);
        releases.push(noteDevice);
        releases.waitFor(releases.mark());
        return device == 1;
    };
    CHECK(alpaka::test::eventually(freesOnItsDevice));

    releases.push(alpaka::test::pause);
    auto const last = releases.mark();
    alpaka::reset(getDev(queue));
    CHECK(releases.hasRun(last));
}

TEST_CASE("a part of the constant pool is lent again by its own stream, or once its launches let go", "[emu]")
{
    alpaka::detail::ConstantSlots slots;
    int const streams[2] = {};
    constexpr auto half = alpaka::constantMemBytes / 2;
    auto first = slots.take(half, &streams[0]);
    auto const second = slots.take(half, &streams[0]);
    REQUIRE((first && second));
    CHECK(first->offset == 0);
    CHECK(second->offset == half);
    first->beingFilled = false;
    CHECK(slots.take(1, &streams[1]) == nullptr);
    CHECK(slots.take(1, &streams[0]) == first);
    CHECK(slots.take(1, &streams[0]) == nullptr);
    first.reset();
    CHECK(slots.take(half + 1, &streams[1]) == nullptr);
    CHECK(slots.take(half, &streams[1]) != nullptr);
}

TEST_CASE("a host task may use the runtime and drop the last handles", "[emu]")
{
    auto const misuses = alpaka::emu::misuseCount();
    auto const launches = alpaka::emu::callCount("launch");
    for(int round = 0; round < 200; ++round)
    {
        std::promise<void> dropped;
        auto const done = std::make_shared<std::promise<void>>();
        auto const finished = done->get_future();
        {
            auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
            auto plain = alpaka::allocBuf<int>(getDev(queue), 4);
            auto ordered = alpaka::allocAsyncBuf<int>(queue, 4);
            alpaka::enqueue(
                queue,
                [=, gate = dropped.get_future().share()]() mutable
                {
                    gate.wait();
                    alpaka::fill(queue, plain, 1);
                    alpaka::memcpy(queue, ordered, plain);
                    alpaka::enqueue(queue, [done] { done->set_value(); });
                });
        }
        dropped.set_value();
        REQUIRE(finished.wait_for(std::chrono::seconds{20}) == std::future_status::ready);
    }
    CHECK(alpaka::emu::callCount("launch") == launches + 200);
    CHECK(alpaka::emu::misuseCount() == misuses);
}

TEST_CASE("copies take the fewest runtime calls, and an oversized forEach several launches", "[emu]")
{
    auto const queue = alpaka::makeQueue<Tag>();
    auto const callsOf = [](char const* name, auto const& action)
    {
        auto const before = alpaka::emu::callCount(name);
        action();
        return alpaka::emu::callCount(name) - before;
    };
    auto device = alpaka::allocBuf<char>(getDev(queue), Vec{3, 4, 5, 6});
    auto host = alpaka::allocBuf<char>(alpaka::DevCpu{}, Vec{3, 4, 5, 6});
    CHECK(callsOf("copy2D", [&] { alpaka::memcpy(queue, host, device); }) == 1);
    CHECK(callsOf("copy3D", [&] { alpaka::memcpy(queue, host, device, Vec{2, 3, 4, 5}); }) == 2);
    auto reversed = alpaka::allocBuf<char>(getDev(queue), Vec{6, 5, 4, 3});
    auto const thereAndBack = [&]
    {
        alpaka::memcpy(queue, alpaka::transpose(reversed), host);
        alpaka::memcpy(queue, host, alpaka::transpose(reversed));
    };
    CHECK(callsOf("copy", thereAndBack) == 2);
    CHECK(callsOf("copy2D", thereAndBack) == 0);

    struct Job
    {
        using Acc = alpaka::AccGpuEmu<alpaka::DimInt<2>, int>;
        using Index = Vec<alpaka::Dim<Acc>, int>;
        Vec<alpaka::DimInt<2>, std::size_t> extents;

        [[nodiscard]] static auto indexAt(Vec<alpaka::DimInt<2>, std::size_t> steps) -> Index
        {
            return alpaka::castVec<int>(steps);
        }
    };

    Job const job{{300'000, 1000}};
    alpaka::detail::TileCover const grids(job, alpaka::detail::emuLimits);
    int rows = 0;
    for(std::size_t at = 0; at != grids.size(); ++at)
    {
        auto const [program, shape] = grids[at];
        CHECK(program.origin == Vec{rows, 0});
        CHECK(shape.blocks[1] <= 65535);
        rows += static_cast<int>(program.counts[0]);
    }
    CHECK(grids.size() == 3);
    CHECK(rows == 300'000);
}

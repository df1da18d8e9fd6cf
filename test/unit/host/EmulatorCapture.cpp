// The emulated runtime's stream capture, graphs and timed events, through its table.

#include "Gate.hpp"
#include "Launching.hpp"

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)

namespace emulatorCapture
{
    using Api = alpaka::ApiEmu;
    using alpaka::detail::CopyKind;
    constexpr auto ok = Api::success;
    constexpr auto misuse = Api::Status::misuse;

    //! Runs `*number = *number * 10 + digit`. The emulator does not know that `number` is a pointer.
    struct AppendDigit
    {
        int* number;
        int digit;

        struct Program
        {
            static constexpr std::size_t maxThreads = 1;
        };

        void program(auto const& /*hardware*/, int /*resources*/) const
        {
            if(digit < 0)
                throw alpaka::Error("not a digit");
            if(digit != 0)
                *number = *number * 10 + digit;
        }

        [[nodiscard]] auto resources(auto const& /*hardware*/) const -> int
        {
            return 0;
        }
    };

    auto append(int* number, int digit, Api::Stream stream) -> Api::Status
    {
        return alpaka::detail::KernelCalls<Api>::launch(AppendDigit{number, digit}, {}, stream);
    }

    auto reasonHas(std::string const& text) -> bool
    {
        return Api::errorText(misuse).find(text) != std::string::npos;
    }

    //! Holds up a stream while it lives.
    class Hold
    {
    public:
        explicit Hold(Api::Stream stream) : m_stream(stream)
        {
            auto const wait = [](Api::Stream, Api::Status, void* hold)
            {
                while(!static_cast<Hold*>(hold)->m_isOver)
                    std::this_thread::yield();
            };
            REQUIRE(Api::streamAddCallback(stream, wait, this) == ok);
        }

        ~Hold()
        {
            m_isOver = true;
            Api::streamSynchronize(m_stream);
        }

    private:
        Api::Stream m_stream;
        std::atomic<bool> m_isOver{false};
    };

    struct Runtime
    {
        Api::Stream origin{};
        Api::Stream side{};
        Api::Event event{};
        Api::Graph graph{};
        Api::GraphExec exec{};
        int* number = nullptr;

        Runtime()
        {
            Api::setDevice(0);
            Api::streamCreate(&origin);
            Api::streamCreate(&side);
            Api::eventCreate(&event, false);
            Api::mallocManaged(reinterpret_cast<void**>(&number), sizeof(int));
            *number = 0;
        }

        ~Runtime()
        {
            if(exec != nullptr)
                Api::graphExecDestroy(exec);
            Api::eventDestroy(event);
            Api::streamDestroy(origin);
            Api::streamDestroy(side);
            Api::free(number);
        }

        void order(Api::Stream earlier, Api::Stream later) const
        {
            REQUIRE(Api::eventRecord(event, earlier) == ok);
            REQUIRE(Api::streamWaitEvent(later, event) == ok);
        }

        void instantiate()
        {
            REQUIRE(Api::streamEndCapture(origin, &graph) == ok);
            REQUIRE(Api::graphInstantiate(&exec, graph) == ok);
            REQUIRE(Api::graphDestroy(graph) == ok);
        }

        void run() const
        {
            REQUIRE(Api::graphLaunch(exec, origin) == ok);
            REQUIRE(Api::streamSynchronize(origin) == ok);
        }

        static auto isCapturing(Api::Stream stream) -> bool
        {
            bool capturing = false;
            REQUIRE(Api::streamIsCapturing(stream, &capturing) == ok);
            return capturing;
        }
    };

    TEST_CASE_METHOD(Runtime, "an emulated graph reads memory each time that it runs", "[emu]")
    {
        int in = 1;
        int out = 0;
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        CHECK(isCapturing(origin));
        REQUIRE(Api::copy(number, &in, sizeof in, CopyKind::hostToDevice, origin) == ok);
        REQUIRE(append(number, 7, origin) == ok);
        REQUIRE(Api::copy(&out, number, sizeof out, CopyKind::deviceToHost, origin) == ok);
        REQUIRE(Api::set(number, 0, sizeof(int), origin) == ok);
        instantiate();
        REQUIRE(Api::deviceSynchronize() == ok);
        CHECK(out == 0);
        for(in = 2; in != 4; ++in)
        {
            run();
            CHECK(out == 10 * in + 7);
            CHECK(*number == 0);
        }
    }

    TEST_CASE_METHOD(Runtime, "an emulated graph runs independent nodes against the order of their capture", "[emu]")
    {
        bool const isOrdered = GENERATE(false, true);
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        append(number, 1, origin);
        order(origin, side);
        append(number, 2, origin);
        append(number, 3, side);
        if(isOrdered)
            order(side, origin);
        append(number, 4, origin);
        order(side, origin);
        append(number, 5, origin);
        instantiate();
        CHECK_FALSE(isCapturing(side));
        run();
        CHECK(*number == (isOrdered ? 13245 : 12435));
    }

    TEST_CASE_METHOD(Runtime, "a call that cannot be captured invalidates an emulated capture", "[emu]")
    {
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        instantiate();
        run();
        Api::Event outside{};
        Api::eventCreate(&outside, false);
        Api::eventRecord(outside, side);
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        order(origin, side);
        order(side, origin);
        std::function<Api::Status()> const calls[]
            = {[&] { return Api::streamSynchronize(side); },
               [&] { return Api::streamQuery(origin); },
               [&] { return Api::eventSynchronize(event); },
               [&] { return Api::eventQuery(event); },
               [&] { return Api::deviceSynchronize(); },
               [&] { return Api::streamAddCallback(origin, [](Api::Stream, Api::Status, void*) {}, nullptr); },
               [&] { return Api::prefetch(number, sizeof(int), 0, origin); },
               [&] { return Api::graphLaunch(exec, origin); },
               [&] { return Api::streamWaitEvent(origin, outside); },
               [&] { return Api::freeAsync(number, origin); },
               [&] { return Api::streamEndCapture(side, &graph); }};
        auto const index = GENERATE(range(0, 11));
        CAPTURE(index);
        CHECK(calls[index]() == misuse);
        CHECK(append(number, 1, origin) == misuse);
        CHECK(Api::streamEndCapture(origin, &graph) == misuse);
        CHECK(reasonHas("the capture is invalid, because"));
        CHECK(graph == nullptr);
        CHECK(Api::deviceSynchronize() == ok);
        Api::eventDestroy(outside);
    }

    TEST_CASE_METHOD(Runtime, "an emulated capture must join the streams that it forks to", "[emu]")
    {
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        order(origin, side);
        CHECK(isCapturing(side));
        CHECK(Api::streamEndCapture(origin, &graph) == misuse);
        CHECK(reasonHas("not joined"));
        CHECK_FALSE(isCapturing(origin));
        CHECK_FALSE(isCapturing(side));
    }

    TEST_CASE_METHOD(Runtime, "the launches of an emulated graph take turns, and outlive it", "[emu]")
    {
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        append(number, 1, origin);
        instantiate();
        auto const foreign = alpaka::makeQueue<alpaka::TagGpuEmu, alpaka::NonBlocking>(1);
        CHECK(Api::graphLaunch(exec, alpaka::getNativeHandle(foreign)) == misuse);
        {
            Hold const hold(origin);
            REQUIRE(Api::graphLaunch(exec, origin) == ok);
            REQUIRE(Api::graphLaunch(exec, side) == ok);
            REQUIRE(Api::graphExecDestroy(std::exchange(exec, nullptr)) == ok);
            alpaka::test::pause();
            CHECK(Api::streamQuery(side) == Api::notReady);
        }
        REQUIRE(Api::streamSynchronize(side) == ok);
        CHECK(*number == 11);
    }

    TEST_CASE_METHOD(Runtime, "an emulated graph allocates anew in each run", "[emu]")
    {
        bool const freesItself = GENERATE(true, false);
        void* block = nullptr;
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        REQUIRE(Api::mallocAsync(&block, sizeof(int), origin) == ok);
        append(static_cast<int*>(block), 3, origin);
        REQUIRE(Api::copy(number, block, sizeof(int), CopyKind::deviceToDevice, origin) == ok);
        if(freesItself)
            REQUIRE(Api::freeAsync(block, origin) == ok);
        instantiate();
        for(int round = 0; round != 2; ++round)
        {
            run();
            CHECK(std::exchange(*number, 0) == -10 + 3);
            if(!freesItself)
                CHECK(Api::graphLaunch(exec, origin) == misuse);
            CHECK(Api::free(block) == (freesItself ? misuse : ok));
        }
    }

    TEST_CASE_METHOD(Runtime, "each run of an emulated graph is checked", "[emu]")
    {
        void* block = nullptr;
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        REQUIRE(Api::malloc(&block, sizeof(int)) == ok);
        auto const runWithoutBlock = [&]
        {
            instantiate();
            REQUIRE(Api::free(block) == ok);
            return Api::graphLaunch(exec, origin);
        };
        SECTION("a fill of freed memory")
        {
            Api::set(block, 0, sizeof(int), origin);
            CHECK(runWithoutBlock() == misuse);
            CHECK(reasonHas("freed memory"));
        }
        SECTION("a kernel that writes to freed memory")
        {
            append(static_cast<int*>(block), 1, origin);
            REQUIRE(runWithoutBlock() == ok);
            CHECK_THROWS_AS(Api::streamSynchronize(origin), alpaka::Error);
        }
        SECTION("a kernel that only holds its address")
        {
            append(static_cast<int*>(block), 0, origin);
            REQUIRE(runWithoutBlock() == ok);
            CHECK(Api::streamSynchronize(origin) == ok);
        }
        SECTION("a kernel that throws")
        {
            append(number, -1, origin);
            REQUIRE(runWithoutBlock() == ok);
            CHECK_THROWS_WITH(Api::streamSynchronize(origin), "not a digit");
        }
    }

    TEST_CASE_METHOD(Runtime, "the emulator names a labelled kernel that reads freed memory in a graph", "[emu]")
    {
        using namespace alpaka;
        auto const queue = makeQueue<TagGpuEmu, NonBlocking>();
        auto const stream = getNativeHandle(queue);
        int* block = nullptr;
        REQUIRE(Api::malloc(reinterpret_cast<void**>(&block), sizeof(int)) == ok);
        auto const read = [](auto const&, auto index, auto in, int* out) { *out = in[index]; };
        REQUIRE(Api::streamBeginCapture(stream) == ok);
        SECTION("through an accessor")
        {
            forEach<TagGpuEmu>(queue, 1, named("curl", read), createView(getDev(queue), block, 1), number);
        }
        SECTION("through a pointer")
        {
            forEach<TagGpuEmu>(queue, 1, named("curl", read), block, number);
        }
        REQUIRE(Api::streamEndCapture(stream, &graph) == ok);
        REQUIRE(Api::graphInstantiate(&exec, graph) == ok);
        REQUIRE(Api::graphDestroy(graph) == ok);
        run();
        REQUIRE(Api::free(block) == ok);
        std::string reason;
        try
        {
            alpaka::detail::check<Api>(Api::graphLaunch(exec, origin), "launch");
            Api::streamSynchronize(origin);
        }
        catch(Error const& error)
        {
            reason = error.what();
        }
        CAPTURE(reason);
        CHECK(reason.find("freed memory") != std::string::npos);
        CHECK(reason.find("the kernel curl") != std::string::npos);
    }

    TEST_CASE_METHOD(Runtime, "the emulator times the work between two complete, timed events", "[emu]")
    {
        Api::Event start{};
        Api::Event end{};
        REQUIRE(Api::eventCreateTimed(&start) == ok);
        REQUIRE(Api::eventCreateTimed(&end) == ok);
        float milliseconds = 0;
        REQUIRE(Api::eventRecord(start, origin) == ok);
        REQUIRE(Api::eventRecord(event, origin) == ok);
        REQUIRE(Api::streamSynchronize(origin) == ok);
        CHECK(Api::eventElapsed(&milliseconds, start, event) == misuse);
        CHECK(Api::eventElapsed(&milliseconds, start, end) == misuse);
        {
            Hold const hold(origin);
            REQUIRE(Api::eventRecord(end, origin) == ok);
            CHECK(Api::eventElapsed(&milliseconds, start, end) == Api::notReady);
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        REQUIRE(Api::eventElapsed(&milliseconds, start, end) == ok);
        CHECK(milliseconds >= 20.0F);
        CHECK(milliseconds < 19'000.0F);
        Api::eventDestroy(start);
        Api::eventDestroy(end);
    }
} // namespace emulatorCapture

#endif

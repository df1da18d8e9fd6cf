// The emulator's graphs and timed events. The tests on CUDA's interpreter check that the library keeps the rules of
// stream capture.

#include "Gate.hpp"
#include "Launching.hpp"

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)

namespace emulatorCapture
{
    using Api = alpaka::ApiEmu;
    using alpaka::detail::CopyKind;
    constexpr auto ok = Api::success;
    constexpr auto misuse = Api::Status::misuse;

    //! Runs `*number = *number * 10 + digit`.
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

    TEST_CASE_METHOD(Runtime, "an emulated graph runs independent branches against the order of their capture", "[emu]")
    {
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        append(number, 1, origin);
        order(origin, side);
        append(number, 2, origin);
        append(number, 3, side);
        append(number, 4, side);
        order(side, origin);
        append(number, 5, origin);
        instantiate();
        CHECK_FALSE(isCapturing(side));
        run();
        CHECK(*number == 13425);
    }

    TEST_CASE_METHOD(Runtime, "an emulated capture refuses the calls that it cannot put in order", "[emu]")
    {
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        instantiate();
        REQUIRE(Api::eventRecord(event, side) == ok);
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        CHECK(Api::streamSynchronize(origin) == misuse);
        CHECK(Api::streamAddCallback(origin, [](Api::Stream, Api::Status, void*) {}, nullptr) == misuse);
        CHECK(Api::graphLaunch(exec, origin) == misuse);
        CHECK(Api::streamWaitEvent(origin, event) == misuse);
        CHECK(Api::streamEndCapture(side, &graph) == misuse);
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

    TEST_CASE_METHOD(Runtime, "an emulated graph keeps the memory that is freed after its capture", "[emu]")
    {
        void* block = nullptr;
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        REQUIRE(Api::mallocAsync(&block, sizeof(int), origin) == ok);
        REQUIRE(Api::set(block, 0, sizeof(int), origin) == ok);
        append(static_cast<int*>(block), 3, origin);
        REQUIRE(Api::copy(number, block, sizeof(int), CopyKind::deviceToDevice, origin) == ok);
        REQUIRE(Api::freeAsync(block, origin) == ok);
        instantiate();
        for(int round = 0; round != 2; ++round)
        {
            run();
            CHECK(std::exchange(*number, 0) == 3);
        }
    }

    TEST_CASE_METHOD(Runtime, "a kernel that throws ends the run of an emulated graph", "[emu]")
    {
        REQUIRE(Api::streamBeginCapture(origin) == ok);
        for(int const digit : {1, -1, 2})
            append(number, digit, origin);
        instantiate();
        REQUIRE(Api::graphLaunch(exec, origin) == ok);
        CHECK_THROWS_WITH(Api::streamSynchronize(origin), "not a digit");
        CHECK(*number == 1);
    }

    TEST_CASE("a wrong concurrently shows in an emulated graph, and so does a race in any branch", "[emu]")
    {
        using namespace alpaka;
        auto const queue = makeQueue<TagGpuEmu>();
        auto number = makeBuf(queue, {0});
        auto const appendDigit
            = named("append", [](auto const&, int, auto out, int digit) { out[0] = out[0] * 10 + digit; });
        auto const group = [&](int indices, std::vector<int> const& digits)
        {
            auto const steps = [&]
            {
                for(int const digit : digits)
                    forEach<TagGpuEmu>(queue, digit == 2 ? indices : 1, appendDigit, number, digit);
            };
            concurrently(queue, steps);
        };
        enqueue(queue, record(queue, [&] { group(1, {1, 2, 3}), group(1, {4}), group(1, {5, 6, 7, 8}); }));
        CHECK(hostMirror(queue, number)[0] == 32148765);

        auto const racing = record(queue, [&] { fill(queue, number, 0), group(2, {1, 2, 3}); });
        for(int run = 0; run != 2; ++run)
            test::checkRefused([&] { enqueue(queue, racing); }, {"a race on global memory", "the kernel append"});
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

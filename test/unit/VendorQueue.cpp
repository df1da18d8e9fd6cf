// Queues whose streams the program also uses through CUDA's or HIP's own calls.

#include "Gate.hpp"

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
#    define VENDOR(name) cuda##name
#    define VENDOR_TAG alpaka::TagGpuCudaRt
#    define VENDOR_LABEL "[cuda]"
#elif defined(ALPAKA_ACC_GPU_HIP_ENABLED)
#    define VENDOR(name) hip##name
#    define VENDOR_TAG alpaka::TagGpuHipRt
#    define VENDOR_LABEL "[hip]"
#endif

#if defined(VENDOR)
namespace
{
    struct CountLaunch
    {
        ALPAKA_FN_ACC void operator()(auto const&, int, auto count) const
        {
            ++count[0];
        }
    };
} // namespace

TEST_CASE("a non-blocking queue refuses the per-thread stream before it needs a device")
{
    using Queue = alpaka::Queue<VENDOR_TAG, alpaka::NonBlocking>;
    CHECK_THROWS_WITH(
        Queue(alpaka::Dev<VENDOR_TAG>{}, VENDOR(StreamPerThread)),
        Catch::Matchers::Matches(".*per-thread stream.*a stream of its own"));
}

TEST_CASE("a blocking queue works on the per-thread stream", VENDOR_LABEL)
{
    alpaka::test::skipWithoutDevice<VENDOR_TAG>();
    alpaka::Queue<VENDOR_TAG, alpaka::Blocking> const queue(VENDOR(StreamPerThread));
    std::vector count{4};
    auto onDevice = alpaka::makeBuf(queue, count);
    alpaka::forEach<VENDOR_TAG>(queue, 1, CountLaunch{}, onDevice);
    alpaka::memcpy(queue, count, onDevice);
    CHECK(count[0] == 5);
}

TEST_CASE("a copy between two GPUs enables peer access, and leaves no error behind", VENDOR_LABEL)
{
    alpaka::test::skipWithoutDevice<VENDOR_TAG>();
    auto const last = getDevCount(alpaka::Platform<VENDOR_TAG>{}) - 1;
    auto const queue = alpaka::makeQueue<VENDOR_TAG>();
    std::vector count{4};
    auto far = alpaka::allocBuf<int>(getDev(alpaka::makeQueue<VENDOR_TAG>(last)), std::size_t{1});
    for(int round = 0; round != 2; ++round)
        alpaka::memcpy(queue, far, alpaka::makeBuf(queue, std::vector{5 + round}));
    CHECK(VENDOR(GetLastError)() == VENDOR(Success));
    // With one GPU, or two that cannot reach each other, it fails too.
    CHECK(VENDOR(DeviceEnablePeerAccess)(static_cast<int>(last), 0) != VENDOR(Success));
    static_cast<void>(VENDOR(GetLastError)());
    alpaka::memcpy(queue, count, far);
    CHECK(count[0] == 6);
}

TEST_CASE("the library's threads leave a stream's capture intact", VENDOR_LABEL)
{
    alpaka::test::skipWithoutDevice<VENDOR_TAG>();
    auto const queue = alpaka::makeQueue<VENDOR_TAG, alpaka::NonBlocking>();
    auto const other = alpaka::makeQueue<VENDOR_TAG, alpaka::NonBlocking>();
    auto* const stream = alpaka::getNativeHandle(queue);
    std::vector count{0};
    auto onDevice = alpaka::makeBuf(queue, count);
    alpaka::forEach<VENDOR_TAG>(queue, 1, CountLaunch{}, onDevice);
    alpaka::wait(queue);
    auto plain = alpaka::allocBuf<int>(getDev(queue), 1);
    auto ordered = alpaka::allocAsyncBuf<int>(queue, 1);
    alpaka::wait(queue);

    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(StreamBeginCapture)(stream, VENDOR(StreamCaptureModeGlobal)));
    // The other queue's thread polls events and frees these two, one of them on the captured stream.
    alpaka::memcpy(other, std::exchange(plain, {}), std::exchange(ordered, {}));
    for(int launch = 0; launch != 5; ++launch)
    {
        alpaka::forEach<VENDOR_TAG>(queue, 1, CountLaunch{}, onDevice);
        alpaka::test::pause();
    }
    VENDOR(Graph_t) graph{};
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(StreamEndCapture)(stream, &graph));

    std::size_t nodes = 0;
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphGetNodes)(graph, nullptr, &nodes));
    CHECK(nodes == 5);
    VENDOR(GraphExec_t) ready{};
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphInstantiate)(&ready, graph, nullptr, nullptr, 0));
    for(int run = 0; run != 2; ++run)
        ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphLaunch)(ready, stream));
    alpaka::memcpy(queue, count, onDevice);
    alpaka::wait(queue);
    CHECK(count[0] == 1 + 2 * 5);
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphExecDestroy)(ready));
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphDestroy)(graph));
}

TEST_CASE("the program may begin a capture while work is pending", VENDOR_LABEL)
{
    alpaka::test::skipWithoutDevice<VENDOR_TAG>();
    auto const queue = alpaka::makeQueue<VENDOR_TAG, alpaka::NonBlocking>();
    auto* const stream = alpaka::getNativeHandle(queue);
    alpaka::Event<VENDOR_TAG> const event(getDev(queue));
    auto count = alpaka::makeBuf(queue, {0});
    auto const launch = [&] { alpaka::forEach<VENDOR_TAG>(queue, 1, CountLaunch{}, count); };
    auto const recorded = alpaka::record(queue, launch);
    launch();
    alpaka::enqueue(queue, event);
    alpaka::test::Gate gate(queue);
    launch();
    alpaka::test::pause(); // The library's thread now has an event behind the gate to poll.

    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(StreamBeginCapture)(stream, VENDOR(StreamCaptureModeRelaxed)));
    launch();
    alpaka::enqueue(queue, event);
    auto const refusal = Catch::Matchers::Matches(".*program's own stream capture: use alpaka::record");
    CHECK_THROWS_WITH(alpaka::enqueue(queue, [] {}), refusal);
    CHECK_THROWS_WITH(alpaka::enqueue(queue, recorded), refusal);
    for(int poll = 0; poll != 4; ++poll)
        alpaka::test::pause();
    VENDOR(Graph_t) graph{};
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(StreamEndCapture)(stream, &graph));
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphDestroy)(graph));
    gate.open();
    CHECK(alpaka::hostMirror(queue, count)[0] == 2);
}

namespace
{
    struct AddConstant
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto out, auto table, auto own) const
        {
            own[0] = table[i];
            out[i] += own[0];
        }
    };
} // namespace

TEST_CASE("the program's own graph keeps its constants and scratch", VENDOR_LABEL)
{
    alpaka::test::skipWithoutDevice<VENDOR_TAG>();
    auto const queue = alpaka::makeQueue<VENDOR_TAG, alpaka::NonBlocking>();
    auto* const stream = alpaka::getNativeHandle(queue);
    std::vector sum{0};
    auto onDevice = alpaka::makeBuf(queue, sum);
    auto const add = [&](int value, int scratch)
    {
        auto const table = alpaka::asConstant(std::vector{value});
        alpaka::forEach<VENDOR_TAG>(queue, 1, AddConstant{}, onDevice, table, alpaka::threadScratch<int>(scratch));
    };
    add(1, 1);
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(StreamBeginCapture)(stream, VENDOR(StreamCaptureModeGlobal)));
    add(10, 1);
    VENDOR(Graph_t) graph{};
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(StreamEndCapture)(stream, &graph));
    alpaka::wait(queue);
    add(100, 500); // It replaces the queue's scratch and constants.
    VENDOR(GraphExec_t) ready{};
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphInstantiateWithFlags)(&ready, graph, 0));
    for(int run = 0; run != 2; ++run)
        ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphLaunch)(ready, stream));
    alpaka::memcpy(queue, sum, onDevice);
    alpaka::wait(queue);
    CHECK(sum[0] == 121);
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphExecDestroy)(ready));
    ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(VENDOR(GraphDestroy)(graph));
}

TEST_CASE("a recorded graph is the runtime's own, and takes the program's calls too", VENDOR_LABEL)
{
    alpaka::test::skipWithoutDevice<VENDOR_TAG>();
    auto const queue = alpaka::makeQueue<VENDOR_TAG>();
    std::vector count{5};
    auto onDevice = alpaka::makeBuf(queue, count);
    auto const graph = alpaka::record(
        queue,
        [&]
        {
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(
                VENDOR(MemsetAsync)(onDevice.data(), 0, sizeof(int), alpaka::getNativeHandle(queue)));
            alpaka::forEach<VENDOR_TAG>(queue, 1, CountLaunch{}, onDevice);
        });
    alpaka::memcpy(queue, count, onDevice);
    CHECK(count[0] == 5);
    alpaka::enqueue(queue, graph);
    alpaka::memcpy(queue, count, onDevice);
    CHECK(count[0] == 1);
}
#endif

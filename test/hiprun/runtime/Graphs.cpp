// Graphs, which only a capture makes.

#include "runtime/Stream.hpp"

#include <set>

namespace hiprun
{
    namespace
    {
        struct ExecutableGraph
        {
            std::shared_ptr<Graph const> graph;
            bool isBeingLaunched = false;
        };

        struct Graphs
        {
            std::set<std::shared_ptr<Capture>> openCaptures;
            Handles<hipGraph_t, Graph> captured{"graph"};
            Handles<hipGraphExec_t, ExecutableGraph> executable{"executable graph"};
        };

        //! ROCm rebuilds a graph's commands in each launch, without a lock. This takes a while too, so that a launch
        //! on another thread has a chance to overlap.
        void rebuildCommands(ExecutableGraph& launched)
        {
            if(std::exchange(launched.isBeingLaunched, true))
                unreliable("two threads launch one executable graph at once");
            runtimeMutex.unlock();
            std::this_thread::sleep_for(std::chrono::microseconds(50));
            runtimeMutex.lock();
            launched.isBeingLaunched = false;
        }
    } // namespace

    void requireNoCaptureAtAll(hipError_t otherwise)
    {
        auto const& captures = lasting<Graphs>().openCaptures;
        for(auto const& capture : captures)
            capture->isInvalidated = true;
        require(captures.empty(), otherwise);
    }

    auto takeCapture(Stream& stream) -> std::shared_ptr<Capture>
    {
        lasting<Graphs>().openCaptures.erase(stream.capture);
        return std::exchange(stream.capture, nullptr);
    }
} // namespace hiprun

using namespace hiprun;

//! The mode is kept, but no rule here depends on it.
auto hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) -> hipError_t
{
    thread_local auto ownMode = hipStreamCaptureModeGlobal;
    return call([&] { std::swap(ownMode, output(mode)); });
}

auto hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode /*mode*/) -> hipError_t
{
    return call(
        [&]
        {
            auto const captured = streamOf(stream);
            require(!captured->isLegacy, hipErrorStreamCaptureUnsupported);
            require(captured->capture == nullptr, hipErrorIllegalState);
            captured->capture = std::make_shared<Capture>();
            lasting<Graphs>().openCaptures.insert(captured->capture);
        });
}

auto hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* pCaptureStatus) -> hipError_t
{
    return call(
        [&]
        {
            auto const capture = streamOf(stream)->capture;
            output(pCaptureStatus) = capture == nullptr ? hipStreamCaptureStatusNone
                : capture->isInvalidated                ? hipStreamCaptureStatusInvalidated
                                                        : hipStreamCaptureStatusActive;
        });
}

auto hipStreamEndCapture(hipStream_t stream, hipGraph_t* pGraph) -> hipError_t
{
    return call(
        [&]
        {
            output(pGraph) = nullptr;
            auto const captured = streamOf(stream);
            require(captured->capture != nullptr, hipErrorIllegalState);
            auto const capture = takeCapture(*captured);
            auto graph = std::make_shared<Graph>(std::move(capture->graph));
            require(!capture->isInvalidated, hipErrorStreamCaptureInvalidated);
            *pGraph = lasting<Graphs>().captured.add(std::move(graph));
        });
}

auto hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, std::size_t* numNodes) -> hipError_t
{
    if(nodes != nullptr)
        notImplemented("the nodes of a graph, other than their number");
    return call([&] { output(numNodes) = lasting<Graphs>().captured.at(graph)->size(); });
}

auto hipGraphInstantiateWithFlags(hipGraphExec_t* pGraphExec, hipGraph_t graph, unsigned long long flags) -> hipError_t
{
    if(flags != 0)
        notImplemented("flags of an executable graph");
    return call(
        [&]
        {
            auto& graphs = lasting<Graphs>();
            ExecutableGraph const executable{graphs.captured.at(graph)};
            output(pGraphExec) = graphs.executable.add(std::make_shared<ExecutableGraph>(executable));
        });
}

auto hipGraphInstantiate(
    hipGraphExec_t* pGraphExec,
    hipGraph_t graph,
    hipGraphNode_t* /*pErrorNode*/,
    char* /*pLogBuffer*/,
    std::size_t /*bufferSize*/) -> hipError_t
{
    return hipGraphInstantiateWithFlags(pGraphExec, graph, 0);
}

auto hipGraphLaunch(hipGraphExec_t graphExec, hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            auto const launched = lasting<Graphs>().executable.at(graphExec);
            rebuildCommands(*launched);
            auto const target = streamOf(stream);
            if(target->capture != nullptr)
                unreliable(
                    "a graph that is launched on a capturing stream runs at once, and is missing from the capture");
            submit(
                target,
                [graph = launched->graph]
                {
                    for(auto const& work : *graph)
                        work();
                });
        });
}

auto hipGraphDestroy(hipGraph_t graph) -> hipError_t
{
    return call([&] { lasting<Graphs>().captured.remove(graph); });
}

auto hipGraphExecDestroy(hipGraphExec_t graphExec) -> hipError_t
{
    return call([&] { lasting<Graphs>().executable.remove(graphExec); });
}

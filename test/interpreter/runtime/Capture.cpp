// The capture of a single stream, whose graph is therefore a list.

#include "runtime/Capture.hpp"
#include "runtime/Handles.hpp"

#include <algorithm>

namespace ptxrun
{
    namespace
    {
        struct Graph
        {
            int device = 0;
            std::vector<Work> nodes;
        };

        struct ExecutableGraph
        {
            std::shared_ptr<Graph const> graph;
            Position lastLaunch;
        };

        struct Graphs
        {
            std::vector<std::shared_ptr<Capture>> ongoing;
            Handles<cudaGraph_t, Graph> captured{"graph"};
            Handles<cudaGraphExec_t, ExecutableGraph> executable{"executable graph"};
        };

        template<typename TConflicts>
        void requireNoConflict(cudaError_t status, TConflicts conflicts)
        {
            bool found = false;
            for(auto const& capture : lasting<Graphs>().ongoing)
                if(conflicts(*capture))
                    found = capture->isInvalidated = true;
            require(!found, status);
        }

        auto blocksLegacyStream(Capture const& capture, int device) -> bool
        {
            return capture.device == device && capture.isOfBlockingStream;
        }

        auto forbidsUnsafeCalls(Capture const& capture) -> bool
        {
            if(hostThread.captureMode == cudaStreamCaptureModeRelaxed)
                return false;
            if(capture.thread == hostThread.id)
                return capture.mode != cudaStreamCaptureModeRelaxed;
            return capture.mode == cudaStreamCaptureModeGlobal && hostThread.captureMode == cudaStreamCaptureModeGlobal;
        }

        void requireCaptureMode(cudaStreamCaptureMode mode)
        {
            require(
                mode == cudaStreamCaptureModeGlobal || mode == cudaStreamCaptureModeThreadLocal
                || mode == cudaStreamCaptureModeRelaxed);
        }

        auto captureStatusOf(Stream const& stream) -> cudaStreamCaptureStatus
        {
            // Unlike a use of the legacy stream, this question invalidates nothing.
            if(stream.isLegacy)
                for(auto const& capture : lasting<Graphs>().ongoing)
                    require(!blocksLegacyStream(*capture, stream.device), cudaErrorStreamCaptureImplicit);
            if(stream.capture == nullptr)
                return cudaStreamCaptureStatusNone;
            return stream.capture->isInvalidated ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
        }
    } // namespace

    void requireNoCaptureOn(int device)
    {
        requireNoConflict(
            cudaErrorStreamCaptureUnsupported,
            [=](Capture const& each) { return each.device == device; });
    }

    void requireLegacyStreamUsable(int device)
    {
        requireNoConflict(
            cudaErrorStreamCaptureImplicit,
            [=](Capture const& each) { return blocksLegacyStream(each, device); });
    }

    void requireUnsafeCallsAllowed()
    {
        requireNoConflict(cudaErrorStreamCaptureUnsupported, forbidsUnsafeCalls);
    }

    void endCapture(Stream& stream)
    {
        if(stream.capture == nullptr)
            return;
        stream.capture->hasEnded = true;
        std::erase(lasting<Graphs>().ongoing, std::exchange(stream.capture, nullptr));
    }
} // namespace ptxrun

using namespace ptxrun;

auto cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) -> cudaError_t
{
    return callDespiteFault(
        [&]
        {
            requireCaptureMode(output(mode));
            std::swap(*mode, hostThread.captureMode);
        });
}

auto cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) -> cudaError_t
{
    return call(
        [&]
        {
            requireCaptureMode(mode);
            auto const captured = streamOf(stream);
            require(!captured->isLegacy, cudaErrorStreamCaptureUnsupported);
            require(captured->capture == nullptr, cudaErrorIllegalState);
            captured->capture
                = std::make_shared<Capture>(Capture{captured->device, captured->isBlocking, mode, hostThread.id, {}});
            lasting<Graphs>().ongoing.push_back(captured->capture);
        });
}

auto cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* pCaptureStatus) -> cudaError_t
{
    return call([&] { output(pCaptureStatus) = captureStatusOf(*streamOf(stream)); });
}

auto cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* pGraph) -> cudaError_t
{
    return call(
        [&]
        {
            output(pGraph) = nullptr;
            auto const captured = streamOf(stream);
            auto const capture = captured->capture;
            require(capture != nullptr, cudaErrorIllegalState);
            require(
                capture->mode == cudaStreamCaptureModeRelaxed || capture->thread == hostThread.id,
                cudaErrorStreamCaptureWrongThread);
            endCapture(*captured);
            require(!capture->isInvalidated, cudaErrorStreamCaptureInvalidated);
            *pGraph = lasting<Graphs>().captured.add(
                std::make_shared<Graph>(Graph{capture->device, std::move(capture->nodes)}));
        });
}

auto cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* numNodes) -> cudaError_t
{
    return call(
        [&]
        {
            if(nodes != nullptr)
                notImplemented("cudaGraphGetNodes with a list to fill; it only counts");
            require(graph != nullptr);
            output(numNodes) = lasting<Graphs>().captured.at(graph)->nodes.size();
        });
}

auto cudaGraphInstantiate(cudaGraphExec_t* pGraphExec, cudaGraph_t graph, unsigned long long flags) -> cudaError_t
{
    return call(
        [&]
        {
            if(flags != 0)
                notImplemented(formatted("cudaGraphInstantiate with the flags %#llx", flags));
            require(pGraphExec != nullptr && graph != nullptr);
            auto& graphs = lasting<Graphs>();
            *pGraphExec = graphs.executable.add(
                std::make_shared<ExecutableGraph>(ExecutableGraph{graphs.captured.at(graph), {}}));
        });
}

auto cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(graphExec != nullptr);
            auto const executable = lasting<Graphs>().executable.at(graphExec);
            auto const target = streamOf(stream);
            if(target->capture != nullptr || target->device != executable->graph->device)
                notImplemented("cudaGraphLaunch into a stream that captures, or belongs to another device");
            auto const runNodes = [graph = executable->graph]
            {
                for(auto const& node : graph->nodes)
                    node();
            };
            executable->lastLaunch = submit(target, runNodes, {executable->lastLaunch});
        });
}

auto cudaGraphDestroy(cudaGraph_t graph) -> cudaError_t
{
    return call(
        [&]
        {
            require(graph != nullptr);
            lasting<Graphs>().captured.remove(graph);
        });
}

auto cudaGraphExecDestroy(cudaGraphExec_t graphExec) -> cudaError_t
{
    return call(
        [&]
        {
            require(graphExec != nullptr);
            lasting<Graphs>().executable.remove(graphExec);
        });
}

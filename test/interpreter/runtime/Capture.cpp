// The capture of streams into a graph.

#include "runtime/Capture.hpp"

#include <algorithm>

namespace ptxrun
{
    namespace
    {
        struct Captures
        {
            std::vector<std::shared_ptr<Capture>> ongoing;
        };

        template<typename TConflicts>
        void requireNoConflict(cudaError_t status, TConflicts conflicts)
        {
            bool found = false;
            for(auto const& capture : lasting<Captures>().ongoing)
                if(conflicts(*capture))
                    found = capture->isInvalidated = true;
            require(!found, status);
        }

        auto blocksLegacyStream(Capture const& capture, int device) -> bool
        {
            return std::ranges::any_of(
                capture.streams,
                [=](auto const& each) { return each->device == device && each->isBlocking; });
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
                for(auto const& capture : lasting<Captures>().ongoing)
                    require(!blocksLegacyStream(*capture, stream.device), cudaErrorStreamCaptureImplicit);
            if(stream.capture == nullptr)
                return cudaStreamCaptureStatusNone;
            return stream.capture->isInvalidated ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
        }

        void endCapture(std::shared_ptr<Capture> const capture)
        {
            for(auto const& stream : std::exchange(capture->streams, {}))
            {
                stream->capture = nullptr;
                stream->lastNodes.clear();
            }
            std::erase(lasting<Captures>().ongoing, capture);
        }
    } // namespace

    void requireNoCaptureOn(int device)
    {
        requireNoConflict(
            cudaErrorStreamCaptureUnsupported,
            [=](Capture const& capture)
            { return std::ranges::any_of(capture.streams, [=](auto const& each) { return each->device == device; }); });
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

    void waitForNodes(StreamPtr const& stream, std::shared_ptr<Capture> const& capture, NodeIndices const& nodes)
    {
        if(stream->capture != nullptr && stream->capture != capture)
        {
            capture->isInvalidated = true;
            stream->capture->fail(capture->streams.empty() ? cudaErrorCapturedEvent : cudaErrorStreamCaptureMerge);
        }
        require(!capture->streams.empty(), cudaErrorCapturedEvent);
        require(!capture->isInvalidated, cudaErrorStreamCaptureInvalidated);
        if(stream->capture != nullptr)
            return stream->lastNodes.insert(nodes.begin(), nodes.end());
        if(stream->isLegacy)
            notImplemented("a wait of the legacy stream for a captured event");
        stream->capture = capture;
        capture->streams.push_back(stream);
        // With this node, even a fork without work has to be joined.
        stream->lastNodes = {capture->graph.nodes.size()};
        capture->graph.nodes.push_back({nullptr, nodes});
    }

    void abandonCapture(Stream const& stream)
    {
        if(stream.capture == nullptr)
            return;
        stream.capture->isInvalidated = true;
        if(stream.capture->streams.front().get() == &stream)
            endCapture(stream.capture);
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
                = std::make_shared<Capture>(Capture{{captured}, mode, hostThread.id, {captured->device, {}, {}}});
            lasting<Captures>().ongoing.push_back(captured->capture);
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
            if(capture->streams.front() != captured)
                capture->fail(cudaErrorStreamCaptureUnmatched);
            require(
                capture->mode == cudaStreamCaptureModeRelaxed || capture->thread == hostThread.id,
                cudaErrorStreamCaptureWrongThread);
            auto const order = capture->graph.latestFirst(captured->lastNodes);
            auto graph = std::exchange(capture->graph, {});
            endCapture(capture);
            require(!capture->isInvalidated, cudaErrorStreamCaptureInvalidated);
            require(order.size() == graph.nodes.size(), cudaErrorStreamCaptureUnjoined);
            *pGraph = addGraph(std::move(graph), order);
        });
}

#pragma once

// What a capture forbids. Each check that fails also invalidates the captures that are concerned. Everything here
// needs `runtimeMutex` to be held.

#include "runtime/Graph.hpp"
#include "runtime/Stream.hpp"

#include <vector>

namespace ptxrun
{
    //! The work that streams collect instead of running it.
    struct Capture
    {
        //! The one where it began, then those that it has forked to. None once it has ended.
        std::vector<StreamPtr> streams;
        cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
        std::uint64_t thread = 0; //!< The one that began it.
        Graph graph;
        bool isInvalidated = false;

        //! Empty work, such as the record of an event, makes no node.
        void add(Stream& stream, Work work)
        {
            require(!isInvalidated, cudaErrorStreamCaptureInvalidated);
            if(work)
                graph.nodes.push_back({std::move(work), std::exchange(stream.lastNodes, {graph.nodes.size()})});
        }

        [[noreturn]] void fail(cudaError_t status)
        {
            isInvalidated = true;
            throw CallFailure{status};
        }
    };

    inline void requireNotCapturing(Stream const& stream)
    {
        if(stream.capture != nullptr)
            stream.capture->fail(cudaErrorStreamCaptureUnsupported);
    }

    //! For waiting on the whole device, which no mode allows.
    void requireNoCaptureOn(int device);

    //! Work in the legacy stream would depend on every blocking stream that captures.
    void requireLegacyStreamUsable(int device);

    //! For the calls that NVIDIA terms potentially unsafe. The header names only cudaMalloc; here they are all that
    //! allocate or free memory, wait, or ask whether work is done.
    void requireUnsafeCallsAllowed();

    //! Makes `stream` wait for an event that `capture` has recorded behind `nodes`. This forks the capture to a stream
    //! that is in none.
    void waitForNodes(StreamPtr const& stream, std::shared_ptr<Capture> const& capture, NodeIndices const& nodes);

    //! For a stream that is destroyed: invalidates its capture, if it has one, and ends it if it began there.
    void abandonCapture(Stream const& stream);
} // namespace ptxrun

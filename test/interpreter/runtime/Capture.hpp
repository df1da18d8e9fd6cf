#pragma once

// What a capture forbids. Each check that fails also invalidates the captures that are concerned. Everything here
// needs `runtimeMutex` to be held.

#include "runtime/Stream.hpp"

#include <vector>

namespace ptxrun
{
    //! The work that one stream collects instead of running it.
    struct Capture
    {
        int device = 0;
        bool isOfBlockingStream = false;
        cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
        std::uint64_t thread = 0; //!< The one that began it.
        std::vector<Work> nodes;
        bool isInvalidated = false;
        bool hasEnded = false;

        //! Empty work, such as the record of an event, makes no node.
        void add(Work work)
        {
            require(!isInvalidated, cudaErrorStreamCaptureInvalidated);
            if(work)
                nodes.push_back(std::move(work));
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

    //! Does nothing to a stream that does not capture.
    void endCapture(Stream& stream);
} // namespace ptxrun

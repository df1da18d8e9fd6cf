#pragma once

// Streams and their captures. Everything here needs `runtimeMutex` to be held.

#include "runtime/Call.hpp"
#include "standin/TaskList.hpp"

namespace hiprun
{
    //! One chain of work, since a capture cannot branch here.
    using Graph = std::vector<Work>;

    struct Capture
    {
        Graph graph;
        bool isInvalidated = false;

        [[noreturn]] void fail(hipError_t status)
        {
            isInvalidated = true;
            throw FailedCall<hipError_t>{status};
        }
    };

    struct Stream : TaskList
    {
        std::shared_ptr<Capture> capture;
        bool isDestroyed = false;
    };

    using StreamPtr = std::shared_ptr<Stream>;

    //! Also knows the null stream and hipStreamPerThread.
    auto streamOf(hipStream_t handle) -> StreamPtr;

    //! Adds work to a stream, or to its capture. Returns the position behind it, which for a capture is none.
    auto submit(StreamPtr const& stream, Work work, std::vector<Position> after = {}) -> Position;

    //! For the calls that fail beside any capture of the process, on any device and in any mode, and invalidate it.
    void requireNoCaptureAtAll(hipError_t otherwise);

    //! Ends the stream's capture, which it must have.
    auto takeCapture(Stream& stream) -> std::shared_ptr<Capture>;

    void destroyStreams(int device);
    void destroyEvents(int device);
} // namespace hiprun

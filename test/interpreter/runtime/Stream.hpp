#pragma once

// The order of work. Everything here needs `runtimeMutex` to be held.

#include "runtime/Call.hpp"
#include "standin/TaskList.hpp"

#include <memory>
#include <set>
#include <vector>

namespace ptxrun
{
    //! Nodes of a graph, numbered in the order of their capture.
    using NodeIndices = std::set<std::size_t>;

    struct Stream;
    struct Capture;
    using StreamPtr = std::shared_ptr<Stream>;

    struct Stream : TaskList
    {
        std::shared_ptr<Capture> capture;
        //! Those in the capture that the stream's next node depends on.
        NodeIndices lastNodes;
    };

    //! Also knows the null stream, cudaStreamLegacy and cudaStreamPerThread.
    auto streamOf(cudaStream_t handle) -> StreamPtr;

    //! Adds work to a stream, or to its capture. Returns the position behind it, which for a capture is none.
    auto submit(StreamPtr const& stream, Work work, std::vector<Position> after = {}) -> Position;

    void destroyStreams(int device);
    void destroyEvents(int device);
} // namespace ptxrun

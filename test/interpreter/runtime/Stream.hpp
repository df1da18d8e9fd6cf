#pragma once

// The order of work. Everything here needs `runtimeMutex` to be held.

#include "runtime/Call.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <vector>

namespace ptxrun
{
    //! A kernel, a copy or a host function. A graph runs it more than once.
    using Work = std::function<void()>;

    //! Nodes of a graph, numbered in the order of their capture.
    using NodeIndices = std::set<std::size_t>;

    struct Stream;
    struct Capture;
    using StreamPtr = std::shared_ptr<Stream>;

    //! A position in a stream's list of tasks. A default-constructed one counts as reached.
    struct Position
    {
        StreamPtr stream;
        std::uint64_t tasks = 0;

        [[nodiscard]] auto isReached() const -> bool;
    };

    struct Task
    {
        Work work;
        std::vector<Position> after;
    };

    struct Stream
    {
        int device = 0;
        //! Whether it takes turns with the device's legacy stream.
        bool isBlocking = true;
        bool isLegacy = false;
        std::shared_ptr<Capture> capture;
        //! Those in the capture that the stream's next node depends on.
        NodeIndices lastNodes;

        std::deque<Task> tasks;
        std::uint64_t submitted = 0;
        std::uint64_t finished = 0;
        bool hasWorker = false;
        std::condition_variable_any hasTasks;
    };

    //! Also knows the null stream, cudaStreamLegacy and cudaStreamPerThread.
    auto streamOf(cudaStream_t handle) -> StreamPtr;

    //! Adds work to a stream, or to its capture. Returns the position behind it, which for a capture is none.
    auto submit(StreamPtr const& stream, Work work, std::vector<Position> after = {}) -> Position;

    //! Releases `runtimeMutex` while it waits.
    void await(Position const& position);

    //! Waits for the work that the device's streams have now.
    void awaitDevice(int device);

    void destroyStreams(int device);
    void destroyEvents(int device);
} // namespace ptxrun

#pragma once

// What the recorders of host and GPU queues share: what a queue asks of one.

#include "alpaka/model/MemoryUse.hpp"
#include "alpaka/model/Recorder.hpp"
#include "alpaka/runtime/GraphMemory.hpp"
#include "alpaka/runtime/Task.hpp"

namespace alpaka::detail
{
    //! The recorder of a host or GPU queue.
    class ALPAKA_PROCESS_WIDE QueueRecorder : public Recorder
    {
    public:
        //! Adds a step that runs on a host thread, once for each run of the graph.
        virtual void addHostStep(std::unique_ptr<Task> task) = 0;

        //! The last two steps do the same. Only the first is kept if it is fused with others, and else only the last.
        virtual void keepLastIfAlone()
        {
        }

        //! Memory of the queue's device that lasts as long as the graph.
        virtual auto allocate(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> = 0;
        //! Like `allocate`, but only queued work may touch it. Once the result is dropped, later steps may reuse it.
        virtual auto scratch(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> = 0;

    protected:
        ~QueueRecorder() = default;
    };

    //! The calling thread's recorder on the host or GPU queue whose shared state is at `queue`, or null.
    inline auto findRecorder(void const* queue) noexcept -> QueueRecorder*
    {
        auto const* const recording = detail::findRecording(queue);
        return recording == nullptr ? nullptr : static_cast<QueueRecorder*>(recording->recorder);
    }
} // namespace alpaka::detail

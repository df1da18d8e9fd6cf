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
        template<typename TDev>
        explicit QueueRecorder(TDev const& dev) : m_deviceType(spelling::of<TDev>())
                                                , m_device(dev.getNativeHandle())
        {
        }

        [[nodiscard]] auto isOn(char const* deviceType, int device) const -> bool
        {
            return device == m_device && spelling::isSameType(deviceType, m_deviceType);
        }

        //! Adds a step that runs on a host thread, once for each run of the graph.
        virtual void addHostStep(std::unique_ptr<Task> task) = 0;
        //! Memory of the queue's device that lasts as long as the graph.
        virtual auto allocate(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> = 0;
        //! Like `allocate`, but only queued work may touch it. Once the result is dropped, later steps may reuse it.
        virtual auto scratch(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> = 0;

    protected:
        ~QueueRecorder() = default;

    private:
        char const* m_deviceType;
        int m_device;
    };

    //! The calling thread's recorder on the host or GPU queue whose shared state is at `queue`, or null.
    inline auto findRecorder(void const* queue) noexcept -> QueueRecorder*
    {
        auto const* const recording = detail::findRecording(queue);
        return recording == nullptr ? nullptr : static_cast<QueueRecorder*>(recording->recorder);
    }

    //! Throws if the calling thread is recording on any queue of `dev`.
    template<typename TDev>
    void requireNoRecordingOn(TDev const& dev)
    {
        for(auto const* open = detail::threadRole().recording; open != nullptr; open = open->outer)
            if(auto const* const recorder = static_cast<QueueRecorder*>(open->recorder);
               recorder != nullptr && recorder->isOn(spelling::of<TDev>(), dev.getNativeHandle()))
                detail::failInRecording("a wait of or for the queue's device");
    }
} // namespace alpaka::detail

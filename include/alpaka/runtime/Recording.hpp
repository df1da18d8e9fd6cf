#pragma once

// What the recorders of host and GPU queues share: how a queue finds one, and what it asks of it.

#include "alpaka/model/Recorder.hpp"
#include "alpaka/runtime/GraphMemory.hpp"
#include "alpaka/runtime/MemoryPool.hpp"

namespace alpaka::detail
{
    //! The calling thread's innermost recorder on the queue whose shared state is at `queue`, or null.
    ALPAKA_FN_OUTLINED auto findRecorder(void const* queue) noexcept -> Recorder*
    {
        auto* recorder = detail::threadRole().recorder;
        while(recorder != nullptr && recorder->queue != queue)
            recorder = recorder->outer;
        return recorder;
    }

    //! While it lives, the calling thread's work on the queue goes to the recorder.
    class RecordingScope
    {
    public:
        RecordingScope(Recorder& recorder, void const* queue) : m_recorder(recorder)
        {
            recorder.queue = queue;
            recorder.outer = std::exchange(detail::threadRole().recorder, &recorder);
        }

        RecordingScope(RecordingScope const&) = delete;
        auto operator=(RecordingScope const&) -> RecordingScope& = delete;

        ~RecordingScope()
        {
            detail::threadRole().recorder = m_recorder.outer;
        }

    private:
        Recorder& m_recorder;
    };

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

    //! Throws if the calling thread is recording on any queue of `dev`.
    template<typename TDev>
    void requireNoRecordingOn(TDev const& dev)
    {
        for(auto* recorder = detail::threadRole().recorder; recorder != nullptr; recorder = recorder->outer)
            if(static_cast<QueueRecorder*>(recorder)->isOn(spelling::of<TDev>(), dev.getNativeHandle()))
                detail::failInRecording("a wait of or for the queue's device");
    }
} // namespace alpaka::detail

#pragma once

// What all back-ends share of a recording: which of its steps depend on each other.

#include "alpaka/model/MemoryUse.hpp"
#include "alpaka/model/Promise.hpp"

#include <exception>
#include <utility>

namespace alpaka::detail
{
    //! Collects what one thread enqueues on one queue during `record`.
    class ALPAKA_PROCESS_WIDE Recorder
    {
    public:
        //! Whether `concurrently` is running.
        bool isInGroup = false;
        //! How many CompoundSteps are open, and whether the outermost has queued anything.
        unsigned compoundDepth = 0;
        bool compoundHasBegun = false;
        //! That of the innermost running `fused`, or null.
        Promise* promise = nullptr;
        std::size_t promisesMade = 0;

        virtual void openGroup() = 0;
        virtual void closeGroup() = 0;

        //! A number that grows with each task.
        [[nodiscard]] virtual auto position() const -> std::size_t
        {
            return 0;
        }

        //! Undoes the tasks since that position, whose CompoundStep has failed.
        virtual void takeBackTo(std::size_t /*position*/) noexcept
        {
        }

    protected:
        ~Recorder() = default;

        //! Call it once for each task. Returns whether that task is independent of the others since `openGroup`.
        auto nextIsIndependent() -> bool
        {
            bool const continues = compoundDepth != 0 && compoundHasBegun;
            compoundHasBegun = true;
            return isInGroup && !continues;
        }
    };

    //! Null unless the calling thread is recording on the queue.
    template<typename TQueue>
    auto recorderOf([[maybe_unused]] TQueue const& queue) -> Recorder*
    {
        if constexpr(CanRecord<TQueue>)
            return queue.recorder();
        else
            return nullptr;
    }

    [[noreturn]] inline void failInRecording(Recording const& recording, char const* call)
    {
        if(recording.isOfFused)
            fail(
                call,
                " cannot be part of fused steps, which may run only at their end: move it before or after fused");
        fail(call, " cannot be part of a graph, since nothing runs during record: move it before or after that");
    }

    template<typename TQueue>
    void requireNotRecording(TQueue const& queue, char const* call)
    {
        if(auto const* const recording = detail::findRecording(detail::identityOf(queue)))
            detail::failInRecording(*recording, call);
    }

    //! Throws if the calling thread is recording on any queue of `dev`.
    template<typename TDev>
    void requireNoRecordingOn(TDev const& dev)
    {
        for(auto const* open = detail::threadRole().recording; open != nullptr; open = open->outer)
            if(open->device == dev.getNativeHandle() && spelling::isSameType(open->deviceType, spelling::of<TDev>()))
                detail::failInRecording(*open, "a wait of or for the queue's device");
    }

    //! What `queue.holdWork()` gives, where a queue has that.
    template<typename TQueue>
    auto holdWorkOf([[maybe_unused]] TQueue const& queue)
    {
        if constexpr(HoldsWork<TQueue>)
            return queue.holdWork();
        else
            return nullptr;
    }

    //! While this object lives, all that is enqueued is one step. It keeps its order within `concurrently`. If an
    //! exception ends the scope, a queue that can hold work back runs none that was enqueued since the last wait.
    template<typename TQueue>
    class CompoundStep
    {
    public:
        explicit CompoundStep(TQueue const& queue)
            : m_recorder(detail::recorderOf(queue))
            , m_held(detail::holdWorkOf(queue))
        {
            if(m_recorder == nullptr)
                return;
            if(m_recorder->compoundDepth++ == 0)
                m_recorder->compoundHasBegun = false;
            m_start = m_recorder->position();
            m_exceptionsBefore = std::uncaught_exceptions();
        }

        CompoundStep(CompoundStep const&) = delete;
        auto operator=(CompoundStep const&) -> CompoundStep& = delete;

        ~CompoundStep()
        {
            if(m_recorder == nullptr)
                return;
            --m_recorder->compoundDepth;
            if(std::uncaught_exceptions() > m_exceptionsBefore)
                m_recorder->takeBackTo(m_start);
        }

    private:
        Recorder* m_recorder;
        std::size_t m_start = 0;
        int m_exceptionsBefore = 0;
        decltype(detail::holdWorkOf(std::declval<TQueue const&>())) m_held;
    };
} // namespace alpaka::detail

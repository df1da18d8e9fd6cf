#pragma once

// The events of a GPU, and the waits that concern all its queues.

#include "alpaka/backend/gpu/queue/Recorder.hpp"
#include "alpaka/backend/gpu/queue/Stream.hpp"

namespace alpaka
{
    template<typename TApi, typename TKind>
    class QueueGpu;

    namespace detail
    {
        //! The position in a stream where an event was recorded: the GPU's counterpart of TimelineMark. Calling it
        //! blocks until it is reached.
        template<typename TApi>
        struct GpuEventMark
        {
            std::shared_ptr<Marker<TApi>> marker;
            typename Stream<TApi>::Progress progress{};
            //! Null if the event has never been enqueued.
            std::shared_ptr<TaskQueue> hostTasks{};

            [[nodiscard]] auto isReached() const -> bool
            try
            {
                return marker->isReached();
            }
            catch(Error const&)
            {
                return false; // The wait itself reports it.
            }

            void operator()() const
            {
                marker->await();
            }
        };

        template<typename TApi>
        struct GpuEventState
        {
            DevGpu<TApi> dev;
            bool busyWait;
            std::mutex mutex{};
            GpuEventMark<TApi> latest{std::make_shared<Marker<TApi>>(dev, busyWait)};
        };
    } // namespace detail

    //! The `Event` of CUDA, HIP and the emulator.
    template<typename TApi>
    class EventGpu
    {
    public:
        //! Without `busyWait`, a waiting host thread sleeps.
        EventGpu(DevGpu<TApi> const& dev, bool busyWait = true)
            : m_spEventImpl(new detail::GpuEventState<TApi>{dev, busyWait})
        {
        }

        //! What `getDev` returns.
        [[nodiscard]] auto device() const -> DevGpu<TApi>
        {
            return m_spEventImpl->dev;
        }

        //! The native event of the latest `enqueue`. On HIP, enqueuing an event that is still pending creates a new
        //! native event.
        [[nodiscard]] auto getNativeHandle() const -> typename TApi::Event
        {
            return waiter().marker->native();
        }

        //! What `enqueue(queue, event)` does.
        template<typename TKind>
        void enqueueOn(QueueGpu<TApi, TKind> const& queue) const
        {
            detail::requireNotRecording(queue, "an event");
            auto& state = *m_spEventImpl;
            if(queue.device() != state.dev)
                detail::fail(
                    "an event of device ",
                    state.dev.getNativeHandle(),
                    " cannot mark a queue of device ",
                    queue.device().getNativeHandle());
            auto const record = [&](typename TApi::Stream)
            {
                std::lock_guard const lock(state.mutex);
                auto marker = state.latest.marker;
                // A marker is not reused while a waiter holds it, or while the runtime forbids recording it again.
                if(marker.use_count() > 2 || !marker->canRecordAgain())
                    marker = std::make_shared<detail::Marker<TApi>>(state.dev, state.busyWait);
                auto const progress = queue.stream().progress();
                marker->record(queue.stream());
                state.latest = {std::move(marker), progress, queue.stream().hostTasks()};
            };
            queue.submit(record);
        }

        //! Whether the latest mark has been reached.
        [[nodiscard]] auto isComplete() const -> bool
        {
            std::lock_guard const lock(m_spEventImpl->mutex);
            return m_spEventImpl->latest.marker->isReached();
        }

        //! What `wait(event)` does.
        void wait() const
        {
            auto const mark = waiter();
            if(auto const stream = mark.marker->stream())
                stream->finishUpTo(mark.progress, *mark.marker);
            else if(mark.hostTasks) // The queue has ended, and so has its work.
                mark.hostTasks->rethrowUpTo(mark.progress.hostTasks);
        }

        //! The event's current mark, which stays valid if the event is enqueued again or destroyed.
        [[nodiscard]] auto waiter() const -> detail::GpuEventMark<TApi>
        {
            std::lock_guard const lock(m_spEventImpl->mutex);
            return m_spEventImpl->latest;
        }

        friend auto operator==(EventGpu const&, EventGpu const&) -> bool = default;

        //! The state that all copies of this event share.
        std::shared_ptr<detail::GpuEventState<TApi>> m_spEventImpl;
    };

    namespace detail
    {
        template<typename TApi, typename TEvent>
        void makeWait(Stream<TApi>& stream, TEvent const& event)
        {
            if constexpr(std::is_same_v<TEvent, EventGpu<TApi>>)
                stream.waitFor(*event.waiter().marker);
            else if(!event.isComplete())
                stream.waitOnHost(event.waiter());
        }
    } // namespace detail

    template<typename TApi>
    struct trait::Wait<DevGpu<TApi>>
    {
        void operator()(DevGpu<TApi> const& dev) const
        {
            detail::requireNoRecordingOn(dev);
            dev.makeCurrent();
            detail::FirstError first;
            for(auto const& stream : streamsOf(dev))
                first.attempt([&] { stream->wait(); });
            first.rethrow();
            // Then waits for the program's own streams too, except inside a host task, where that would deadlock.
            if(detail::threadRole().ownerOfTask != nullptr)
                return;
            detail::GpuRecorder<TApi>::betweenCaptures(
                [&]
                {
                    dev.makeCurrent();
                    detail::check<TApi>(TApi::deviceSynchronize(), "finish the queued work");
                });
            detail::perDevice<detail::RuntimePool<TApi>>(dev).limit();
        }

        template<typename TEvent>
        void operator()(DevGpu<TApi> const& dev, TEvent const& event) const
        {
            detail::requireNoRecordingOn(dev);
            for(auto const& stream : streamsOf(dev))
                detail::makeWait(*stream, event);
        }

    private:
        static auto streamsOf(DevGpu<TApi> const& dev)
        {
            auto streams = detail::Registry<detail::Stream<TApi>>::living();
            std::erase_if(streams, [&](auto const& stream) { return stream->device() != dev; });
            return streams;
        }
    };
} // namespace alpaka

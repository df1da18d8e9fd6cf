#pragma once

// The host's events, and the waits that concern all its queues.

#include "alpaka/core/Unread.hpp"
#include "alpaka/model/HostDevice.hpp"
#include "alpaka/model/Queue.hpp"
#include "alpaka/runtime/QueueRecorder.hpp"
#include "alpaka/runtime/Registry.hpp"
#include "alpaka/runtime/Turns.hpp"

namespace alpaka
{
    namespace detail
    {
        //! The mark that an event has recorded last, under a mutex. Copies of the event share it.
        class LatestMark
        {
        public:
            [[nodiscard]] auto get() -> TimelineMark
            {
                std::lock_guard const lock(m_mutex);
                return m_mark;
            }

            void set(TimelineMark mark)
            {
                std::lock_guard const lock(m_mutex);
                std::swap(m_mark, mark);
            }

        private:
            std::mutex m_mutex;
            TimelineMark m_mark;
        };

        //! `TMark` is the `waiter()` of any back-end's event.
        template<typename TMark>
        struct AwaitedMark final : Awaited
        {
            TMark mark;

            explicit AwaitedMark(TMark given) : mark(std::move(given))
            {
            }

            [[nodiscard]] auto isOver() const -> bool override
            {
                return mark.isReached();
            }

            void await() const override
            {
                mark();
            }
        };
    } // namespace detail

    template<typename TKind>
    class QueueCpu;

    //! The `Event` of all CPU back-ends.
    class EventCpu
    {
    public:
        EventCpu(DevCpu const& /*dev*/, bool /*busyWait*/ = true)
            : m_spEventImpl(detail::makeShared<detail::LatestMark>())
        {
        }

        //! What `getDev` returns.
        [[nodiscard]] static auto device() -> DevCpu
        {
            return {};
        }

        //! What `enqueue(queue, event)` does.
        template<typename TKind>
        void enqueueOn(QueueCpu<TKind> const& queue) const
        {
            detail::requireNotRecording(queue, "an event");
            m_spEventImpl->set(queue.endOfWork());
            if constexpr(QueueCpu<TKind>::isBlocking)
                queue.runHostTask([] {});
        }

        //! Whether the latest mark has been reached.
        [[nodiscard]] auto isComplete() const -> bool
        {
            return m_spEventImpl->get().isReached();
        }

        //! What `wait(event)` does.
        void wait() const
        {
            auto const mark = waiter();
            if(!mark.isReached() && mark.timeline->isBehindCaller(mark.ticket))
                detail::failToWaitForLaterWork();
            mark.waitAndRethrow();
        }

        //! A callable that blocks until the current mark is reached, whatever happens to the event later.
        [[nodiscard]] auto waiter() const -> detail::TimelineMark
        {
            return m_spEventImpl->get();
        }

        friend auto operator==(EventCpu const&, EventCpu const&) -> bool = default;

        //! The state that all copies of this event share.
        std::shared_ptr<detail::LatestMark> m_spEventImpl;
    };

    template<>
    struct trait::Wait<DevCpu>
    {
        void operator()(DevCpu const& dev) const
        {
            detail::requireNoRecordingOn(dev);
            detail::FirstError first;
            Queues::forEach([](auto const& queue) { queue->waitFor(queue->mark()); });
            Queues::forEach([&](auto const& queue) { first.attempt([&] { queue->rethrowUpTo(queue->mark()); }); });
            first.rethrow();
        }

        template<typename TEvent>
        void operator()(DevCpu const& dev, TEvent const& event) const
        {
            detail::requireNoRecordingOn(dev);
            auto const awaited = std::make_shared<detail::AwaitedMark<decltype(event.waiter())>>(event.waiter());
            if(!awaited->isOver())
                Queues::forEach([&](auto const& queue) { queue->delayUntil(awaited); });
        }

    private:
        using Queues = detail::Registry<detail::Timeline>;
    };
} // namespace alpaka

#pragma once

// The host's events, and the waits that concern all its queues.

#include "alpaka/model/Queue.hpp"
#include "alpaka/runtime/EventWaits.hpp"
#include "alpaka/runtime/Recording.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A position in a TaskLine; calling it waits for that. A default-constructed one counts as reached.
        struct LineMark
        {
            std::shared_ptr<TaskLine> line;
            TaskLine::Ticket ticket = 0;
            //! The result of `TaskLine::addErrorBoundary`, if this is an event's mark.
            std::shared_ptr<void> errorBoundary{};

            [[nodiscard]] auto isReached() const -> bool
            {
                return !line || line->hasRun(ticket);
            }

            void operator()() const
            {
                if(line)
                    line->waitFor(ticket);
            }

            // A template, so that programs without such waits never compile it.
            template<typename TAwaited = Awaited<void>>
            [[nodiscard]] auto awaited() const -> TAwaited
            {
                return {
                    line,
                    ticket,
                    [](void* source, TaskLine::Ticket at) { return static_cast<TaskLine*>(source)->isReleased(at); },
                    [](void* source, TaskLine::Ticket at) { static_cast<TaskLine*>(source)->waitFor(at); },
                    nullptr};
            }

            void waitAndRethrow() const
            {
                (*this)();
                if(line)
                    line->rethrowUpTo(ticket);
            }
        };

        //! The mark that an event has recorded last, under a mutex. Copies of the event share it.
        template<typename TMark>
        class LatestMark
        {
        public:
            [[nodiscard]] auto get() -> TMark
            {
                std::lock_guard const lock(m_mutex);
                return m_mark;
            }

            void set(TMark mark)
            {
                std::lock_guard const lock(m_mutex);
                std::swap(m_mark, mark);
            }

        private:
            std::mutex m_mutex;
            TMark m_mark;
        };
    } // namespace detail

    template<typename TKind>
    class QueueCpu;

    class EventCpu
    {
    public:
        // A template, so that programs without events never compile it.
        template<typename TMark = detail::LineMark>
        EventCpu(DevCpu const& /*dev*/, bool /*busyWait*/ = true)
            : m_spEventImpl(std::make_shared<detail::LatestMark<TMark>>())
        {
        }

        [[nodiscard]] static auto device() -> DevCpu
        {
            return {};
        }

        template<typename TKind>
        void enqueueOn(QueueCpu<TKind> const& queue) const
        {
            detail::requireNotRecording(queue, "an event");
            auto const& line = queue.m_spQueueImpl->line;
            auto const ticket = line->mark();
            m_spEventImpl->set({line, ticket, QueueCpu<TKind>::isBlocking ? nullptr : line->addErrorBoundary(ticket)});
            if constexpr(QueueCpu<TKind>::isBlocking)
                line->runHere([] {});
        }

        [[nodiscard]] auto isComplete() const -> bool
        {
            return m_spEventImpl->get().isReached();
        }

        void wait() const
        {
            auto const mark = waiter();
            if(mark.line && mark.line->isBehindCaller(mark.ticket))
                detail::failToWaitForLaterWork();
            mark.waitAndRethrow();
        }

        //! A callable that blocks until the current mark is reached, whatever happens to the event later.
        [[nodiscard]] auto waiter() const -> detail::LineMark
        {
            return m_spEventImpl->get();
        }

        friend auto operator==(EventCpu const&, EventCpu const&) -> bool = default;

        std::shared_ptr<detail::LatestMark<detail::LineMark>> m_spEventImpl;
    };

    template<std::same_as<DevCpu> TDev>
    struct trait::Wait<TDev>
    {
        using Lines = detail::Registry<detail::TaskLine>;

        void operator()(TDev const& dev) const
        {
            detail::requireNoRecordingOn(dev);
            auto const lines = Lines::living();
            for(auto const& line : lines)
                line->waitFor(line->mark());
            detail::FirstError first;
            for(auto const& line : lines)
                first.attempt([&] { line->rethrowUpTo(line->mark()); });
            first.rethrow();
        }

        template<typename TEvent>
        void operator()(TDev const& dev, TEvent const& event) const
        {
            detail::requireNoRecordingOn(dev);
            auto const awaited = event.waiter().awaited();
            using Waits = detail::EventWaits<detail::Bare<decltype(awaited)>>;
            if(awaited.isOver())
                return;
            auto const source = awaited.source.lock();
            for(auto const& line : Lines::living())
            {
                if(line == source
                   || line->template withDeferredWaits<Waits>([&](Waits& waits) { return waits.covers(awaited); }))
                    continue;
                // A line with its own thread gets the wait as a task, and lists it only so as not to queue it twice.
                if(!line->runsOnCallers)
                    line->push(awaited);
                line->template withDeferredWaits<Waits>([&](Waits& waits) { waits.add(awaited); });
            }
        }
    };
} // namespace alpaka

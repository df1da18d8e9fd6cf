#pragma once

#include "alpaka/backend/gpu/queue/Marker.hpp"

namespace alpaka::detail
{
    //! The host tasks in one stream. The runtime forbids its calls inside a callback, so the callback has a library
    //! thread run the task. A runtime may run the callbacks of all streams one at a time.
    template<typename TApi>
    class HostTasks
    {
        using Native = typename TApi::Stream;

    public:
        HostTasks() = default;
        HostTasks(HostTasks const&) = delete;
        auto operator=(HostTasks const&) -> HostTasks& = delete;

        //! All tasks must have run.
        ~HostTasks()
        {
            m_queue->close();
        }

        void enqueue(DevGpu<TApi> const& dev, Native stream, std::unique_ptr<Task> task)
        {
            // The callback could not report a lack of threads or memory.
            m_queue->startThread();
            auto pending = std::make_unique<Pending>(Pending{m_queue});
            pending->task = TaskQueue::prepare(detail::makeTask(
                [this, &deviceHasFailed = pending->deviceHasFailed, given = std::move(task)]
                {
                    detail::threadRole().ownerOfTask = this;
                    // After a device error the task would only see broken data.
                    if(!deviceHasFailed)
                        given->run();
                }));
            auto after = std::make_shared<Marker<TApi>>(dev);

            std::lock_guard const lock(m_mutex);
            detail::check<TApi>(TApi::streamAddCallback(stream, &runPending, pending.get()), "queue a host task");
            static_cast<void>(pending.release()); // NOLINT(bugprone-unused-return-value): the callback owns it now.
            ++m_count;
            after->record(stream);
            m_afterLast = std::move(after);
        }

        //! An event just after the last task, or null if all have run.
        [[nodiscard]] auto endOfPending() -> std::shared_ptr<Marker<TApi>>
        {
            std::lock_guard const lock(m_mutex);
            return m_queue->hasRun(m_count) ? nullptr : m_afterLast;
        }

        [[nodiscard]] auto count() const -> Ticket
        {
            // A task may start before `enqueue` has counted it.
            return isRunningHere() ? larger(m_count.load(), m_queue->mark()) : m_count.load();
        }

        [[nodiscard]] auto isRunningHere() const -> bool
        {
            return detail::threadRole().ownerOfTask == this;
        }

        //! Whether the first `count` tasks have ended.
        [[nodiscard]] auto haveEnded(Ticket count) const -> bool
        {
            return m_queue->isReleased(count);
        }

        //! Call it whenever work is queued in the stream.
        void noteWork()
        {
            if(isRunningHere())
                m_lastToQueueWork = m_queue->mark();
        }

        //! Whether the caller is one of the tasks, and has queued work behind itself.
        [[nodiscard]] auto callerHasQueuedWork() const -> bool
        {
            return isRunningHere() && m_lastToQueueWork == m_queue->mark();
        }

        //! It has their exceptions, and a task's ticket is its number. Events keep it beyond the stream's end.
        [[nodiscard]] auto queue() const -> std::shared_ptr<TaskQueue> const&
        {
            return m_queue;
        }

    private:
        struct Pending
        {
            std::shared_ptr<TaskQueue> queue;
            TaskQueue::Prepared task{};
            bool deviceHasFailed = false;
        };

        static void runPending(Native /*stream*/, typename TApi::Status status, void* data)
        {
            std::unique_ptr<Pending> const pending(static_cast<Pending*>(data));
            pending->deviceHasFailed = status != TApi::success;
            pending->queue->push(pending->task);
            pending->queue->waitFor(pending->queue->mark());
        }

        std::shared_ptr<TaskQueue> m_queue = TaskQueue::make();
        std::mutex m_mutex;
        std::atomic<Ticket> m_count{0};
        std::atomic<Ticket> m_lastToQueueWork{0};
        std::shared_ptr<Marker<TApi>> m_afterLast;
    };
} // namespace alpaka::detail

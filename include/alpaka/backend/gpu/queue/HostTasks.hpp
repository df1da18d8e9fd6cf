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
        template<typename TFunction>
        void enqueue(DevGpu<TApi> const& dev, Native stream, TFunction function)
        {
            struct Pending final : Task
            {
                std::shared_ptr<TaskLine> line;
                void const* owner = nullptr;
                HostTask<TFunction> task;
                bool deviceHasFailed = false;

                void run() override
                {
                    detail::threadRole().ownerOfTask = owner;
                    // After a device error the task would only see broken data.
                    if(!deviceHasFailed)
                        task();
                }
            };

            auto const callback = [](Native, typename TApi::Status status, void* data)
            {
                std::unique_ptr<Pending> pending(static_cast<Pending*>(data));
                pending->deviceHasFailed = status != TApi::success;
                auto const line = std::move(pending->line);
                line->append(std::unique_ptr<Task>(std::move(pending)));
                line->waitFor(line->mark());
            };
            // Started here, because the callback could not report a failure to start it.
            m_line->startThread();
            auto pending = std::make_unique<Pending>();
            pending->line = m_line;
            pending->owner = this;
            pending->task.function = std::make_unique<TFunction>(std::move(function));
            auto after = std::make_shared<Marker<TApi>>(dev);

            std::lock_guard const lock(m_mutex);
            detail::check<TApi>(TApi::streamAddCallback(stream, callback, pending.get()), "queue a host task");
            static_cast<void>(pending.release()); // NOLINT(bugprone-unused-return-value): the callback owns it now.
            ++m_count;
            after->record(stream);
            m_afterLast = std::move(after);
        }

        //! An event just after the last task, or null if all have run.
        [[nodiscard]] auto endOfPending() -> std::shared_ptr<Marker<TApi>>
        {
            std::lock_guard const lock(m_mutex);
            return m_line->hasRun(m_count) ? nullptr : m_afterLast;
        }

        [[nodiscard]] auto count() const -> TaskLine::Ticket
        {
            // A task may start before `enqueue` has counted it.
            return isRunningHere() ? larger(m_count.load(), m_line->mark()) : m_count.load();
        }

        [[nodiscard]] auto isRunningHere() const -> bool
        {
            return detail::threadRole().ownerOfTask == this;
        }

        //! Whether the first `count` tasks have ended.
        [[nodiscard]] auto haveEnded(TaskLine::Ticket count) const -> bool
        {
            return m_line->isReleased(count);
        }

        //! Call it whenever work is queued in the stream.
        void noteWork()
        {
            if(isRunningHere())
                m_lastToQueueWork = m_line->mark();
        }

        //! Whether the caller is one of the tasks, and has queued work behind itself.
        [[nodiscard]] auto callerHasQueuedWork() const -> bool
        {
            return isRunningHere() && m_lastToQueueWork == m_line->mark();
        }

        //! Rethrows the first exception of the first `count` tasks.
        void rethrowUpTo(TaskLine::Ticket count)
        {
            m_line->rethrowUpTo(count);
        }

        [[nodiscard]] auto addErrorBoundary(TaskLine::Ticket count) -> std::shared_ptr<void>
        {
            return count == 0 ? nullptr : m_line->addErrorBoundary(count);
        }

        //! Ends the thread. All tasks must have run.
        void close() noexcept
        {
            m_line->close();
        }

    private:
        std::shared_ptr<TaskLine> m_line = TaskLine::makeWatched();
        std::mutex m_mutex;
        std::atomic<TaskLine::Ticket> m_count{0};
        std::atomic<TaskLine::Ticket> m_lastToQueueWork{0};
        std::shared_ptr<Marker<TApi>> m_afterLast;
    };
} // namespace alpaka::detail

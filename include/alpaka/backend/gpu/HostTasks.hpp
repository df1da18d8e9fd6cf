#pragma once

#include "alpaka/backend/gpu/Marker.hpp"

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
            struct Pending
            {
                std::shared_ptr<TaskLine> line;
                void const* owner;
                HostTask<TFunction> task;
            };

            auto const callback = [](Native, typename TApi::Status status, void* data)
            {
                std::unique_ptr<Pending> const pending(static_cast<Pending*>(data));
                auto run = [task = std::move(pending->task), owner = pending->owner, status]() mutable
                {
                    detail::threadRole().ownerOfTask = owner;
                    // After a device error the task would only see broken data.
                    if(status == TApi::success)
                        task();
                };
                pending->line->push(std::move(run));
                pending->line->waitFor(pending->line->mark());
            };
            // Started here, because the callback could not report a failure to start it.
            m_line->startThread();
            auto pending
                = std::make_unique<Pending>(Pending{m_line, this, {std::make_unique<TFunction>(std::move(function))}});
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
            return m_count;
        }

        [[nodiscard]] auto isRunningHere() const -> bool
        {
            return detail::threadRole().ownerOfTask == this;
        }

        //! The first exception of the first `count` tasks.
        [[nodiscard]] auto takeError(TaskLine::Ticket count) -> std::exception_ptr
        {
            return m_line->takeError(count);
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
        std::shared_ptr<TaskLine> m_line = std::make_shared<TaskLine>();
        std::mutex m_mutex;
        std::atomic<TaskLine::Ticket> m_count{0};
        std::shared_ptr<Marker<TApi>> m_afterLast;
    };
} // namespace alpaka::detail

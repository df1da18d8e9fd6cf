#pragma once

#include "alpaka/core/Error.hpp"
#include "alpaka/runtime/HeldWork.hpp"
#include "alpaka/target/Forks.hpp"

#include <atomic>
#include <cstdint>

namespace alpaka::detail
{
    //! A task's position in its Timeline, counted from 1.
    using Ticket = std::uint64_t;

    [[noreturn]] inline void failToWaitForLaterWork()
    {
        detail::fail("a task cannot wait for later work of its own queue, which runs only after it: wait outside the "
                     "task, or use another queue");
    }

    //! What `wait(dev, event)` waits for.
    struct ALPAKA_PROCESS_WIDE Awaited
    {
        virtual ~Awaited() = default;
        //! Takes no lock of a Timeline.
        [[nodiscard]] virtual auto isOver() const -> bool = 0;
        virtual void await() const = 0;
    };

    //! The order of tasks that run one at a time: on their callers' threads in Turns, or on the thread of a TaskQueue.
    //! A task ends in two stages: it has *run* when its work returns, and is *released* once what it kept alive has
    //! been destroyed. In a forked child, all of the parent's tasks count as released.
    class ALPAKA_PROCESS_WIDE Timeline
    {
    public:
        Timeline() = default;
        Timeline(Timeline const&) = delete;
        auto operator=(Timeline const&) -> Timeline& = delete;

        //! The ticket of the latest task.
        [[nodiscard]] auto mark() const -> Ticket
        {
            return progress().issued;
        }

        [[nodiscard]] auto isReleased(Ticket ticket) const -> bool
        {
            return progress().released >= ticket;
        }

        [[nodiscard]] virtual auto hasRun(Ticket ticket) const -> bool
        {
            return isReleased(ticket);
        }

        [[nodiscard]] auto isIdle() const -> bool
        {
            return hasRun(mark());
        }

        //! Whether the caller is inside one of the tasks, or is a worker of a launch that is.
        [[nodiscard]] auto isRunningHere() const -> bool
        {
            return progress().isRunningHere();
        }

        //! Whether the caller is one of the tasks, and that task comes after it.
        [[nodiscard]] auto isBehindCaller(Ticket ticket) const -> bool
        {
            return isRunningHere() && !isReleased(ticket - 1);
        }

        //! Blocks until that task is released. Inside one of the tasks it returns at once.
        ALPAKA_FN_OUTLINED void waitFor(Ticket ticket) const
        {
            auto& now = progress();
            if(now.released >= ticket)
                return;
            HeldWork::letAllRun();
            std::unique_lock lock(now.mutex);
            ++now.waiters;
            while(now.released < ticket && !now.isRunningHere())
                now.hasAdvanced.wait(lock);
            --now.waiters;
        }

        //! Ends a `waitFor(ticket)` by the program: rethrows the first exception up to there, and prints the others.
        virtual void rethrowUpTo(Ticket /*ticket*/)
        {
        }

        //! Prints the exceptions that no wait has rethrown.
        virtual void printFailures() noexcept
        {
        }

        //! Makes all later tasks wait.
        virtual void delayUntil(std::shared_ptr<Awaited const> const& awaited) = 0;
        //! Call it when the queue's last handle is gone.
        virtual void close() noexcept = 0;

    protected:
        ~Timeline() = default;

        //! Every launch on a blocking queue passes through this, so it takes no lock unless it has to wake a waiter.
        struct Progress
        {
            std::atomic<Ticket> issued{0};
            std::atomic<Ticket> released{0};
            std::atomic<pthread_t> runningThread{};
            std::atomic<unsigned> waiters{0};
            std::mutex mutex;
            std::condition_variable hasAdvanced;

            [[nodiscard]] auto isRunningHere() const -> bool
            {
                auto const thread = runningThread.load(std::memory_order_relaxed);
                return thread != pthread_t{} && (thread == pthread_self() || detail::threadRole().worksFor(thread));
            }

            void releaseNext()
            {
                ++released;
                if(waiters == 0)
                    return;
                std::lock_guard const lock(mutex);
                hasAdvanced.notify_all();
            }

            void inherit(Progress const& parents)
            {
                released = issued = parents.issued.load();
            }
        };

        [[nodiscard]] ALPAKA_FN_OUTLINED auto progress() const -> Progress&
        {
            return *m_progress;
        }

    private:
        PerProcess<Progress> m_progress;
    };

    //! A position in a Timeline; calling it waits for that. A default-constructed one counts as reached.
    struct TimelineMark
    {
        std::shared_ptr<Timeline> timeline;
        Ticket ticket = 0;

        [[nodiscard]] auto isReached() const -> bool
        {
            return !timeline || timeline->hasRun(ticket);
        }

        void operator()() const
        {
            if(timeline)
                timeline->waitFor(ticket);
        }

        void waitAndRethrow() const
        {
            (*this)();
            if(timeline)
                timeline->rethrowUpTo(ticket);
        }
    };
} // namespace alpaka::detail

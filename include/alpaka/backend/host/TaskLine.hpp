#pragma once

#include "alpaka/backend/host/Failures.hpp"
#include "alpaka/backend/host/Forks.hpp"
#include "alpaka/backend/host/Task.hpp"
#include "alpaka/backend/host/ThreadRole.hpp"
#include "alpaka/core/Error.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! A FIFO of tasks, which run one at a time: either on their callers' threads (`runHere`) or on the line's own
    //! thread (`push`), never both. Each task gets a ticket, its position counted from 1. A task ends in two stages: it
    //! has *run* when its work returns, and is *released* once what it kept alive has been destroyed.
    class ALPAKA_PROCESS_WIDE TaskLine : public std::enable_shared_from_this<TaskLine>
    {
    public:
        using Ticket = std::uint64_t;

        //! True for a line that uses `runHere`, false for one that uses `push`. Set it before the line is shared.
        bool runsOnCallers = false;

        TaskLine() = default;
        TaskLine(TaskLine const&) = delete;
        auto operator=(TaskLine const&) -> TaskLine& = delete;
        [[gnu::cold]] ALPAKA_FN_OUTLINED ~TaskLine() = default;

        //! Runs `work` on the calling thread after all earlier tasks, or at once inside one of this line's own tasks.
        template<typename TWork>
        void runHere(TWork&& work)
        {
            Turn const turn(*this);
            if(auto* const runWaits = m_runDeferredWaits.load(); runWaits != nullptr && !turn.isNested())
                runWaits(*this);
            work();
        }

        //! Throws if there is no thread and none can be started. After this, a `push` needs only memory.
        // A template, so that programs with only blocking queues never compile the thread.
        template<typename TTask = Task>
        void startThread()
        {
            std::lock_guard const lock(m_mutex);
            startThreadLocked<TTask>();
        }

        //! `work` and `keptAlive` are destroyed on the line's thread, after the task counts as run.
        template<typename TWork, typename TKeptAlive = int>
        void push(TWork&& work, TKeptAlive keptAlive = {})
        {
            append(detail::makeTask(std::forward<TWork>(work), std::move(keptAlive)));
        }

        template<typename TTask>
        ALPAKA_FN_OUTLINED void append(std::unique_ptr<TTask> task)
        {
            std::lock_guard const lock(m_mutex);
            startThreadLocked<TTask>();
            link(task.release());
            ++m_issued;
            m_arrival.notify_one();
        }

        //! Calls `release`, which must not throw, once the tasks pushed so far have run. It takes no ticket, so it
        //! never makes the line look busy.
        template<typename TRelease>
        void afterPushed(TRelease release)
        {
            auto cleanUp = detail::makeTask(std::move(release), 0);
            cleanUp->hasTicket = false;
            std::unique_lock lock(m_mutex);
            if(m_ran != m_issued)
                return link(cleanUp.release());
            lock.unlock();
            cleanUp->run();
        }

        //! Returns `use(waits)`, called under the lock, where `waits` is the line's one `TWaits` and is created on
        //! demand. The next `runHere` calls `waits.run()` before its work, and discards it.
        template<typename TWaits, typename TUse>
        auto withDeferredWaits(TUse const& use)
        {
            std::lock_guard const lock(m_mutex);
            if(!m_deferredWaits)
                m_deferredWaits = std::make_shared<TWaits>();
            m_runDeferredWaits = &runDeferredWaits<TWaits>;
            return use(*static_cast<TWaits*>(m_deferredWaits.get()));
        }

        //! While the result lives, the line keeps the first exception after `ticket` as well as the first up to it, so
        //! that a wait for an event and a later wait each get their own.
        template<typename TBoundary = Failures::Boundary>
        [[nodiscard]] auto addErrorBoundary(Ticket ticket) -> std::shared_ptr<void>
        {
            struct ScopedBoundary
            {
                ScopedBoundary(std::shared_ptr<TaskLine> of, Ticket at) : line(std::move(of)), boundary{at}
                {
                    std::lock_guard const lock(line->m_mutex);
                    line->m_failures.insert(boundary);
                }

                ScopedBoundary(ScopedBoundary const&) = delete;
                auto operator=(ScopedBoundary const&) -> ScopedBoundary& = delete;

                ~ScopedBoundary()
                {
                    std::lock_guard const lock(line->m_mutex);
                    Failures::erase(boundary);
                }

                std::shared_ptr<TaskLine> line;
                TBoundary boundary;
            };

            return std::make_shared<ScopedBoundary>(shared_from_this(), ticket);
        }

        [[nodiscard]] auto isReleased(Ticket ticket) const -> bool
        {
            return m_released >= ticket;
        }

        //! How many tasks `waitFor(ticket)` would wait for.
        [[nodiscard]] auto backlog(Ticket ticket) const -> Ticket
        {
            Ticket const done = m_released;
            return done >= ticket || isRunningHere() ? 0 : ticket - done;
        }

        //! The ticket of the latest task.
        [[nodiscard]] auto mark() -> Ticket
        {
            std::lock_guard const lock(m_mutex);
            return m_issued;
        }

        [[nodiscard]] auto hasRun(Ticket ticket) -> bool
        {
            std::lock_guard const lock(m_mutex);
            return (runsOnCallers ? m_released.load() : m_ran) >= ticket;
        }

        [[nodiscard]] auto isIdle() -> bool
        {
            return hasRun(mark());
        }

        //! Whether the caller is inside one of this line's tasks, or is a worker of a launch that is.
        [[nodiscard]] auto isRunningHere() const -> bool
        {
            auto const runner = m_runner.load(std::memory_order_relaxed);
            return runner != pthread_t{} && (runner == pthread_self() || detail::threadRole().worksFor(runner));
        }

        //! Whether this process has inherited the line through `fork`.
        [[nodiscard]] auto isInherited() const -> bool
        {
            return m_isInherited;
        }

        //! Blocks until that task is released. Inside one of this line's tasks it returns at once.
        ALPAKA_FN_OUTLINED void waitFor(Ticket ticket)
        {
            std::unique_lock lock(m_mutex);
            ++m_waiters;
            while(m_released < ticket && !isRunningHere())
                m_progress.wait(lock);
            --m_waiters;
        }

        //! Removes the exceptions of the tasks up to `ticket`, and returns the first of them, or null.
        template<typename TDropped = Failures::Dropped>
        [[nodiscard]] ALPAKA_FN_OUTLINED auto takeError(Ticket ticket) -> std::exception_ptr
        {
            if(Ticket const lost = m_firstLost; lost != 0 && lost <= ticket && m_firstLost.exchange(0) != 0)
                detail::fail("the queue had work when this process was forked, and only the parent finishes it: wait "
                             "for the queue before fork");
            // Declared before the lock, so that the discarded exceptions are destroyed outside it.
            TDropped dropped;
            std::lock_guard const lock(m_mutex);
            return m_failures.take(ticket, dropped);
        }

        //! Ends the line's thread once it has run all tasks, and waits for that. A library thread does not wait,
        //! because those tasks may be waiting for it.
        [[gnu::cold]] ALPAKA_FN_OUTLINED void close(bool mayWait = true) noexcept
        {
            std::unique_lock lock(m_mutex);
            m_closed = true;
            auto thread = std::move(m_thread);
            m_arrival.notify_one();
            lock.unlock();
            if(thread.joinable())
                detail::onLibraryThread() || !mayWait ? thread.detach() : thread.join();
        }

    private:
        //! One caller's turn in `runHere`. Every launch on a blocking queue pays for it, so it takes no lock unless it
        //! has to wait or to wake a waiter.
        class Turn
        {
        public:
            ALPAKA_FN_OUTLINED explicit Turn(TaskLine& line)
            {
                if(line.isRunningHere())
                    return;
                if(auto const before = line.m_issued++; line.m_released != before)
                    line.waitFor(before);
                line.m_runner.store(pthread_self(), std::memory_order_relaxed);
                m_line = &line;
            }

            Turn(Turn const&) = delete;
            auto operator=(Turn const&) -> Turn& = delete;

            ALPAKA_FN_OUTLINED ~Turn()
            {
                if(m_line == nullptr)
                    return;
                m_line->m_runner.store({}, std::memory_order_relaxed);
                ++m_line->m_released;
                if(m_line->m_waiters == 0)
                    return;
                std::lock_guard const lock(m_line->m_mutex);
                m_line->m_progress.notify_all();
            }

            [[nodiscard]] auto isNested() const -> bool
            {
                return m_line == nullptr;
            }

        private:
            TaskLine* m_line = nullptr;
        };

        //! Leaves the line idle in a forked child, where the threads that were using it do not exist.
        [[gnu::cold]] static void restartInChild(void* owner, ForkWatch::Moment moment)
        {
            if(moment != ForkWatch::Moment::inChild)
                return;
            auto& line = *static_cast<TaskLine*>(owner);
            line.m_isInherited = true;
            // Made anew without their destructors, which would wait for those threads.
            new(&line.m_mutex) std::mutex;
            new(&line.m_arrival) std::condition_variable;
            new(&line.m_progress) std::condition_variable;
            new(&line.m_thread) std::thread;
            line.m_waiters = 0;
            if(line.m_runner == pthread_self())
            {
                if(line.runsOnCallers)
                    line.m_issued = line.m_released + 1;
                return;
            }
            if(line.m_hasThread && line.m_ran != line.m_issued && line.m_firstLost == 0)
                line.m_firstLost = line.m_ran + 1;
            line.m_released = line.m_ran = line.m_issued;
            line.m_first = nullptr;
            line.m_runner = pthread_t{};
            line.m_hasThread = false;
        }

        template<typename TWaits>
        static void runDeferredWaits(TaskLine& line)
        {
            std::unique_lock lock(line.m_mutex);
            line.m_runDeferredWaits = nullptr;
            auto const waits = std::move(line.m_deferredWaits);
            lock.unlock();
            static_cast<TWaits*>(waits.get())->run();
        }

        template<typename TTask>
        void startThreadLocked()
        try
        {
            if(m_hasThread)
                return;
            m_thread = std::thread([self = shared_from_this()] { self->template serve<TTask>(); });
            m_hasThread = true;
            if(m_closed)
                m_thread.detach();
        }
        catch(std::system_error const& error)
        {
            fail("cannot start a thread: ", error.what());
        }

        void link(Task* last)
        {
            (m_first == nullptr ? m_first : m_last->next) = last;
            m_last = last;
        }

        template<typename TTask>
        void serve()
        {
            detail::threadRole().onLibraryThread = true;
            std::unique_lock lock(m_mutex);
            m_runner = pthread_self();
            for(;;)
            {
                while(m_first == nullptr && !m_closed)
                    m_arrival.wait(lock);
                if(m_first == nullptr)
                    break;
                std::unique_ptr<TTask> task(std::exchange(m_first, m_first->next));
                lock.unlock();
                task->hasTicket ? runCatching(*task) : task->run();
                task.reset();
                lock.lock();
                // A task counts as released only after the clean-up tasks that follow it.
                if(m_first != nullptr && !m_first->hasTicket)
                    continue;
                ++m_released;
                m_progress.notify_all();
            }
            m_runner = pthread_t{};
            m_hasThread = false;
        }

        template<typename TDropped = Failures::Dropped>
        void runCatching(Task& task)
        {
            std::exception_ptr error;
            try
            {
                task.run();
            }
            catch(...)
            {
                error = std::current_exception();
            }
            TDropped dropped;
            std::lock_guard const lock(m_mutex);
            ++m_ran;
            if(error)
                m_failures.add(m_ran, std::move(error), dropped);
        }

        std::atomic<Ticket> m_issued{0};
        std::atomic<Ticket> m_released{0};
        std::atomic<pthread_t> m_runner{};
        //! The ticket of the first task that a `fork` has dropped, or 0.
        std::atomic<Ticket> m_firstLost{0};
        std::atomic<unsigned> m_waiters{0};
        //! Null unless `m_deferredWaits` is set. A pointer, so that programs without such waits never compile it.
        std::atomic<void (*)(TaskLine&)> m_runDeferredWaits{nullptr};
        std::mutex m_mutex;
        std::condition_variable m_arrival;
        std::condition_variable m_progress;
        Ticket m_ran = 0;
        Task* m_first = nullptr;
        Task* m_last = nullptr;
        std::shared_ptr<void> m_deferredWaits;
        std::thread m_thread;
        bool m_hasThread = false;
        bool m_closed = false;
        bool m_isInherited = false;
        Failures m_failures;
        ForkWatch m_forkWatch{this, &restartInChild};
    };

    //! Creates a TaskLine, and closes it on destruction.
    struct TaskLineOwner
    {
        TaskLineOwner() = default;
        TaskLineOwner(TaskLineOwner const&) = delete;
        auto operator=(TaskLineOwner const&) -> TaskLineOwner& = delete;

        [[gnu::cold]] ALPAKA_FN_OUTLINED ~TaskLineOwner()
        {
            line->close();
        }

        std::shared_ptr<TaskLine> line = std::make_shared<TaskLine>();
    };

    inline void rethrowIfAny(std::exception_ptr const& error)
    {
        if(error)
            std::rethrow_exception(error);
    }
} // namespace alpaka::detail

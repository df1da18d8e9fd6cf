#pragma once

#include "alpaka/core/Error.hpp"
#include "alpaka/core/ThreadRole.hpp"
#include "alpaka/runtime/Failures.hpp"
#include "alpaka/runtime/Registry.hpp"
#include "alpaka/runtime/Task.hpp"
#include "alpaka/target/Cores.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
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
    class ALPAKA_PROCESS_WIDE TaskLine;

    [[noreturn]] inline void failToWaitForLaterWork()
    {
        detail::fail("a task cannot wait for later work of its own queue, which runs only after it: wait outside the "
                     "task, or use another queue");
    }

    //! While it lives, the work that this thread appends to a line waits there. Then all of it runs, or none if an
    //! exception ends the scope. A wait by this thread lets the work so far run.
    class ALPAKA_PROCESS_WIDE HeldWork
    {
    public:
        explicit HeldWork(TaskLine& line) noexcept
            : m_line(line)
            , m_outer(std::exchange(detail::threadRole().heldWork, this))
        {
        }

        HeldWork(HeldWork const&) = delete;
        auto operator=(HeldWork const&) -> HeldWork& = delete;

        ~HeldWork()
        {
            detail::threadRole().heldWork = m_outer;
            if(isUnwinding())
                settle(Task::State::cancelled);
            else if(m_first != nullptr && m_outer != nullptr && &m_outer->m_line == &m_line)
                m_outer->link(m_first, m_last);
            else
                settle(Task::State::ready);
        }

        //! Adds `task` to the calling thread's innermost HeldWork, if that is for `line`.
        static void offer(TaskLine const& line, Task& task) noexcept
        {
            auto* const held = detail::threadRole().heldWork;
            if(held == nullptr || &held->m_line != &line || held->isUnwinding())
                return;
            task.state = Task::State::held;
            held->link(&task, &task);
        }

        //! Call it before blocking on queued work, which may lie behind what the calling thread holds.
        static void letAllRun() noexcept
        {
            for(auto* held = detail::threadRole().heldWork; held != nullptr; held = held->m_outer)
                held->settle(Task::State::ready);
        }

    private:
        [[nodiscard]] auto isUnwinding() const noexcept -> bool
        {
            return std::uncaught_exceptions() > m_exceptionsBefore;
        }

        void link(Task* first, Task* last) noexcept
        {
            (m_first == nullptr ? m_first : m_last->nextOfStep) = first;
            m_last = last;
        }

        inline void settle(Task::State state) noexcept;

        TaskLine& m_line;
        HeldWork* m_outer;
        Task* m_first = nullptr;
        Task* m_last = nullptr;
        int m_exceptionsBefore = std::uncaught_exceptions();
    };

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

        //! A line whose tasks are the program's. Exceptions that it still has at exit are printed then.
        [[gnu::cold]] ALPAKA_FN_OUTLINED static auto makeWatched() -> std::shared_ptr<TaskLine>
        {
            auto line = std::make_shared<TaskLine>();
            Registry<TaskLine, Failures>::add(line);
            return line;
        }

        [[gnu::cold]] static void printWatchedFailures() noexcept
        {
            Registry<TaskLine, Failures>::forEach(
                [](TaskLine& line)
                {
                    std::lock_guard const lock(line.m_mutex);
                    line.m_failures.print();
                });
        }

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

        //! Needs no memory once the thread has started. If it throws, the caller keeps the task.
        template<std::same_as<Task> TTask>
        void append(std::unique_ptr<TTask>&& task)
        {
            add(task, false);
        }

        //! `append` for a launch, copy or fill, to which HeldWork applies.
        template<std::same_as<Task> TTask>
        void appendWork(std::unique_ptr<TTask>&& task)
        {
            add(task, true);
        }

        //! Destroys `owner` once the tasks pushed so far have run. It takes no ticket, so it never makes the line look
        //! busy.
        void destroyAfterPushed(std::unique_ptr<Task> owner) noexcept
        {
            owner->hasTicket = false;
            std::lock_guard const lock(m_mutex);
            if(m_ran != m_issued)
                link(owner.release());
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
        [[nodiscard]] auto addErrorBoundary(Ticket ticket) -> std::shared_ptr<void>
        {
            std::unique_lock lock(m_mutex);
            auto const erase = [line = shared_from_this(), boundary = m_failures.boundaries.insert(ticket)](void*)
            {
                std::lock_guard const erasing(line->m_mutex);
                line->m_failures.boundaries.erase(boundary);
            };
            lock.unlock();
            return {nullptr, erase};
        }

        [[nodiscard]] auto isReleased(Ticket ticket) const -> bool
        {
            return m_released >= ticket;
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

        //! Whether the caller is one of this line's tasks, and that task comes after it.
        [[nodiscard]] auto isBehindCaller(Ticket ticket) const -> bool
        {
            return isRunningHere() && ticket > m_released + 1;
        }

        //! Whether this process has inherited the line through `fork`.
        [[nodiscard]] auto isInherited() const -> bool
        {
            return m_isInherited;
        }

        //! Blocks until that task is released. Inside one of this line's tasks it returns at once.
        ALPAKA_FN_OUTLINED void waitFor(Ticket ticket)
        {
            if(!isReleased(ticket))
                HeldWork::letAllRun();
            std::unique_lock lock(m_mutex);
            ++m_waiters;
            while(m_released < ticket && !isRunningHere())
                m_progress.wait(lock);
            --m_waiters;
        }

        //! Ends a `waitFor(ticket)` by the program: rethrows the first exception up to there, and prints the others.
        ALPAKA_FN_OUTLINED void rethrowUpTo(Ticket ticket)
        {
            if(Ticket const lost = m_firstLost; lost != 0 && lost <= ticket && m_firstLost.exchange(0) != 0)
                detail::fail("the queue had work when this process was forked, and only the parent finishes it: wait "
                             "for the queue before fork");
            Failures::Dropped dropped;
            std::lock_guard const lock(m_mutex);
            if(m_firstOfRunner != 0 && m_firstOfRunner <= ticket && isRunningHere())
                detail::failToWaitForLaterWork();
            detail::rethrowIfAny(m_failures.take(ticket, dropped));
        }

        //! Ends the line's thread once it has run all tasks, and waits for that. A library thread does not wait,
        //! because those tasks may be waiting for it.
        [[gnu::cold]] ALPAKA_FN_OUTLINED void close() noexcept
        {
            HeldWork::letAllRun();
            std::unique_lock lock(m_mutex);
            m_closed = true;
            auto thread = std::move(m_thread);
            // Under the lock, so that the thread cannot end meanwhile: glibc would read its freed descriptor.
            if(thread.joinable() && detail::onLibraryThread())
                thread.detach();
            m_arrival.notify_one();
            lock.unlock();
            if(thread.joinable())
                thread.join();
        }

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

            Turn(Turn&& other) noexcept : m_line(std::exchange(other.m_line, nullptr))
            {
            }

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

    private:
        friend HeldWork;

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
            line.m_failures.leaveToParent();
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
            m_failures.reserve();
            m_thread = std::thread([self = shared_from_this()] { self->template serve<TTask>(); });
            m_hasThread = true;
            if(m_closed)
                m_thread.detach();
        }
        catch(std::system_error const& error)
        {
            fail("cannot start a thread: ", error.what());
        }

        template<typename TTask>
        ALPAKA_FN_OUTLINED void add(std::unique_ptr<TTask>& task, bool mayBeHeld)
        {
            std::lock_guard const lock(m_mutex);
            startThreadLocked<TTask>();
            if(mayBeHeld)
                HeldWork::offer(*this, *task);
            link(task.release());
            ++m_issued;
            if(m_firstOfRunner == 0 && isRunningHere())
                m_firstOfRunner = m_issued;
            m_arrival.notify_one();
        }

        static void markStep(Task* first, Task::State state) noexcept
        {
            for(auto* task = first; task != nullptr; task = task->nextOfStep)
                task->state = state;
        }

        void link(Task* last)
        {
            (m_first == nullptr ? m_first : m_last->next) = last;
            m_last = last;
        }

        template<typename TTask>
        void serve()
        {
            detail::leaveInheritedPlace();
            detail::threadRole().onLibraryThread = true;
            std::unique_lock lock(m_mutex);
            m_runner = pthread_self();
            for(;;)
            {
                while(m_first == nullptr ? !m_closed : m_first->state == Task::State::held)
                    m_arrival.wait(lock);
                if(m_first == nullptr)
                    break;
                std::unique_ptr<TTask> task(std::exchange(m_first, m_first->next));
                lock.unlock();
                if(task->hasTicket)
                    runCatching(*task);
                task.reset();
                lock.lock();
                m_firstOfRunner = 0;
                // A task counts as released only after the clean-up tasks that follow it.
                if(m_first != nullptr && !m_first->hasTicket)
                    continue;
                ++m_released;
                m_progress.notify_all();
            }
            m_runner = pthread_t{};
            m_hasThread = false;
        }

        void runCatching(Task& task)
        {
            std::exception_ptr error;
            try
            {
                if(task.state == Task::State::ready)
                    task.run();
            }
            catch(...)
            {
                error = std::current_exception();
            }
            Failures::Dropped dropped;
            std::lock_guard const lock(m_mutex);
            ++m_ran;
            m_firstOfRunner = 0;
            if(!error)
                return;
            m_failures.add(m_ran, error, dropped);
            // The later passes of an algorithm would work on what this one has left unfinished.
            markStep(task.nextOfStep, Task::State::cancelled);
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
        //! The ticket of the first task that the running one has appended, or 0.
        Ticket m_firstOfRunner = 0;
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

    //! Registered at start-up, so that it follows the destructors of the program's globals, which may still wait.
    inline int const failuresArePrintedAtExit = std::atexit(&TaskLine::printWatchedFailures);

    inline void HeldWork::settle(Task::State state) noexcept
    {
        if(m_first == nullptr)
            return;
        std::lock_guard const lock(m_line.m_mutex);
        TaskLine::markStep(std::exchange(m_first, nullptr), state);
        m_line.m_arrival.notify_one();
    }

    //! A deleter that destroys `owner` once the tasks in `line` by then have run. Calling it needs no memory.
    template<typename TOwner>
    auto releaseInOrder(std::shared_ptr<TaskLine> line, TOwner owner)
    {
        return [tasks = std::move(line), kept = detail::makeTask([] {}, std::move(owner))](void*) mutable
        { std::exchange(tasks, nullptr)->destroyAfterPushed(std::move(kept)); };
    }
} // namespace alpaka::detail

#pragma once

#include "alpaka/core/Integers.hpp"
#include "alpaka/core/Unread.hpp"
#include "alpaka/model/Services.hpp"
#include "alpaka/runtime/Registry.hpp"
#include "alpaka/runtime/Task.hpp"
#include "alpaka/runtime/Timeline.hpp"
#include "alpaka/target/Threads.hpp"

#include <cstring>

namespace alpaka::detail
{
    //! Tasks that a thread of the library runs in order. The thread starts with the first of them, and ends after
    //! `close`. Their exceptions are kept for a wait to rethrow, and are printed if none does.
    class ALPAKA_PROCESS_WIDE TaskQueue final : public Timeline, public std::enable_shared_from_this<TaskQueue>
    {
        struct Entry
        {
            std::unique_ptr<Task> task;
            //! Null unless the task is part of a HeldWork.
            std::shared_ptr<Verdict> verdict{};
            OwnerList owners{};
            Ticket ticket = 0;
            std::exception_ptr error{};
        };

    public:
        //! A task with the memory that queueing it takes.
        using Prepared = std::list<Entry>;

        static auto make() -> std::shared_ptr<TaskQueue>
        {
            using All = Registry<Timeline, TaskQueue>;
            auto queue = detail::makeShared<TaskQueue>();
            All::add(queue);
            detail::services().atExit = [] { All::forEach([](auto const& living) { living->printFailures(); }); };
            return queue;
        }

        static auto prepare(std::unique_ptr<Task> task) -> Prepared
        {
            Prepared prepared;
            prepared.emplace_back().task = std::move(task);
            return prepared;
        }

        ~TaskQueue()
        {
            printFailures();
        }

        //! Throws if there is no thread and none can be started.
        void startThread()
        {
            std::lock_guard const lock(m_state->mutex);
            startThread(*m_state);
        }

        //! Cannot fail once the thread has started. If it does, the caller keeps the task.
        ALPAKA_FN_OUTLINED void push(Prepared& prepared)
        {
            auto& state = *m_state;
            auto& now = progress();
            std::lock_guard const lock(state.mutex);
            startThread(state);
            prepared.front().ticket = ++now.issued;
            state.entries.splice(state.entries.end(), prepared);
            if(state.firstQueuedByTask == 0 && now.isRunningHere())
                state.firstQueuedByTask = now.issued.load();
            state.hasWork.notify_one();
        }

        void push(std::unique_ptr<Task> task)
        {
            auto prepared = prepare(std::move(task));
            push(prepared);
        }

        //! `work` and `keptAlive` are destroyed on the queue's thread, after the task counts as run.
        template<std::invocable TWork, typename TKeptAlive = int>
        void push(TWork work, TKeptAlive keptAlive = {})
        {
            push(detail::makeTask(std::move(work), std::move(keptAlive)));
        }

        //! `push` for a launch, copy or fill, to which HeldWork applies.
        void appendWork(std::unique_ptr<Task> task)
        {
            auto prepared = prepare(std::move(task));
            prepared.front().verdict = HeldWork::verdictFor(*this);
            push(prepared);
        }

        //! Leaves the owners to the last of the tasks that have yet to run, if there is one.
        void keepUntilRun(OwnerList& owners) noexcept
        {
            if(m_state.isInherited())
                return;
            std::lock_guard const lock(m_state->mutex);
            if(auto& entries = m_state->entries; !entries.empty())
                entries.back().owners.splice(entries.back().owners.end(), owners);
        }

        [[nodiscard]] auto hasRun(Ticket ticket) const -> bool override
        {
            return m_lastRun >= ticket || isReleased(ticket);
        }

        void delayUntil(std::shared_ptr<Awaited const> const& awaited) override
        {
            push([awaited] { awaited->await(); });
        }

        void rethrowUpTo(Ticket ticket) override
        {
            if(Ticket const own = m_state->firstQueuedByTask; own != 0 && own <= ticket && isRunningHere())
                detail::failToWaitForLaterWork();
            auto failures = takeFailures(ticket);
            auto const first = failures.empty() ? nullptr : std::exchange(failures.front().error, nullptr);
            print(failures);
            detail::rethrowIfAny(first);
        }

        //! A forked child leaves its parent's to the parent.
        void printFailures() noexcept override
        {
            if(!m_state.isInherited())
                print(takeFailures(maxOf<Ticket>));
        }

        //! Waits until the thread has run all tasks and ended. A library thread does not wait, because those tasks may
        //! be waiting for it.
        void close() noexcept override
        {
            if(m_state.isInherited())
                return;
            HeldWork::letAllRun();
            auto& state = *m_state;
            std::unique_lock lock(state.mutex);
            m_isClosed = true;
            auto const thread = std::exchange(state.joinable, pthread_t{});
            bool const joins = thread != pthread_t{} && !detail::onLibraryThread();
            // Under the lock, so that the thread cannot end meanwhile: glibc would read its freed descriptor.
            if(thread != pthread_t{} && !joins)
                pthread_detach(thread);
            state.hasWork.notify_one();
            lock.unlock();
            if(joins)
                pthread_join(thread, nullptr);
        }

    private:
        //! Further exceptions are printed at once, so that a program that never waits does not grow.
        static constexpr std::size_t mostFailures = 32;

        struct State
        {
            std::mutex mutex;
            std::condition_variable hasWork;
            //! The first may be running.
            Prepared entries;
            //! The entries of tasks that have thrown.
            Prepared failures;
            //! The ticket of the first task that the running one has queued, or 0.
            std::atomic<Ticket> firstQueuedByTask{0};
            //! Set while there is a thread, which it keeps the queue alive for.
            std::shared_ptr<TaskQueue> self;
            pthread_t joinable{};

            void inherit(State const& parents)
            {
                if(parents.entries.empty() && parents.failures.empty())
                    return;
                failures.emplace_back().ticket
                    = (parents.failures.empty() ? parents.entries : parents.failures).front().ticket;
                failures.back().error = std::make_exception_ptr(
                    Error("alpaka: the queue had work when this process was forked, and only the parent finishes it: "
                          "wait for the queue before fork"));
            }
        };

        //! The result is destroyed outside the lock, since an exception's destructor may use the queue.
        auto takeFailures(Ticket upTo) -> Prepared
        {
            Prepared taken;
            std::lock_guard const lock(m_state->mutex);
            for(auto& kept = m_state->failures; !kept.empty() && kept.front().ticket <= upTo;)
                taken.splice(taken.end(), kept, kept.begin());
            return taken;
        }

        static void print(Prepared const& failures) noexcept
        {
            for(auto const& failure : failures)
                if(failure.error)
                    detail::printUnread(failure.error);
        }

        void startThread(State& state)
        {
            if(state.self)
                return;
            auto const serve = [](void* queue) -> void*
            {
                static_cast<TaskQueue*>(queue)->serve();
                return nullptr;
            };
            pthread_t thread{};
            if(int const error = pthread_create(&thread, nullptr, serve, this); error != 0)
                detail::fail("cannot start a thread: ", std::strerror(error)); // NOLINT(concurrency-mt-unsafe)
            state.self = shared_from_this();
            if(m_isClosed)
                pthread_detach(thread);
            else
                state.joinable = thread;
        }

        void serve()
        {
            detail::leaveInheritedPlace();
            detail::threadRole().onLibraryThread = true;
            ForkStamp const process;
            auto& state = *m_state;
            auto& now = progress();
            now.runningThread = pthread_self();
            std::unique_lock lock(state.mutex);
            for(;; lock.lock())
            {
                while(state.entries.empty() && !m_isClosed)
                    state.hasWork.wait(lock);
                if(state.entries.empty())
                    break;
                auto& entry = state.entries.front();
                lock.unlock();
                run(entry);
                if(process.isInherited()) // The task has forked, and the rest is the parent's.
                    return;

                lock.lock();
                auto task = std::move(entry.task);
                auto owners = std::move(entry.owners);
                Prepared done;
                auto& next = entry.error && state.failures.size() < mostFailures ? state.failures : done;
                next.splice(next.end(), state.entries, state.entries.begin());
                m_lastRun = entry.ticket;
                state.firstQueuedByTask = 0;
                lock.unlock();

                print(done);
                done.clear();
                task.reset();
                owners.clear();
                state.firstQueuedByTask = 0;
                now.releaseNext();
            }
            now.runningThread = pthread_t{};
            auto const self = std::move(state.self);
            lock.unlock();
        }

        static void run(Entry& entry) noexcept
        try
        {
            if(!entry.verdict || entry.verdict->await())
                entry.task->run();
        }
        catch(...)
        {
            // The later passes of an algorithm would work on what this one has left unfinished.
            if(entry.verdict)
                entry.verdict->give(false);
            entry.error = std::current_exception();
        }

        PerProcess<State> m_state;
        std::atomic<Ticket> m_lastRun{0};
        bool m_isClosed = false;
    };
} // namespace alpaka::detail

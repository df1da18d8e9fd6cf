#pragma once

// The passes of an algorithm on a queue with a thread of its own: all of them run, or none.

#include "alpaka/core/ThreadRole.hpp"
#include "alpaka/model/Owner.hpp"

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    //! Whether some queued tasks are to run.
    class ALPAKA_PROCESS_WIDE Verdict
    {
    public:
        ALPAKA_FN_OUTLINED void give(bool run) noexcept
        {
            std::lock_guard const lock(m_mutex);
            m_isGiven = true;
            m_run = run;
            m_given.notify_one();
        }

        [[nodiscard]] auto await() -> bool
        {
            std::unique_lock lock(m_mutex);
            while(!m_isGiven)
                m_given.wait(lock);
            return m_run;
        }

    private:
        std::mutex m_mutex;
        std::condition_variable m_given;
        bool m_isGiven = false;
        bool m_run = false;
    };

    class ALPAKA_PROCESS_WIDE TaskQueue;

    //! While it lives, the work that this thread adds to a queue waits there. Then all of it runs, or none if an
    //! exception ends the scope. A wait by this thread lets the work so far run.
    class ALPAKA_PROCESS_WIDE HeldWork
    {
    public:
        explicit HeldWork(TaskQueue const& queue) noexcept : m_queue(&queue)
        {
        }

        HeldWork(HeldWork const&) = delete;
        auto operator=(HeldWork const&) -> HeldWork& = delete;

        ~HeldWork()
        {
            detail::threadRole().heldWork = m_outer;
            settle(!isUnwinding());
        }

        //! What new work of this thread on `queue` waits for, or null. Of nested scopes, the outermost decides.
        static auto verdictFor(TaskQueue const& queue) -> std::shared_ptr<Verdict>
        {
            HeldWork* outermost = nullptr;
            for(auto* held = detail::threadRole().heldWork; held != nullptr && held->m_queue == &queue;
                held = held->m_outer)
                outermost = held;
            if(outermost == nullptr || outermost->isUnwinding())
                return nullptr;
            if(!outermost->m_verdict)
                outermost->m_verdict = detail::makeShared<Verdict>();
            return outermost->m_verdict;
        }

        //! Call it before blocking on queued work, which may lie behind what the calling thread holds.
        static void letAllRun() noexcept
        {
            for(auto* held = detail::threadRole().heldWork; held != nullptr; held = held->m_outer)
                held->settle(true);
        }

    private:
        [[nodiscard]] auto isUnwinding() const noexcept -> bool
        {
            return std::uncaught_exceptions() > m_exceptionsBefore;
        }

        void settle(bool run) noexcept
        {
            if(auto const verdict = std::move(m_verdict))
                verdict->give(run);
        }

        TaskQueue const* m_queue;
        HeldWork* m_outer = std::exchange(detail::threadRole().heldWork, this);
        std::shared_ptr<Verdict> m_verdict;
        int m_exceptionsBefore = std::uncaught_exceptions();
    };
} // namespace alpaka::detail

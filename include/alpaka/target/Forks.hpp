#pragma once

// A forked child has its parent's memory, but only the thread that called `fork`. One handler counts the forks, and
// whatever has threads or locks compares that count when it is next used.

#include "alpaka/target/ProcessWide.hpp"
#include "alpaka/target/System.hpp"

#include <pthread.h>

#include <atomic>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    class ALPAKA_PROCESS_WIDE ForkSafeMutex;

    struct ALPAKA_PROCESS_WIDE Forks
    {
        //! How many forks lie between the program's start and this process.
        unsigned count = 0;
        //! The thread that made the latest of them.
        pthread_t survivor{};
        //! Whether any of them may have left threads behind.
        bool hasLostThreads = false;
        //! During a `fork`, whether it may leave some behind.
        bool losesThreads = false;
        std::atomic<bool> areCounted{false};
        //! Locked during a `fork`. It guards the list of ForkSafeMutexes.
        std::mutex mutex;
        ForkSafeMutex* firstMutex = nullptr;
    };

    ALPAKA_FN_OUTLINED auto forks() noexcept -> Forks&
    {
        return detail::processWideConstinit<Forks>();
    }

    //! Locked during each `fork`, so that the child finds the guarded data intact. Take no other lock under it, and
    //! never destroy it.
    class ALPAKA_PROCESS_WIDE ForkSafeMutex : public std::mutex
    {
    public:
        ALPAKA_FN_OUTLINED ForkSafeMutex() noexcept
        {
            std::lock_guard const lock(detail::forks().mutex);
            next = std::exchange(detail::forks().firstMutex, this);
        }

        ForkSafeMutex* next;
    };

    [[gnu::cold]] inline void lockForFork() noexcept
    {
        detail::forks().mutex.lock();
        detail::forks().losesThreads = system::mayHaveOtherThreads();
        for(auto* mutex = detail::forks().firstMutex; mutex != nullptr; mutex = mutex->next)
            mutex->lock();
    }

    [[gnu::cold]] inline void unlockAfterFork() noexcept
    {
        for(auto* mutex = detail::forks().firstMutex; mutex != nullptr; mutex = mutex->next)
            mutex->unlock();
        detail::forks().mutex.unlock();
    }

    [[gnu::cold]] inline void countForkInChild() noexcept
    {
        auto& all = detail::forks();
        ++all.count;
        all.survivor = pthread_self();
        all.hasLostThreads |= all.losesThreads;
        detail::unlockAfterFork();
    }

    //! At start-up, since a `fork` may come before any use of the library.
    inline bool const forksAreCounted = detail::forks().areCounted.exchange(true)
        || pthread_atfork(&lockForFork, &unlockAfterFork, &countForkInChild) == 0;

    //! Remembers the process that made it.
    class ForkStamp
    {
    public:
        [[nodiscard]] auto isInherited() const noexcept -> bool
        {
            return m_count != detail::forks().count;
        }

    private:
        unsigned m_count = detail::forks().count;
    };

    //! A `T` that a forked child makes anew, and gives a look at the parent's if it has `inherit(parents)`. The
    //! parent's is never destroyed there, since its locks and threads are in an unknown state.
    template<typename T>
    class ALPAKA_PROCESS_WIDE PerProcess
    {
    public:
        PerProcess() = default;
        PerProcess(PerProcess const&) = delete;
        auto operator=(PerProcess const&) -> PerProcess& = delete;

        ~PerProcess()
        {
            if(!isInherited())
                delete m_current.load();
        }

        //! Whether this process is a child that has not used it yet.
        [[nodiscard]] auto isInherited() const noexcept -> bool
        {
            return m_current.load()->stamp.isInherited();
        }

        auto operator*() const -> T&
        {
            if(isInherited())
                renew();
            return m_current.load()->object;
        }

        auto operator->() const -> T*
        {
            return &**this;
        }

    private:
        struct Stamped
        {
            ForkStamp stamp;
            T object;
        };

        [[gnu::cold]] ALPAKA_FN_OUTLINED void renew() const
        {
            std::lock_guard const lock(detail::forks().mutex);
            if(!isInherited())
                return;
            auto* const own = new Stamped;
            if constexpr(requires(T const& parents) { own->object.inherit(parents); })
                own->object.inherit(m_current.load()->object);
            m_current = own;
        }

        mutable std::atomic<Stamped*> m_current{new Stamped};
    };
} // namespace alpaka::detail

#pragma once

// A forked child has its parent's memory, but only the thread that called `fork`.

#include "alpaka/target/ProcessWide.hpp"

#include <pthread.h>

#include <mutex>

namespace alpaka::detail
{
    class ALPAKA_PROCESS_WIDE ForkWatch;

    struct ALPAKA_PROCESS_WIDE Forks
    {
        //! Locked during a `fork`. Take no other lock under it.
        pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
        ForkWatch* firstWatch = nullptr;
        bool hasHandlers = false;
    };

    ALPAKA_FN_OUTLINED auto forks() noexcept -> Forks&
    {
        return detail::processWideConstinit<Forks>();
    }

    //! Calls `react(owner, moment)` around each `fork` while it lives. Declare it as its owner's last member.
    class ALPAKA_PROCESS_WIDE ForkWatch
    {
    public:
        enum class Moment
        {
            before,
            inParent,
            inChild
        };

        ALPAKA_FN_INLINE ForkWatch(void* owner, void (*react)(void*, Moment)) noexcept : m_owner(owner), m_react(react)
        {
            link();
        }

        ForkWatch(ForkWatch const&) = delete;
        auto operator=(ForkWatch const&) -> ForkWatch& = delete;

        ALPAKA_FN_INLINE ~ForkWatch()
        {
            unlink();
        }

    private:
        ALPAKA_FN_RARE void link() noexcept
        {
            auto& all = detail::forks();
            pthread_mutex_lock(&all.mutex);
            if(!all.hasHandlers)
                all.hasHandlers
                    = pthread_atfork(&tellAll<Moment::before>, &tellAll<Moment::inParent>, &tellAll<Moment::inChild>)
                    == 0;
            m_link = &all.firstWatch;
            m_next = all.firstWatch;
            if(m_next != nullptr)
                m_next->m_link = &m_next;
            all.firstWatch = this;
            pthread_mutex_unlock(&all.mutex);
        }

        ALPAKA_FN_RARE void unlink() noexcept
        {
            pthread_mutex_lock(&detail::forks().mutex);
            *m_link = m_next;
            if(m_next != nullptr)
                m_next->m_link = m_link;
            pthread_mutex_unlock(&detail::forks().mutex);
        }

        template<Moment Now>
        ALPAKA_FN_RARE static void tellAll() noexcept
        {
            tellAllAt(Now);
        }

        ALPAKA_FN_RARE static void tellAllAt(Moment moment) noexcept
        {
            auto& all = detail::forks();
            if(moment == Moment::before)
                pthread_mutex_lock(&all.mutex);
            for(auto const* watch = all.firstWatch; watch != nullptr; watch = watch->m_next)
                watch->m_react(watch->m_owner, moment);
            if(moment != Moment::before)
                pthread_mutex_unlock(&all.mutex);
        }

        void* m_owner;
        void (*m_react)(void*, Moment);
        ForkWatch* m_next = nullptr;
        //! The previous watch's `m_next`, or `Forks::firstWatch`.
        ForkWatch** m_link = nullptr;
    };

    //! Holds up any `fork` while it lives. Take no other lock meanwhile.
    struct ForkLock
    {
        ForkLock()
        {
            pthread_mutex_lock(&detail::forks().mutex);
        }

        ForkLock(ForkLock const&) = delete;
        auto operator=(ForkLock const&) -> ForkLock& = delete;

        ~ForkLock()
        {
            pthread_mutex_unlock(&detail::forks().mutex);
        }
    };

    //! Locked around each `fork`, so that the child finds the guarded data intact. Take no other lock under it.
    class ALPAKA_PROCESS_WIDE ForkSafeMutex : public std::mutex
    {
        static void holdDuringFork(void* self, ForkWatch::Moment moment)
        {
            auto* const mutex = static_cast<ForkSafeMutex*>(self)->native_handle();
            moment == ForkWatch::Moment::before ? pthread_mutex_lock(mutex) : pthread_mutex_unlock(mutex);
        }

        ForkWatch m_watch{this, &holdDuringFork};
    };
} // namespace alpaka::detail

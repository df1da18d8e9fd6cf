#pragma once

#include "alpaka/target/ProcessWide.hpp"

#include <pthread.h>

namespace alpaka::detail
{
    class ALPAKA_PROCESS_WIDE HeldWork;
    class ALPAKA_PROCESS_WIDE Recording;

    //! What a host thread is doing for the library, which tells what it must not wait for.
    struct ThreadRole
    {
        //! The library has started this thread.
        bool onLibraryThread = false;
        //! The GPU stream's HostTasks whose task this thread runs, while the stream's callback waits for it.
        void const* ownerOfTask = nullptr;
        //! The emulated stream whose kernel this thread is running.
        void const* streamOfKernel = nullptr;
        //! The thread whose launch this one is a worker of, and that thread's role.
        pthread_t launcher{};
        ThreadRole const* roleOfLauncher = nullptr;
        //! The innermost of each that this thread has open.
        Recording* recording = nullptr;
        HeldWork* heldWork = nullptr;

        //! Whether `thread` waits for this one to finish its part of a launch.
        [[nodiscard]] auto worksFor(pthread_t thread) const -> bool
        {
            for(auto const* role = this; role->roleOfLauncher != nullptr; role = role->roleOfLauncher)
                if(role->launcher == thread)
                    return true;
            return false;
        }
    };

    inline auto threadRole() -> ThreadRole&
    {
        return detail::threadWide<ThreadRole>();
    }

    inline auto onLibraryThread() -> bool
    {
        return detail::threadRole().onLibraryThread;
    }

    //! A thread's identity and role, saved before it spreads a launch over workers.
    class LaunchingThread
    {
    public:
        pthread_t id = pthread_self();

        //! The role that workers take over. For a program's own thread it is a constant, which saves each worker a
        //! read from this core's cache.
        [[nodiscard]] auto role() const -> ThreadRole const*
        {
            static constexpr ThreadRole none{};
            bool const hasRole = m_role.onLibraryThread || m_role.ownerOfTask != nullptr
                || m_role.streamOfKernel != nullptr || m_role.roleOfLauncher != nullptr;
            return hasRole ? &m_role : &none;
        }

    private:
        ThreadRole m_role = detail::threadRole();
    };

    //! While it lives, a worker counts as the launching thread, so a kernel that uses its own queue does not wait for
    //! itself.
    class WorkingFor
    {
    public:
        WorkingFor(pthread_t launcher, ThreadRole const* roleOfLauncher)
        {
            m_role = *roleOfLauncher;
            m_role.recording = nullptr;
            m_role.heldWork = nullptr;
            m_role.launcher = launcher;
            m_role.roleOfLauncher = roleOfLauncher;
        }

        WorkingFor(WorkingFor const&) = delete;
        auto operator=(WorkingFor const&) -> WorkingFor& = delete;

        ~WorkingFor()
        {
            m_role = m_before;
        }

    private:
        ThreadRole& m_role = detail::threadRole();
        ThreadRole m_before = m_role;
    };
} // namespace alpaka::detail

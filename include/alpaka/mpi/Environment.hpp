#pragma once

#include "alpaka/mpi/Calls.hpp"

#include <exception>

namespace alpaka::mpi
{
    //! Starts MPI for calls from this thread and ends it again, unless the program has started it already.
    //! When an exception destroys it, MPI is not ended, since that would wait for ranks that wait for this one: the
    //! launcher then stops them all as this process exits.
    class Environment
    {
    public:
        Environment()
        {
            if(detail::hasEnded())
                detail::fail("MPI has ended, and cannot start twice in one process");
            int granted = 0;
            if(m_owns)
                detail::checkMpi(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted), "start");
        }

        Environment(Environment const&) = delete;
        auto operator=(Environment const&) -> Environment& = delete;

        ~Environment()
        {
            if(m_owns && std::uncaught_exceptions() == m_exceptions && !detail::hasEnded())
                MPI_Finalize();
        }

    private:
        bool m_owns = !detail::hasStarted();
        int m_exceptions = std::uncaught_exceptions();
    };
} // namespace alpaka::mpi

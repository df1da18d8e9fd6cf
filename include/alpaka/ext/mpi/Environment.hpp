#pragma once

#include "alpaka/ext/mpi/Messages.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>
#include <thread>

//! Messages and halos between processes, for host code.
//!
//! All ranks of the communicator must make a *collective* call, and it may wait for them. A call that moves a view
//! first waits for the work in its queue, and throws during `record`. A failure of MPI is an `Error` with MPI's text. A
//! call also throws, naming the level that it needs, on a thread that MPI's thread level does not allow.
namespace alpaka::mpi
{
    namespace detail
    {
        //! Whether the launcher has started several programs, of which some may have no Environment. Only Open MPI
        //! tells.
        inline auto isCoupledJob() -> bool
        {
            char const* const programs = std::getenv("OMPI_NUM_APP_CTX"); // NOLINT(concurrency-mt-unsafe)
            return programs != nullptr && std::string_view(programs) != "1";
        }

        //! Waits until all ranks have come to their end. False, with a message, if one waits for this rank instead.
        inline auto awaitOthers() noexcept -> bool
        {
            auto& departure = Departure::instance();
            while(departure.isWatched())
            {
                // A receive that still waits for its shape has not yet counted its elements.
                int const abandoned = Inbox::instance().advance() ? MPI_PROC_NULL : departure.findAbandoned();
                if(abandoned != MPI_PROC_NULL)
                {
                    int rank = 0;
                    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
                    std::fprintf(
                        stderr,
                        "alpaka: rank %d has come to its end while rank %d waits for it, so the job fails\n",
                        rank,
                        abandoned);
                    return false;
                }
                if(!departure.haveAllEnded())
                    std::this_thread::sleep_for(std::chrono::microseconds(100));
            }
            return true;
        }

        //! Makes MPI_Finalize start with `awaitOthers`, in case the program calls it itself.
        inline void awaitOthersAtEnd()
        {
            auto const atEnd = [](MPI_Comm, int, void*, void*)
            { return awaitOthers() ? MPI_SUCCESS : MPI_Abort(MPI_COMM_WORLD, 1); };
            int key = MPI_KEYVAL_INVALID;
            MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, atEnd, &key, nullptr);
            MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
            MPI_Comm_free_keyval(&key);
        }
    } // namespace detail

    //! Starts MPI, and ends it in its destructor, unless the program has started MPI itself.
    //!
    //! It is collective over the whole job: all ranks start MPI in this way, or none does. MPI is not ended if an
    //! exception destroys it, or if another rank still waits for this one in `alpaka::mpi`. The launcher then stops all
    //! ranks as this process exits. In the second case the rank prints both numbers. No time-out is involved: the two
    //! compare what they have begun.
    //!
    //! A waiting rank is not found if the program has started MPI itself, or if that rank waits in a call of MPI
    //! itself. Nor is it found if Open MPI has launched several programs as one job (`mpirun a : b`), since some may
    //! have no `Environment`. Such a job hangs as it would with MPI alone.
    class Environment
    {
    public:
        //! Asks for `MPI_THREAD_SERIALIZED`, with which any thread may communicate, one at a time.
        Environment() : Environment(MPI_THREAD_SERIALIZED)
        {
        }

        //! Asks for that thread level, such as `MPI_THREAD_MULTIPLE`. It throws if it is none, or if MPI has ended.
        explicit Environment(int threadLevel)
        {
            if(detail::hasEnded())
                detail::fail("MPI has ended, and cannot start twice in one process");
            if(threadLevel != MPI_THREAD_SINGLE && threadLevel != MPI_THREAD_FUNNELED
               && threadLevel != MPI_THREAD_SERIALIZED && threadLevel != MPI_THREAD_MULTIPLE)
                detail::fail(threadLevel, " is no thread level: name one such as MPI_THREAD_MULTIPLE");
            if(!m_owns)
                return;
            int granted = 0;
            detail::checkMpi(MPI_Init_thread(nullptr, nullptr, threadLevel, &granted), "start");
            if(detail::isCoupledJob())
                return;
            detail::Departure::instance().watch();
            detail::awaitOthersAtEnd();
        }

        Environment(Environment const&) = delete;
        auto operator=(Environment const&) -> Environment& = delete;

        ~Environment()
        {
            if(m_owns && std::uncaught_exceptions() == m_exceptions && !detail::hasEnded() && detail::awaitOthers())
                MPI_Finalize();
        }

    private:
        bool m_owns = !detail::hasStarted();
        int m_exceptions = std::uncaught_exceptions();
    };
} // namespace alpaka::mpi

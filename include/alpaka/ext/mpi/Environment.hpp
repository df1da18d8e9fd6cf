#pragma once

#include "alpaka/ext/mpi/Messages.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>
#include <thread>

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

    //! Collective: starts MPI and ends it again, unless the program has started it already.
    //! MPI is not ended if an exception destroys this, or if another rank waits for this one in alpaka::mpi: the
    //! launcher then stops all ranks as this process exits.
    class Environment
    {
    public:
        Environment() : Environment(MPI_THREAD_SERIALIZED)
        {
        }

        //! Asks for this level of support for threads, such as MPI_THREAD_MULTIPLE.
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

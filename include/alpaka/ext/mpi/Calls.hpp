#pragma once

// MPI's C interface, who may call it, and its failures as exceptions.

#include "alpaka/core/Integers.hpp"
#include "alpaka/target/ProcessWide.hpp"

#include <atomic>

#if !defined(OMPI_SKIP_MPICXX)
#    define OMPI_SKIP_MPICXX 1
#endif
#if !defined(MPICH_SKIP_MPICXX)
#    define MPICH_SKIP_MPICXX 1
#endif
#include <mpi.h>
#if defined(OPEN_MPI)
#    include <mpi-ext.h>
#endif

namespace alpaka::mpi::detail
{
    using namespace alpaka::detail;

    //! Unless `status` is MPI_SUCCESS, throws "MPI cannot <action>" with MPI's own text.
    template<typename... TParts>
    void checkMpi(int status, TParts... action)
    {
        if(status == MPI_SUCCESS)
            return;
        char text[MPI_MAX_ERROR_STRING] = "";
        int length = 0;
        MPI_Error_string(status, text, &length);
        fail("MPI cannot ", action..., ": ", std::string(text));
    }

    inline auto hasStarted() -> bool
    {
        int started = 0;
        MPI_Initialized(&started);
        return started != 0;
    }

    inline auto hasEnded() -> bool
    {
        int ended = 0;
        MPI_Finalized(&ended);
        return ended != 0;
    }

    //! Counts the calling thread among those that wait for other ranks, while it lives.
    class Waiting
    {
    public:
        Waiting()
        {
            ++threads();
        }

        Waiting(Waiting const&) = delete;
        auto operator=(Waiting const&) -> Waiting& = delete;

        ~Waiting()
        {
            --threads();
        }

        static auto threads() -> std::atomic<int>&
        {
            return alpaka::detail::processWideConstinit<Count>().value;
        }

    private:
        struct Count
        {
            std::atomic<int> value{0};
        };
    };

    //! Why this thread may not call a started MPI now, or null.
    inline auto whyNotCallable() -> char const*
    {
        if(hasEnded())
            return "MPI has ended: the alpaka::mpi::Environment must outlive all communication";
        int level = MPI_THREAD_SINGLE;
        int isMain = 0;
        MPI_Query_thread(&level);
        MPI_Is_thread_main(&isMain);
        if(level < MPI_THREAD_SERIALIZED && isMain == 0)
            return "only the thread that started MPI may call it: start it with MPI_THREAD_SERIALIZED or more";
        if(level < MPI_THREAD_MULTIPLE && Waiting::threads() != 0)
            return "another thread is in a call of MPI: make the alpaka::mpi::Environment with MPI_THREAD_MULTIPLE";
        return nullptr;
    }

    inline void requireCallable()
    {
        if(char const* const reason = whyNotCallable())
            fail(reason);
    }

    //! MPI counts in `int`, so more than a GiB goes in pieces: calls `visit(offset in bytes, elements)` for each.
    template<typename TVisit>
    void forEachPiece(std::size_t elements, std::size_t elemBytes, TVisit const& visit)
    {
        auto const most = (std::size_t{1} << 30U) / elemBytes;
        for(std::size_t done = 0; done < elements; done += most)
            visit(done * elemBytes, static_cast<int>(smaller(most, elements - done)));
    }
} // namespace alpaka::mpi::detail

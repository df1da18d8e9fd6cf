#pragma once

// MPI's C interface, and its failures as exceptions.

#include "alpaka/core/Integers.hpp"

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

    //! MPI counts in `int`, so more than a GiB goes in pieces: calls `visit(offset in bytes, elements)` for each.
    template<typename TVisit>
    void forEachPiece(std::size_t elements, std::size_t elemBytes, TVisit const& visit)
    {
        auto const most = (std::size_t{1} << 30U) / elemBytes;
        for(std::size_t done = 0; done < elements; done += most)
            visit(done * elemBytes, static_cast<int>(smaller(most, elements - done)));
    }
} // namespace alpaka::mpi::detail

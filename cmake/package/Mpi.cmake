# alpaka_find_mpi() defines alpaka::mpi if MPI can be found. The target has no back-end: link one beside it.
function(alpaka_find_mpi)
    if(TARGET alpaka::mpi)
        return()
    endif()
    find_package(MPI 3 QUIET COMPONENTS CXX)
    if(MPI_CXX_FOUND)
        add_library(alpaka::mpi INTERFACE IMPORTED ${_alpaka_TARGET_SCOPE})
        target_link_libraries(alpaka::mpi INTERFACE alpaka::core MPI::MPI_CXX)
    endif()
endfunction()

function(_alpaka_require_mpi)
    alpaka_find_mpi()
    if(NOT TARGET alpaka::mpi)
        message(FATAL_ERROR "alpaka::mpi needs MPI 3 or later (Debian: libopenmpi-dev and openmpi-bin). "
                            "Install that, or name its compiler wrapper in MPI_CXX_COMPILER.")
    endif()
endfunction()

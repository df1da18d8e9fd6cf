# The ranks that the case in ../Cavity.cpp starts.
alpaka_find_mpi()
if(NOT TARGET alpaka::mpi)
    message(STATUS "Skipping the benchmark of two ranks: it needs MPI (Debian: libopenmpi-dev and openmpi-bin)")
    return()
endif()

add_executable(cavity_ranks Ranks.cpp)
target_include_directories(cavity_ranks PRIVATE "${PROJECT_SOURCE_DIR}/example")
target_link_libraries(cavity_ranks PRIVATE alpaka::serial alpaka::mpi)
alpaka_optimize(cavity_ranks)

add_dependencies(benchmark cavity_ranks)
set_property(
    SOURCE ../Cavity.cpp TARGET_DIRECTORY benchmark APPEND PROPERTY COMPILE_DEFINITIONS
    BENCHMARK_MPIRUN="${PROJECT_SOURCE_DIR}/script/mpirun" BENCHMARK_RANKS="$<TARGET_FILE:cavity_ranks>")

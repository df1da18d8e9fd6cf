alpaka_find_mpi()
find_program(MPIEXEC_EXECUTABLE mpirun)
if(NOT TARGET alpaka::mpi OR NOT MPIEXEC_EXECUTABLE)
    message(STATUS "Skipping integ.mpi: it needs MPI (Debian: libopenmpi-dev and openmpi-bin)")
    add_test(NAME integ.mpi COMMAND sh -c "exit 77")
    set_tests_properties(integ.mpi PROPERTIES LABELS "integ;host" SKIP_RETURN_CODE 77)
    return()
endif()

# Tests share the cores, so waiting ranks must not spin.
set(environment "MPIEXEC=${MPIEXEC_EXECUTABLE}" OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive
                "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp'")

function(add_mpi_test name label)
    add_test(NAME integ.mpi.${name} COMMAND ${ARGN})
    set_tests_properties(
        integ.mpi.${name} PROPERTIES
        LABELS "integ;${label}"
        SKIP_RETURN_CODE 77
        FAIL_REGULAR_EXPRESSION "No tests ran"
        ENVIRONMENT "${environment}"
        PROCESSORS 4
        TIMEOUT 180)
endfunction()

set(programs Main Cavity)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize" OR alpaka_INTERPRET_CUDA)
    set(programs Main) # The solver is slow there, and sends nothing that this does not.
endif()
foreach(file IN LISTS programs)
    alpaka_add_executable(integ_mpi_${file} ${file}.cpp)
    target_link_libraries(integ_mpi_${file} PRIVATE alpaka_test_support alpaka::mpi)
    if(alpaka_HOST_BUILD AND "serial" IN_LIST alpaka_BACKENDS AND "emu" IN_LIST alpaka_BACKENDS)
        target_compile_definitions(integ_mpi_${file} PRIVATE ALPAKA_TEST_TAGS=TagCpuSerial,TagGpuEmu)
    endif()
    # The CPU back-ends share their device and queues, so one stands for all.
    foreach(backend IN ITEMS serial emu cuda hip)
        if(backend IN_LIST alpaka_BACKENDS)
            add_mpi_test(${file}.${backend} ${backend} "${PROJECT_SOURCE_DIR}/script/mpirun" -n 4
                         $<TARGET_FILE:integ_mpi_${file}> --order decl "[${backend}]")
        endif()
    endforeach()
endforeach()

# Optimising is slow, and matters only where it can change how the CPU rounds.
if(alpaka_HOST_BUILD AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
    target_compile_options(integ_mpi_Main PRIVATE -O0)
    alpaka_optimize(integ_mpi_Cavity)
endif()

if(alpaka_HOST_BUILD AND "serial" IN_LIST alpaka_BACKENDS AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
    alpaka_add_executable(integ_mpi_Life Life.cpp)
    target_link_libraries(integ_mpi_Life PRIVATE alpaka::serial alpaka::mpi)
    target_compile_options(integ_mpi_Life PRIVATE -O0)
    add_mpi_test(life host "${CMAKE_CURRENT_SOURCE_DIR}/life.sh" $<TARGET_FILE:integ_mpi_Life>)
endif()

if(alpaka_BUILD_EXAMPLES AND "serial" IN_LIST alpaka_BACKENDS)
    add_mpi_test(program host "${CMAKE_CURRENT_SOURCE_DIR}/program.sh" $<TARGET_FILE:cavity>)
endif()

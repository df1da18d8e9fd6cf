# host/Foo.cpp becomes the tests unit.host.Foo.<label>, in the program that the target unit::host_Foo stands for.
# Most of a file's compile time goes into code that the others need too, so several are compiled as one.
set(alpaka_TEST_FILES_PER_PROGRAM 9 CACHE STRING "How many unit test files are compiled as one; 1 suits editing")
if(NOT alpaka_TEST_FILES_PER_PROGRAM MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "alpaka_TEST_FILES_PER_PROGRAM is a count from 1, not '${alpaka_TEST_FILES_PER_PROGRAM}'.")
endif()

set(alpaka_TEST_TAGS "" CACHE STRING "Tags, with commas, on which the tests for all back-ends run; by default each")

set(patterns *.cpp optimized/*.cpp)
if(alpaka_HOST_BUILD)
    list(APPEND patterns host/*.cpp)
endif()
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})

# The two real mdspans, where script/test puts them or where the system has them.
set(deps "${PROJECT_SOURCE_DIR}/.deps")
find_path(alpaka_MDSPAN_INCLUDE_DIR experimental/mdspan HINTS "${deps}/mdspan/include")
set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24) # For the reason in cmake/package/Backends.cmake.
find_package(CUDAToolkit QUIET)
find_path(alpaka_CCCL_INCLUDE_DIR cuda/std/mdspan HINTS ${CUDAToolkit_INCLUDE_DIRS} "${deps}/cccl/include"
          PATH_SUFFIXES cccl)

# Builds the files that follow as the program unit_<name>, or unit_<file> if there is only one.
function(add_unit_program kind name)
    list(TRANSFORM ARGN REPLACE "\\.cpp$" "" OUTPUT_VARIABLE stems)
    if(ARGC EQUAL 3)
        string(REPLACE / _ target unit_${stems})
        alpaka_add_executable(${target} ${ARGN})
    else()
        # UNITY_BUILD would do this, but not for CUDA before CMake 3.31.
        set(target unit_${name})
        list(TRANSFORM ARGN REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n" OUTPUT_VARIABLE lines)
        string(JOIN "" text ${lines})
        file(CONFIGURE OUTPUT ${target}.cpp CONTENT "@text@" @ONLY)
        alpaka_add_executable(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
    endif()
    target_link_libraries(${target} PRIVATE alpaka_test_support)

    if(ARGN MATCHES "Mdspan")
        target_include_directories(
            ${target} SYSTEM PRIVATE "${alpaka_MDSPAN_INCLUDE_DIR}" "${alpaka_CCCL_INCLUDE_DIR}")
    endif()
    if(ARGN MATCHES "StandardLibrary" AND "cuda" IN_LIST alpaka_BACKENDS) # std::sort recurses.
        set(for_ptxas "$<IF:$<CUDA_COMPILER_ID:Clang>,-Xcuda-ptxas,-Xptxas>")
        target_compile_options(${target} PRIVATE "SHELL:${for_ptxas} --suppress-stack-size-warning")
    endif()
    if(ARGN MATCHES "^optimized/")
        alpaka_optimize(${target})
        # Sanitized code is slow to optimise. The macro makes the library take its optimised paths all the same.
        if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
            target_compile_options(${target} PRIVATE -O0 -D__OPTIMIZE__)
        endif()
    elseif(kind STREQUAL "alone" AND alpaka_HOST_BUILD)
        target_compile_options(${target} PRIVATE -O0)
    elseif(NOT kind STREQUAL "kernels")
        alpaka_compile_quickly(${target})
    endif()
    if(kind MATCHES "kernels|portable|optimized" AND alpaka_TEST_TAGS)
        target_compile_definitions(${target} PRIVATE "ALPAKA_TEST_TAGS=${alpaka_TEST_TAGS}")
    endif()

    set(labels unit)
    add_dependencies(unit_tests ${target})
    if(ARGN MATCHES "Queue|Event")
        list(APPEND labels threading)
        add_dependencies(threading_tests ${target})
    endif()
    if(alpaka_INTERPRET_CUDA AND "threading" IN_LIST labels)
        alpaka_rerun_on_interpreter(${target} ${target}.two_devices PTXRUN_DEVICES=2)
        alpaka_rerun_on_interpreter(${target} ${target}.reversed PTXRUN_REVERSE=1)
        alpaka_rerun_on_interpreter(${target} ${target}.lag PTXRUN_LAG_US=200)
        alpaka_rerun_on_interpreter(${target} ${target}.serial_callbacks PTXRUN_SERIAL_CALLBACKS=1)
    elseif(alpaka_INTERPRET_CUDA AND kind MATCHES "kernels|portable" AND ARGC GREATER 3)
        alpaka_rerun_on_interpreter(${target} ${target}.two_devices_reversed PTXRUN_DEVICES=2 PTXRUN_REVERSE=1)
    elseif(alpaka_INTERPRET_HIP AND "threading" IN_LIST labels)
        alpaka_rerun_on_interpreter(${target} ${target}.one_device_lag HIPRUN_DEVICES=1 HIPRUN_LAG_US=200)
    endif()
    foreach(stem IN LISTS stems)
        string(REPLACE / _ alias unit::${stem})
        string(REPLACE / . test unit.${stem})
        cmake_path(GET stem FILENAME file)
        add_executable(${alias} ALIAS ${target})
        alpaka_discover_tests(${target} ${test} ${labels} FILE ${file})
    endforeach()
endfunction()

# Only files of one kind share a program. A file's folder and name give its kind, unless it is listed here.
set(alone GetMdspan) # It configures the library with a macro.
set(kernels Algorithms Atomics Block Collectives Launch Scratch StaticWorkDiv) # They need -O1 to run quickly.
# These have no using-directive at file scope, and come first in their programs so that they see none.
set(without_directives
    Algorithms Cavity Collectives Compat CompatLater CompatShapes Conformance Conversions
    ElementSizes GpuElements LaunchOptions Math Origins QueueGraphs QueueRuntimeRules host/GpuCosts
    QueueGraphRuns QueueSharing Random ReadOnly Records Simd StandardLibrary VecArithmetic VendorQueue host/AtomicRaces host/Checks
    host/CollectiveChecks host/EmulatedQueue host/EmulatorCapture host/EventBacklog host/HostAccessors
    host/MemoryLimits host/NewBackend host/RecordRules host/Schedules host/SimdChecks host/SimdMath
    host/SimdTraps host/BriefLaunches SparseScatter optimized/Aliasing optimized/HostAlgorithms
    optimized/Loops)

foreach(file IN LISTS files)
    string(REGEX REPLACE "\\.cpp$" "" stem ${file})
    if(file MATCHES "Mdspan" AND NOT (alpaka_MDSPAN_INCLUDE_DIR AND alpaka_CCCL_INCLUDE_DIR))
        string(REPLACE / . name unit/${stem})
        message(STATUS "Skipping ${name}: it needs conda-forge's mdspan, and its cccl or a CUDA toolkit")
        add_test(NAME ${name} COMMAND sh -c "exit 77")
        set_tests_properties(${name} PROPERTIES LABELS "host;unit" SKIP_RETURN_CODE 77)
        continue()
    endif()

    if(stem IN_LIST alone)
        add_unit_program(alone "" ${file})
        continue()
    elseif(file MATCHES "^optimized/")
        set(kind optimized)
    elseif(file MATCHES "Queue|Event")
        set(kind threading)
    elseif(file MATCHES "^host/")
        set(kind host)
    elseif(stem IN_LIST kernels)
        set(kind kernels)
    else()
        set(kind portable)
    endif()
    if(stem IN_LIST without_directives)
        list(APPEND ${kind}_first ${file})
    else()
        list(APPEND ${kind}_last ${file})
    endif()
endforeach()

foreach(kind kernels portable host threading optimized)
    set(files ${${kind}_first} ${${kind}_last})
    set(number 0)
    while(files)
        math(EXPR number "${number} + 1")
        list(SUBLIST files 0 ${alpaka_TEST_FILES_PER_PROGRAM} batch)
        list(REMOVE_ITEM files ${batch})
        add_unit_program(${kind} ${kind}_${number} ${batch})
    endwhile()
endforeach()

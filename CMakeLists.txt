cmake_minimum_required(VERSION 3.25)
project(alpaka VERSION 2.1.0 DESCRIPTION "One kernel for CPUs and GPUs" LANGUAGES CXX)

option(alpaka_BUILD_TESTS "Build the tests" OFF)
option(alpaka_BUILD_EXAMPLES "Build the examples" OFF)
option(alpaka_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(alpaka_INTERPRET_CUDA "Run the CUDA tests and examples on the PTX interpreter, not on a GPU" OFF)
option(alpaka_INTERPRET_HIP "Run the HIP tests and examples on hiprun, not on a GPU" OFF)
option(alpaka_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Forwarders.cmake)
set(_alpaka_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include" "${_alpaka_FORWARDER_DIR}")
set(alpaka_EXAMPLE_DIR "${PROJECT_SOURCE_DIR}/example/common")
set(_alpaka_TARGET_SCOPE GLOBAL)
include(cmake/package/Setup.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
    # The parent reads the same variables as after find_package.
    foreach(variable IN LISTS _alpaka_RESULT_VARIABLES ITEMS alpaka_VERSION alpaka_EXAMPLE_DIR)
        set(${variable} "${${variable}}" PARENT_SCOPE)
    endforeach()
endif()

if(alpaka_INSTALL)
    include(cmake/Install.cmake)
endif()

include(cmake/Development.cmake)

if(alpaka_INTERPRET_CUDA)
    include(cmake/Interpreter.cmake)
endif()
if(alpaka_INTERPRET_HIP)
    include(cmake/Hiprun.cmake)
endif()

if(alpaka_BUILD_TESTS)
    enable_testing()
    add_subdirectory(test)
endif()

if(alpaka_BUILD_EXAMPLES)
    alpaka_add_folders(example/*)
    alpaka_compile_examples_quickly()
endif()

if(alpaka_BUILD_BENCHMARKS)
    alpaka_add_folders(benchmark)
endif()

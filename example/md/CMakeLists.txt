cmake_minimum_required(VERSION 3.25)
project(md LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
endif()

if(NOT TARGET alpaka::alpaka)
    find_package(alpaka 2.0 REQUIRED)
endif()

alpaka_add_executable(md Main.cpp)
target_link_libraries(md PRIVATE alpaka::alpaka)
include_directories("${alpaka_EXAMPLE_DIR}") # For OutputFile.hpp.

set(cases options physics)
if(alpaka_INTERPRET_CUDA OR alpaka_INTERPRET_HIP)
    set(cases options small)
endif()
foreach(case IN LISTS cases)
    add_test(NAME example.md.${case} COMMAND bash "${PROJECT_SOURCE_DIR}/test/run.sh" $<TARGET_FILE:md> ${case})
    set_tests_properties(example.md.${case} PROPERTIES LABELS "example;host" TIMEOUT 300 ENVIRONMENT OMP_WAIT_POLICY=passive
                                                       SKIP_REGULAR_EXPRESSION "no .*device")
endforeach()

if("emu" IN_LIST alpaka_BACKENDS)
    add_executable(md_emulator test/Emulator.cpp)
    target_link_libraries(md_emulator PRIVATE alpaka::emu)
    target_compile_options(md_emulator PRIVATE -O0) # It runs for less time than optimising it takes.
    add_test(NAME example.md.emu COMMAND md_emulator)
    set_tests_properties(example.md.emu PROPERTIES LABELS "example;emu" TIMEOUT 300)
endif()

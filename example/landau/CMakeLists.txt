cmake_minimum_required(VERSION 3.25)
project(landau LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
endif()

if(NOT TARGET alpaka::alpaka)
    find_package(alpaka 2.0 REQUIRED)
endif()

alpaka_add_executable(landau Main.cpp)
target_link_libraries(landau PRIVATE alpaka::alpaka)
include_directories("${alpaka_EXAMPLE_DIR}") # For OutputFile.hpp.

function(add_landau_test name label)
    add_test(NAME example.landau.${name} COMMAND bash "${PROJECT_SOURCE_DIR}/test/run.sh" $<TARGET_FILE:landau> ${ARGN})
    set_tests_properties(example.landau.${name} PROPERTIES LABELS "example;${label}" TIMEOUT 300
                                                           SKIP_REGULAR_EXPRESSION "no .*device")
endfunction()

add_landau_test(options host options)
if(NOT alpaka_INTERPRET_CUDA AND NOT alpaka_INTERPRET_HIP) # A stand-in for a GPU would take minutes over these.
    add_landau_test(accuracy host accuracy)
    add_landau_test(noise host noise)
endif()

if(alpaka_BACKENDS MATCHES "cuda|hip")
    set(gpu ${CMAKE_MATCH_0})
    file(CONFIGURE OUTPUT Serial.cpp CONTENT "#include \"${PROJECT_SOURCE_DIR}/Main.cpp\"\n") # Main.cpp may be CUDA.
    add_executable(landau_serial "${PROJECT_BINARY_DIR}/Serial.cpp")
    target_link_libraries(landau_serial PRIVATE alpaka::serial)
    add_landau_test(${gpu} ${gpu} twin $<TARGET_FILE:landau_serial>)
endif()

if("emu" IN_LIST alpaka_BACKENDS)
    add_executable(landau_emulator test/Emulator.cpp)
    target_link_libraries(landau_emulator PRIVATE alpaka::emu alpaka::serial)
    add_test(NAME example.landau.emu COMMAND landau_emulator)
    set_tests_properties(example.landau.emu PROPERTIES LABELS "example;emu" TIMEOUT 300)
endif()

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

foreach(case IN ITEMS accuracy noise options)
    add_test(NAME example.landau.${case} COMMAND bash "${PROJECT_SOURCE_DIR}/test/run.sh" $<TARGET_FILE:landau> ${case})
    set_tests_properties(example.landau.${case} PROPERTIES LABELS "example;host" TIMEOUT 300
                                                           SKIP_REGULAR_EXPRESSION "no .*device")
endforeach()

if("emu" IN_LIST alpaka_BACKENDS)
    add_executable(landau_emulator test/Emulator.cpp)
    target_link_libraries(landau_emulator PRIVATE alpaka::emu alpaka::serial)
    add_test(NAME example.landau.emu COMMAND landau_emulator)
    set_tests_properties(example.landau.emu PROPERTIES LABELS "example;emu" TIMEOUT 300)
endif()

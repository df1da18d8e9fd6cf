# alpaka_test_support: Test.hpp, Catch2 with its main function, and alpaka::alpaka.
add_library(alpaka_test_support INTERFACE)
target_include_directories(alpaka_test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(alpaka_test_support INTERFACE ALPAKA_TEST_DATA_DIR="${PROJECT_SOURCE_DIR}/data")
target_link_libraries(alpaka_test_support INTERFACE alpaka::alpaka)

find_package(Catch2 CONFIG QUIET)
if(TARGET Catch2::Catch2WithMain)
    target_link_libraries(alpaka_test_support INTERFACE Catch2::Catch2WithMain)
else()
    find_path(alpaka_CATCH2_INCLUDE_DIR catch2/catch.hpp)
    if(NOT alpaka_CATCH2_INCLUDE_DIR)
        message(FATAL_ERROR "The tests need Catch2 2.13 or 3 (Debian: catch2).")
    endif()
    add_library(catch2_main STATIC CatchMain.cpp)
    target_include_directories(catch2_main SYSTEM PUBLIC "${alpaka_CATCH2_INCLUDE_DIR}")
    target_compile_options(catch2_main PRIVATE -O0)
    target_link_libraries(alpaka_test_support INTERFACE catch2_main)
endif()

# Parsing Test.hpp is over a third of a test's compile time, so host builds do it once.
if(alpaka_HOST_BUILD)
    file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
    add_library(precompiled_test_header OBJECT "${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp")
    target_link_libraries(precompiled_test_header PRIVATE alpaka_test_support)
    target_precompile_headers(precompiled_test_header PRIVATE Test.hpp)
    # What ccache needs to recognise it.
    set(cacheable "$<IF:$<CXX_COMPILER_ID:GNU>,-fpch-preprocess,SHELL:-Xclang -fno-pch-timestamp>")
    target_compile_options(precompiled_test_header PUBLIC "${cacheable}")
endif()

# For a test program that has no compile options or definitions of its own.
function(alpaka_reuse_test_header target)
    if(alpaka_HOST_BUILD)
        target_precompile_headers(${target} REUSE_FROM precompiled_test_header)
        target_compile_options(${target} PRIVATE "$<TARGET_PROPERTY:precompiled_test_header,INTERFACE_COMPILE_OPTIONS>")
    endif()
endfunction()

# alpaka_discover_tests(<target> <name> [<label>...]) registers <name>.<backend> for each back-end that the Catch2
# program <target> has cases for, and <name>.host for its other cases. Each also gets the given labels.
function(alpaka_discover_tests target name)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}_tests.cmake")
    file(GENERATE OUTPUT "${script}" CONTENT "
include(\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Discover.cmake\")
discover_tests(\"$<TARGET_FILE:${target}>\" \"${name}\" \"${_alpaka_ALL_BACKENDS}\" \"${ARGN}\")
")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()

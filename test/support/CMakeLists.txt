add_library(catch2_with_main INTERFACE)
find_package(Catch2 CONFIG QUIET)
if(TARGET Catch2::Catch2WithMain)
    target_link_libraries(catch2_with_main INTERFACE Catch2::Catch2WithMain)
else()
    find_path(alpaka_CATCH2_INCLUDE_DIR catch2/catch.hpp)
    if(NOT alpaka_CATCH2_INCLUDE_DIR)
        message(FATAL_ERROR "The tests need Catch2 2.13 or 3 (Debian: catch2).")
    endif()
    add_library(catch2_main STATIC CatchMain.cpp)
    target_include_directories(catch2_main SYSTEM PUBLIC "${alpaka_CATCH2_INCLUDE_DIR}")
    target_compile_options(catch2_main PRIVATE -O0)
    target_link_libraries(catch2_with_main INTERFACE catch2_main)
endif()

# alpaka_test_support: Test.hpp, Catch2 with its main function, and alpaka::alpaka.
add_library(alpaka_test_support INTERFACE)
target_include_directories(alpaka_test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(alpaka_test_support INTERFACE ALPAKA_TEST_DATA_DIR="${PROJECT_SOURCE_DIR}/data")
target_link_libraries(alpaka_test_support INTERFACE alpaka::alpaka catch2_with_main)

# alpaka_discover_tests(<target> <name> [<label>...] [FILE <stem>]) registers <name>.<backend> for each back-end that
# the Catch2 program <target> has cases for, and <name>.host for its other cases. Each also gets the given labels.
# With FILE, only the cases in <stem>.cpp count.
function(alpaka_discover_tests target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" FILE "")
    set(cases "*")
    if(arg_FILE)
        set(cases "[#${arg_FILE}]")
    endif()
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}.cmake")
    file(GENERATE OUTPUT "${script}" CONTENT "
include(\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Discover.cmake\")
discover_tests(\"$<TARGET_FILE:${target}>\" \"${cases}\" ${name}
               \"${_alpaka_ALL_BACKENDS}\" \"${arg_UNPARSED_ARGUMENTS}\")
")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()

# alpaka_rerun_on_interpreter(<target> <name> <variable=value>...) registers <name>, which runs the GPU's cases of
# <target> once more with these settings of the PTX interpreter or of hiprun.
function(alpaka_rerun_on_interpreter target name)
    string(REGEX MATCH "cuda|hip" gpu "${alpaka_BACKENDS}")
    add_test(NAME ${name} COMMAND ${target} "[${gpu}]")
    set_tests_properties(
        ${name} PROPERTIES LABELS "${gpu};unit" ENVIRONMENT "${ARGN}" FAIL_REGULAR_EXPRESSION "No tests ran"
        TIMEOUT 300)
endfunction()

include_guard(GLOBAL)

find_package(Boost CONFIG QUIET COMPONENTS program_options GLOBAL)
if(NOT TARGET Boost::program_options)
    message(FATAL_ERROR "The examples need Boost.Program_options (Debian: libboost-program-options-dev).")
endif()

add_library(example_common STATIC "${CMAKE_CURRENT_LIST_DIR}/CommandLine.cpp")
target_compile_features(example_common PUBLIC cxx_std_20)
target_include_directories(example_common PUBLIC "${CMAKE_CURRENT_LIST_DIR}/..")
target_link_libraries(example_common PRIVATE Boost::program_options)
if(CMAKE_CXX_COMPILER MATCHES "hipcc[^/]*$")
    # hipcc takes every file for HIP, and the device pass of version 5.2 crashes on this one.
    target_compile_options(example_common PRIVATE "SHELL:-x c++")
endif()

# Tests a self-checking example with the given arguments, once on each back-end of the build.
function(add_example_tests target)
    foreach(backend IN LISTS alpaka_BACKENDS)
        set(name example.${target}.${backend})
        add_test(NAME ${name} COMMAND ${target} --backend ${backend} ${ARGN})
        set_tests_properties(${name} PROPERTIES LABELS "example;${backend}" TIMEOUT 300)
        if(backend MATCHES "cuda|hip")
            set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "has no device")
        endif()
    endforeach()
endfunction()

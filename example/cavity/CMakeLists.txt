include(../common/Common.cmake)

find_package(PNG 1.6.22 QUIET)
if(NOT PNG_FOUND)
    message(FATAL_ERROR "The cavity example needs libpng (Debian: libpng-dev).")
endif()

# The program carries the reference's rows, so that it runs from anywhere.
set(reference "${PROJECT_SOURCE_DIR}/data/cavity_re100.csv")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${reference}")
file(STRINGS "${reference}" rows REGEX "^[0-9]")
list(JOIN rows "},\n{" rows)
file(CONFIGURE OUTPUT Reference.inc CONTENT "{${rows}}\n")

alpaka_add_executable(cavity Main.cpp)
target_sources(cavity PRIVATE Output.cpp) # Added later, so that it stays plain C++ in a GPU build.
target_include_directories(cavity PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(cavity PRIVATE alpaka::alpaka example_common PNG::PNG)

alpaka_find_mpi()
if(TARGET alpaka::mpi)
    target_link_libraries(cavity PRIVATE alpaka::mpi)
    target_compile_definitions(cavity PRIVATE CAVITY_HAS_MPI)
endif()

function(add_cavity_test case label)
    add_test(NAME example.cavity.${case}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test.sh" $<TARGET_FILE:cavity> ${case} "${reference}")
    set_tests_properties(example.cavity.${case} PROPERTIES LABELS "example;${label}" TIMEOUT 300
                                                           SKIP_REGULAR_EXPRESSION "(cuda|hip) has no device")
endfunction()

if("serial" IN_LIST alpaka_BACKENDS)
    foreach(case IN ITEMS accuracy options failures)
        add_cavity_test(${case} host)
    endforeach()
endif()
if(alpaka_BACKENDS MATCHES "cuda|hip")
    set(gpu ${CMAKE_MATCH_0})
    target_link_libraries(cavity PRIVATE alpaka::serial) # To compare with.
    add_cavity_test(${gpu} ${gpu})
elseif(NOT "serial" IN_LIST alpaka_BACKENDS)
    add_example_tests(cavity --n 64 --picture none)
endif()

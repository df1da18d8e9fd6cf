if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR NOT "openmp" IN_LIST alpaka_BACKENDS
   OR CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
    return()
endif()

# With -S, the object file is the assembly.
add_library(integ_atomic_scope OBJECT Launches.cpp)
target_link_libraries(integ_atomic_scope PRIVATE alpaka::serial alpaka::openmp)
target_compile_options(integ_atomic_scope PRIVATE -O2 -S -Wno-unused-command-line-argument)
add_test(
    NAME integ.atomic_scope
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" "${CMAKE_CURRENT_SOURCE_DIR}/Launches.cpp"
            $<TARGET_OBJECTS:integ_atomic_scope>)
set_tests_properties(integ.atomic_scope PROPERTIES LABELS "integ;host")

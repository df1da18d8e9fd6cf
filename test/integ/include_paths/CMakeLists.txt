# The headers of cmake/IncludePaths.txt.
add_test(NAME integ.include_paths.clashes
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/clashes.sh" "${PROJECT_SOURCE_DIR}/include" "${_alpaka_FORWARDER_DIR}")
set_tests_properties(integ.include_paths.clashes PROPERTIES LABELS "integ;host")

if(NOT alpaka_HOST_BUILD OR NOT "tbb" IN_LIST alpaka_BACKENDS OR NOT "openmp" IN_LIST alpaka_BACKENDS)
    return()
endif()

add_executable(integ_include_paths Main.cpp)
target_link_libraries(integ_include_paths PRIVATE alpaka::core OpenMP::OpenMP_CXX TBB::tbb)
add_test(NAME integ.include_paths COMMAND integ_include_paths)
set_tests_properties(integ.include_paths PROPERTIES LABELS "integ;host" TIMEOUT 60)

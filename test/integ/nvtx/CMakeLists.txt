# Regions are NVTX ranges even while the library's own profiler is off.
if(NOT alpaka_HOST_BUILD)
    return()
endif()

add_executable(integ_nvtx Main.cpp)
target_compile_definitions(integ_nvtx PRIVATE ALPAKA_NVTX=1)
target_include_directories(integ_nvtx PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(integ_nvtx PRIVATE alpaka::core)
add_test(NAME integ.nvtx COMMAND integ_nvtx)
set_tests_properties(integ.nvtx PROPERTIES LABELS "integ;host" PASS_REGULAR_EXPRESSION "^outer\\(inner\\(\\)\\)")

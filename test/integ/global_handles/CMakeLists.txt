alpaka_add_executable(integ_global_handles Main.cpp)
target_link_libraries(integ_global_handles PRIVATE alpaka::alpaka)
alpaka_compile_quickly(integ_global_handles)
add_test(NAME integ.global_handles COMMAND integ_global_handles)
set_tests_properties(
    integ.global_handles PROPERTIES
    LABELS "integ;${alpaka_BACKENDS}"
    FAIL_REGULAR_EXPRESSION "." # It must be silent.
    SKIP_RETURN_CODE 77
    TIMEOUT 60)

# Builds Main.cpp of the calling folder with all back-ends, as the test integ.<folder>.
macro(add_established_program)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    alpaka_add_executable(integ_${name} Main.cpp)
    target_link_libraries(integ_${name} PRIVATE alpaka::alpaka)
    target_include_directories(integ_${name} PRIVATE "${PROJECT_SOURCE_DIR}/test/support")
    alpaka_compile_quickly(integ_${name})
    add_test(NAME integ.${name} COMMAND integ_${name})
    set_tests_properties(
        integ.${name} PROPERTIES
        LABELS "integ;${alpaka_BACKENDS}" SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive TIMEOUT 120)
endmacro()

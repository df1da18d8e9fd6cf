include(../../support/Established.cmake)
add_established_program()
if(NOT alpaka_HOST_BUILD)
    set_tests_properties(
        integ.kernel_throw PROPERTIES
        PASS_REGULAR_EXPRESSION "alpaka: 100% wrong, at block \\(0, 0, 2\\)" FAIL_REGULAR_EXPRESSION WRONG)
endif()

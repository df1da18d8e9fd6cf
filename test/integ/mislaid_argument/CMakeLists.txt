if(NOT "cuda" IN_LIST alpaka_BACKENDS)
    return()
endif()

alpaka_add_executable(integ_mislaid_argument Main.cpp)
target_link_libraries(integ_mislaid_argument PRIVATE alpaka::alpaka)
foreach(way IN ITEMS argument kernel elements)
    add_test(NAME integ.mislaid.${way} COMMAND integ_mislaid_argument ${way})
    set_tests_properties(
        integ.mislaid.${way} PROPERTIES
        LABELS "integ;cuda"
        SKIP_RETURN_CODE 77
        PASS_REGULAR_EXPRESSION "the value is right|no_unique_address.*move that member to the front"
        FAIL_REGULAR_EXPRESSION WRONG
        TIMEOUT 60)
endforeach()

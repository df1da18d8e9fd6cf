# What the thread sanitizer builds; it then runs the tests labelled `threading`.
add_custom_target(threading_tests)

add_subdirectory(support)
add_subdirectory(unit)
if(alpaka_HOST_BUILD)
    add_subdirectory(compile_fail)
endif()
if("cuda" IN_LIST alpaka_BACKENDS)
    add_subdirectory(interpreter/test)
endif()
alpaka_add_subdirectory_if_present(integ)
alpaka_add_subdirectory_if_present(codegen)

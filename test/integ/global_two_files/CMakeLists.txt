# Only a GPU gives each file its own copy. Its presets inline nothing on the host, so the linker merges all it can.
if(alpaka_HOST_BUILD)
    return()
endif()

alpaka_add_executable(integ_global_two_files Main.cpp OnlyKernels.cpp OtherFile.cpp)
target_link_libraries(integ_global_two_files PRIVATE alpaka_test_support)
alpaka_discover_tests(integ_global_two_files integ.global_two_files integ)

if(NOT "hip" IN_LIST alpaka_BACKENDS)
    return()
endif()

# For want of a device: the functions that take a handle exist, and all are local to their files.
add_test(NAME integ.global_two_files.symbols COMMAND "${CMAKE_NM}" --demangle $<TARGET_FILE:integ_global_two_files>)
set_tests_properties(
    integ.global_two_files.symbols PROPERTIES
    LABELS "integ;hip"
    PASS_REGULAR_EXPRESSION " t [^\n]*assign<[^\n]*DevGlobal<"
    FAIL_REGULAR_EXPRESSION " [TW] [^\n]*DevGlobal<")

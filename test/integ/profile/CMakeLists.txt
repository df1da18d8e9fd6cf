# The profiler, switched on by a file that launches nothing.
alpaka_add_executable(integ_profile Main.cpp)
add_library(integ_profile_switch OBJECT Switch.cpp)
target_link_libraries(integ_profile_switch PRIVATE alpaka::core)
target_link_libraries(integ_profile PRIVATE alpaka::alpaka integ_profile_switch)
alpaka_compile_quickly(integ_profile)
add_test(NAME integ.profile COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" $<TARGET_FILE:integ_profile>)
set_tests_properties(
    integ.profile PROPERTIES
    LABELS "integ;${alpaka_BACKENDS}" SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive TIMEOUT 120)

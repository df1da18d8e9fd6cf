alpaka_add_executable(tutorial Main.cpp)
target_link_libraries(tutorial PRIVATE alpaka::alpaka)

add_test(NAME example.tutorial COMMAND tutorial)
set_tests_properties(example.tutorial PROPERTIES LABELS "example;host" TIMEOUT 60)
if("cuda" IN_LIST alpaka_BACKENDS OR "hip" IN_LIST alpaka_BACKENDS)
    set_tests_properties(example.tutorial PROPERTIES SKIP_REGULAR_EXPRESSION "no .*device")
endif()

# The code that docs/launching.md and docs/queues.md quote.
if(alpaka_HOST_BUILD)
    add_executable(integ_manual Main.cpp)
    target_link_libraries(integ_manual PRIVATE alpaka::alpaka)
    add_test(NAME integ.manual COMMAND integ_manual)
    set_tests_properties(integ.manual PROPERTIES LABELS "integ;host" TIMEOUT 60)
endif()

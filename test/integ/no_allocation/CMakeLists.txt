# A program of its own, because it replaces operator new.
if(alpaka_HOST_BUILD)
    add_executable(integ_no_allocation Main.cpp)
    target_link_libraries(integ_no_allocation PRIVATE alpaka::alpaka)
    alpaka_compile_quickly(integ_no_allocation)
    add_test(NAME integ.no_allocation COMMAND integ_no_allocation)
    add_test(NAME integ.no_allocation.failing COMMAND integ_no_allocation failing)
    set_tests_properties(integ.no_allocation integ.no_allocation.failing PROPERTIES LABELS "integ;host" TIMEOUT 60)
endif()

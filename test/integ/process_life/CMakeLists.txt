# Each scenario needs a fresh process.
alpaka_add_executable(integ_process_life Main.cpp)
target_link_libraries(integ_process_life PRIVATE alpaka::alpaka)
alpaka_compile_quickly(integ_process_life)

set(scenarios destructors)
if(alpaka_HOST_BUILD)
    list(APPEND scenarios own_queue fork no_threads unread)
    if("openmp" IN_LIST alpaka_BACKENDS)
        list(APPEND scenarios binding)
    endif()
endif()
foreach(scenario IN LISTS scenarios)
    add_test(NAME integ.process_life.${scenario} COMMAND integ_process_life ${scenario})
    set_tests_properties(
        integ.process_life.${scenario} PROPERTIES
        LABELS "integ;${alpaka_BACKENDS}"
        ENVIRONMENT "OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive"
        SKIP_RETURN_CODE 77
        TIMEOUT 60)
endforeach()
if("binding" IN_LIST scenarios)
    set_property(TEST integ.process_life.binding APPEND PROPERTY ENVIRONMENT OMP_PLACES=threads OMP_PROC_BIND=spread)
endif()

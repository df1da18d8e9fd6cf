# OpenMP reads its thread limit only at start-up, so these unit tests run again with fewer threads than they ask for.
set(tag_of_openmp TagCpuOmp2Blocks)
set(tag_of_omp-threads TagCpuOmp2Threads)
foreach(backend openmp omp-threads)
    if(NOT backend IN_LIST alpaka_BACKENDS OR (alpaka_TEST_TAGS AND NOT alpaka_TEST_TAGS MATCHES ${tag_of_${backend}}))
        continue()
    endif()
    foreach(unit Scratch Launch)
        add_test(NAME integ.thread_limit.${unit}.${backend}
                 COMMAND unit::${unit} --filenames-as-tags "[#${unit}][${backend}]")
        set_tests_properties(
            integ.thread_limit.${unit}.${backend} PROPERTIES
            LABELS "integ;${backend}"
            ENVIRONMENT "OMP_NUM_THREADS=7;OMP_THREAD_LIMIT=2;OMP_WAIT_POLICY=passive;KMP_WARNINGS=0"
            FAIL_REGULAR_EXPRESSION "No tests ran"
            TIMEOUT 120)
    endforeach()
endforeach()

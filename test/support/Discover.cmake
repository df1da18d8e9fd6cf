# Read by CTest when it starts. It asks each program what it holds, so that no test is registered without a case.

function(add_catch_test name program filter labels)
    add_test("${name}" "${program}" --filenames-as-tags "${filter}")
    set_tests_properties(
        "${name}" PROPERTIES
        LABELS "${labels}"
        SKIP_RETURN_CODE 77
        FAIL_REGULAR_EXPRESSION "No tests ran"
        ENVIRONMENT OMP_WAIT_POLICY=passive # Tests share the cores.
        TIMEOUT 300)
endfunction()

function(discover_tests program cases name backends labels)
    if(NOT EXISTS "${program}")
        add_catch_test(${name}.not-built "${program}" "${cases}" "host;${backends};${labels}")
        return()
    endif()
    execute_process(COMMAND "${program}" --filenames-as-tags --list-tags "${cases}" OUTPUT_VARIABLE tags ERROR_QUIET)
    set(others "${cases}")
    foreach(backend IN LISTS backends)
        if(tags MATCHES "\\[${backend}\\]")
            add_catch_test(${name}.${backend} "${program}" "${cases}[${backend}]" "${backend};${labels}")
            string(APPEND others "~[${backend}]")
        endif()
    endforeach()
    # A program that cannot list its cases is registered all the same, and then fails.
    execute_process(
        COMMAND "${program}" --filenames-as-tags --list-tests "${others}" OUTPUT_VARIABLE listing ERROR_QUIET)
    if(NOT listing MATCHES "(^|\n)0 matching test cases")
        add_catch_test(${name}.host "${program}" "${others}" "host;${labels}")
    endif()
endfunction()

# Read by CTest when it starts. It asks each program what it holds, so that no test is registered without a case.

function(discover_test program name filter labels)
    execute_process(COMMAND "${program}" --list-tests "${filter}" OUTPUT_VARIABLE listing ERROR_QUIET)
    # A program that is missing or cannot list its cases is registered all the same, and then fails.
    if(listing MATCHES "(^|\n)0 matching test cases")
        return()
    endif()
    add_test("${name}" "${program}" "${filter}")
    set_tests_properties(
        "${name}" PROPERTIES
        LABELS "${labels}"
        SKIP_RETURN_CODE 77
        FAIL_REGULAR_EXPRESSION "No tests ran"
        ENVIRONMENT OMP_WAIT_POLICY=passive # Tests share the cores.
        TIMEOUT 300)
endfunction()

function(discover_tests program name backends labels)
    if(NOT EXISTS "${program}")
        discover_test("${program}" ${name}.not-built "*" "host;${backends};${labels}")
        return()
    endif()
    set(others "")
    foreach(backend IN LISTS backends)
        discover_test("${program}" ${name}.${backend} "[${backend}]" "${backend};${labels}")
        string(APPEND others "~[${backend}]")
    endforeach()
    discover_test("${program}" ${name}.host "${others}" "host;${labels}")
endfunction()

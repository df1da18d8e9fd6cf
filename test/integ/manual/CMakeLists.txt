# The manual: the back-end that it adds, the uses in docs/api, its quotes and links, and the script for its chart.
if(alpaka_HOST_BUILD)
    add_executable(integ_own_backend OwnBackend.cpp)
    target_link_libraries(integ_own_backend PRIVATE alpaka::core)
    add_test(NAME integ.manual.own_backend COMMAND integ_own_backend)
    set_tests_properties(integ.manual.own_backend PROPERTIES LABELS "integ;host" TIMEOUT 60)

    if("serial" IN_LIST alpaka_BACKENDS)
        add_executable(integ_api Api.cpp)
        target_link_libraries(integ_api PRIVATE alpaka::serial)
        add_test(NAME integ.manual.api COMMAND integ_api)
        set_tests_properties(integ.manual.api PROPERTIES LABELS "integ;serial" TIMEOUT 60)
    endif()

    foreach(script check faults readme report)
        add_test(NAME integ.manual.${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" "${PROJECT_SOURCE_DIR}")
        set_tests_properties(integ.manual.${script} PROPERTIES LABELS "integ;host" TIMEOUT 60)
    endforeach()

    foreach(example landau md)
        add_test(NAME integ.manual.output_file.${example}
                 COMMAND "${CMAKE_COMMAND}" -E compare_files example/common/OutputFile.hpp example/${example}/OutputFile.hpp
                 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
        set_tests_properties(integ.manual.output_file.${example} PROPERTIES LABELS "integ;host")
    endforeach()
endif()

# cmake -DPROGRAM=... -DCASE=... -DSTATUS=... -DOUTPUT=... [-DSETTINGS=...] -P ExpectOutcome.cmake
# Runs one Catch2 case with the NAME=value pairs in SETTINGS. It must end with STATUS, and print the text OUTPUT.
# The caller's settings would change the outcome.
foreach(name DEVICES SMS REVERSE LAG_US SERIAL_CALLBACKS STATS)
    unset(ENV{PTXRUN_${name}})
endforeach()
foreach(name DEVICES REVERSE LAG_US MAX_MEETINGS)
    unset(ENV{HIPRUN_${name}})
endforeach()
separate_arguments(SETTINGS)
execute_process(COMMAND "${CMAKE_COMMAND}" -E env ${SETTINGS} "${PROGRAM}" "${CASE}"
                RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(FIND "${output}" "${OUTPUT}" position)
if(NOT status STREQUAL STATUS OR position EQUAL -1)
    message(FATAL_ERROR "Expected status ${STATUS} and '${OUTPUT}', but got status ${status} and:\n${output}")
endif()

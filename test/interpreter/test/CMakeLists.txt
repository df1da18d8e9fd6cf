# Tests of the interpreter in plain CUDA. The including project provides catch2_with_main and alpaka_INTERPRET_CUDA.
set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24) # For the reason in cmake/package/Backends.cmake.
find_package(CUDAToolkit REQUIRED)
find_package(Threads REQUIRED)

# One translation unit, because nvcc takes longer over Catch2's header than over most of these files.
set(sources Arithmetic Atomics Capture Cooperation Cub Faults Halves Memory Peers Process Streams)
list(TRANSFORM sources REPLACE ".+" "#include \"\\0.cu\"\n")
list(JOIN sources "" content)
file(CONFIGURE OUTPUT All.cu CONTENT "${content}")

add_executable(interpreter_tests "${CMAKE_CURRENT_BINARY_DIR}/All.cu")
set_target_properties(interpreter_tests PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
target_include_directories(interpreter_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
# CMake before 3.25.2 does not know that nvcc has C++20: the feature only keeps it from asking for an older standard.
target_compile_features(interpreter_tests PRIVATE cxx_std_20)
# One kernel recurses on purpose.
target_compile_options(interpreter_tests PRIVATE -std=c++20 -Xptxas=--suppress-stack-size-warning)
target_link_libraries(interpreter_tests PRIVATE catch2_with_main CUDA::cudart Threads::Threads)

function(add_interpreter_test name)
    add_test(NAME interpreter.${name} COMMAND ${ARGN})
    set_tests_properties(interpreter.${name} PROPERTIES LABELS "interpreter;cuda" SKIP_RETURN_CODE 77 TIMEOUT 120)
endfunction()

# These hold on a GPU too.
foreach(topic arithmetic atomics barriers capture cub halves memory streams warps)
    add_interpreter_test(${topic} interpreter_tests "[${topic}]")
endforeach()

if(NOT alpaka_INTERPRET_CUDA)
    return()
endif()

add_interpreter_test(faults interpreter_tests "[faults]")

# expect_outcome(<name> <case in Process.cu> <status> <text in the output> [<NAME=value>...])
function(expect_outcome name case status output)
    list(JOIN ARGN " " settings)
    add_interpreter_test(${name} "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:interpreter_tests>" "-DCASE=${case}"
                         "-DSTATUS=${status}" "-DOUTPUT=${output}" "-DSETTINGS=${settings}"
                         -P "${CMAKE_CURRENT_SOURCE_DIR}/../../standin/ExpectOutcome.cmake")
endfunction()

function(expect_refusal case reason)
    expect_outcome(${case} ${case} 99 "ptxrun: ${reason}" ${ARGN})
endfunction()

expect_refusal(unknown_instruction "not implemented: the instruction sad.s32")
expect_refusal(unknown_modifier "not implemented: the modifier .rc8 of prmt.b32.rc8")
expect_refusal(partial_barrier "not implemented: these operands of bar.sync")
expect_refusal(unknown_call "not implemented: cudaDeviceSetCacheConfig")
expect_refusal(unknown_attribute "not implemented: the cudaFuncAttribute 11")
expect_refusal(destroyed_event "undefined behaviour: the event")
expect_refusal(ambiguous_variable "undefined behaviour: two device variables are registered under one address")
expect_refusal(wrong_direction "undefined behaviour: the cudaMemcpyKind 1")
expect_refusal(wrong_peer "undefined behaviour: a copy names device 1 for memory of device 0" PTXRUN_DEVICES=2)
expect_refusal(overlapping_graph_calls "undefined behaviour: two threads are in calls" PTXRUN_LAG_US=10000000)
expect_refusal(stream_on_unused_device "a call on a stream of device 1 starts a context on device 0" PTXRUN_DEVICES=2)
expect_refusal(event_on_unused_device "a call on an event of device 1 starts a context on device 0" PTXRUN_DEVICES=2)

set(rest "of 2.5 -1099511627776%")
expect_outcome(printf print 0 "[0 ${rest}][1 ${rest}]" PTXRUN_REVERSE=0)
expect_outcome(reverse print 0 "[1 ${rest}][0 ${rest}]" PTXRUN_REVERSE=1)
expect_outcome(statistics print 0 "ptxrun: 1 launches of 1 kernels" PTXRUN_STATS=1)
expect_outcome(malformed_setting print 99 "ptxrun: PTXRUN_SMS is 'two'" PTXRUN_SMS=two)
expect_outcome(no_device print 77 "no CUDA device" PTXRUN_DEVICES=0)
expect_outcome(two_devices two_devices 0 "All tests passed" PTXRUN_DEVICES=2 PTXRUN_SMS=7)
expect_outcome(stream_on_used_device stream_on_used_device 0 "All tests passed" PTXRUN_DEVICES=2)
expect_outcome(multiprocessors multiprocessors 0 "All tests passed" PTXRUN_SMS=3)
expect_outcome(peers [peers] 0 "All tests passed" PTXRUN_DEVICES=2)
expect_outcome(lag lag 0 "All tests passed" PTXRUN_LAG_US=50000)
expect_outcome(serial_callbacks serial_callbacks 0 "All tests passed" PTXRUN_SERIAL_CALLBACKS=1)

# Tests of hiprun in plain HIP, as the architecture in HIPRUN_ARCH. The including project provides catch2_with_main.
find_package(Threads REQUIRED)

set(topics Blocks Capture Devices Math Memory RocPrim Streams Waves)
list(TRANSFORM topics APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(hiprun_tests ${sources} Process.cpp)
# One translation unit, because hipcc takes longer over the headers than over most of these files.
set_target_properties(hiprun_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(hiprun_tests PRIVATE cxx_std_20)
target_link_libraries(hiprun_tests PRIVATE catch2_with_main Threads::Threads)

# expect_outcome(<name> <case or [tag]> <status> <text in the output> [<NAME=value>...])
function(expect_outcome name case status output)
    list(JOIN ARGN " " settings)
    add_test(NAME hiprun.${name}
             COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:hiprun_tests>" "-DCASE=${case}" "-DSTATUS=${status}"
                     "-DOUTPUT=${output}" "-DSETTINGS=${settings}"
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/../../standin/ExpectOutcome.cmake")
    set_tests_properties(hiprun.${name} PROPERTIES LABELS "hiprun;hip" TIMEOUT 120)
endfunction()

foreach(topic IN LISTS topics)
    string(TOLOWER ${topic} topic)
    expect_outcome(${topic} "[${topic}]" 0 "All tests passed")
endforeach()

function(expect_fault case text)
    expect_outcome(${case} ${case} 98 "${text}" HIPRUN_MAX_MEETINGS=100000)
endfunction()

expect_fault(pageable_memory "is outside the memory that the device can reach")
expect_fault(freed_memory "is outside the memory that the device can reach")
expect_fault(beyond_allocation "the device can reach\n  in block (1, 0, 0), thread (24, 0, 0)")
expect_fault(beyond_shared "the device can reach\n  in block (0, 0, 0), thread (8, 0, 0)")
expect_fault(misaligned "is misaligned")
expect_fault(write_to_constant "is in read-only memory")
expect_fault(other_device "is in memory of device 0 that is closed to device 1")
expect_fault(pool_of_peer "is in memory of device 0 that is closed to device 1")
expect_fault(failed_assertion "i != 2")
expect_fault(different_barriers "the lanes of a wave wait at different barriers")
expect_fault(spin_lock "the block seems to hang")
expect_outcome(float_atomic_on_host float_atomic_on_host 98 "a hardware float atomic on pinned" HIPRUN_ARCH=gfx90a)

function(expect_refusal case reason)
    expect_outcome(${case} ${case} 99 "hiprun: ${reason}")
endfunction()

expect_refusal(unknown_intrinsic "not implemented: llvm.amdgcn.s.getreg")
expect_refusal(assembly "not implemented: the inline assembly 's_nop 0'")
expect_refusal(destroyed_event "undefined behaviour: the event")
expect_refusal(copy_after_free "undefined behaviour: a copy or memset reaches")
expect_refusal(wrong_peer "undefined behaviour: a peer copy names device 1 for memory of device 0")
expect_refusal(branching_capture "unreliable in ROCm: a capture with branches")
expect_refusal(callback_in_capture "unreliable in ROCm: a callback on a capturing stream")
expect_refusal(graph_in_capture "unreliable in ROCm: a graph that is launched on a capturing stream")
expect_refusal(overlapping_launches "unreliable in ROCm: two threads launch one executable graph")
expect_refusal(memset_2d_on_host "unreliable in ROCm: a 2-D memset of pinned or managed memory")
expect_refusal(query_without_stream "unreliable in ROCm: a query of, or a wait for, an event whose stream is destroyed")
expect_refusal(wait_without_stream "unreliable in ROCm: a query of, or a wait for, an event whose stream is destroyed")

expect_outcome(printf print 0 "[0 of 2.5%][1 of 2.5%]")
expect_outcome(reverse print 0 "[1 of 2.5%][0 of 2.5%]" HIPRUN_REVERSE=1)
expect_outcome(gfx90a describe 0 "2 of gfx90a, with waves of 64 and 64" HIPRUN_ARCH=gfx90a)
expect_outcome(gfx1030 describe 0 "3 of gfx1030, with waves of 32 and 32" HIPRUN_ARCH=gfx1030 HIPRUN_DEVICES=3)
expect_outcome(unknown_architecture describe 99 "hiprun: HIPRUN_ARCH is 'gfx942'" HIPRUN_ARCH=gfx942)
expect_outcome(no_device no_device 0 "All tests passed" HIPRUN_DEVICES=0)
expect_outcome(lag lag 0 "All tests passed" HIPRUN_LAG_US=50000)

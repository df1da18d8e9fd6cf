# One program from a file with all back-ends of the build, unchecked, and a checked one with none chosen.
if(NOT alpaka_HOST_BUILD)
    return()
endif()

add_library(integ_mixed_full OBJECT Main.cpp)
target_link_libraries(integ_mixed_full PUBLIC alpaka::alpaka)
add_library(integ_mixed_plain OBJECT Checked.cpp)
add_library(integ_mixed_shared SHARED Checked.cpp)
set_target_properties(integ_mixed_shared PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
foreach(target integ_mixed_plain integ_mixed_shared)
    target_link_libraries(${target} PRIVATE alpaka::core)
    target_compile_definitions(${target} PRIVATE ALPAKA_CHECKED=1)
endforeach()

add_executable(integ_mixed_forward $<TARGET_OBJECTS:integ_mixed_full> $<TARGET_OBJECTS:integ_mixed_plain>)
add_executable(integ_mixed_backward $<TARGET_OBJECTS:integ_mixed_plain> $<TARGET_OBJECTS:integ_mixed_full>)
add_executable(integ_mixed_library $<TARGET_OBJECTS:integ_mixed_full>)
target_link_libraries(integ_mixed_library PRIVATE integ_mixed_shared)

# With LTO, g++ compares the definitions of each type across files.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    foreach(part full plain)
        target_compile_options(integ_mixed_${part} PRIVATE -flto)
    endforeach()
    set(lto -flto -flto-partition=none -Werror=odr -Werror=lto-type-mismatch)
endif()

foreach(way forward backward library)
    target_link_libraries(integ_mixed_${way} PRIVATE alpaka::alpaka)
    target_link_options(integ_mixed_${way} PRIVATE ${lto})
    add_test(NAME integ.mixed_builds.${way} COMMAND integ_mixed_${way})
    set_tests_properties(integ.mixed_builds.${way} PROPERTIES LABELS "integ;host" TIMEOUT 60)
endforeach()

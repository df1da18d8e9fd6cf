# These need a compiler, not a device.
set(cuda_compiler "${CMAKE_CUDA_COMPILER}")
set(hip_compiler "${CMAKE_CXX_COMPILER}")
set(includes "$<TARGET_PROPERTY:alpaka_test_support,INTERFACE_INCLUDE_DIRECTORIES>")
foreach(backend cuda hip)
    if(backend IN_LIST alpaka_BACKENDS)
        add_test(NAME codegen.${backend} COMMAND_EXPAND_LISTS
                 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${backend} "${${backend}_compiler}"
                         "${CMAKE_CURRENT_BINARY_DIR}" "-I$<JOIN:$<FILTER:${includes},EXCLUDE,^/usr/include$>,;-I>")
        set_tests_properties(codegen.${backend} PROPERTIES LABELS "codegen;${backend}" COST 30) # Slow, so first.
    endif()
endforeach()

if("hip" IN_LIST alpaka_BACKENDS AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
    find_program(clang_19 clang++-19 NO_CACHE)
    if(clang_19)
        add_test(NAME codegen.hip.clang19 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" clang "${hip_compiler}"
                                                  "${CMAKE_CURRENT_BINARY_DIR}")
        set_tests_properties(codegen.hip.clang19 PROPERTIES LABELS "codegen;hip")
    else()
        message(STATUS "Skipping codegen.hip.clang19: it needs clang++-19")
    endif()
endif()

# With the options of the package's targets, which g++ needs for the larger kernels.
if(alpaka_HOST_BUILD AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    get_target_property(options alpaka::core INTERFACE_COMPILE_OPTIONS)
    set(for_compiler "^\\$<\\$<COMPILE_LANG_AND_ID:CXX,${CMAKE_CXX_COMPILER_ID}>:(.*)>$") # add_test cannot evaluate it.
    list(FILTER options INCLUDE REGEX "${for_compiler}")
    list(TRANSFORM options REPLACE "${for_compiler}" "\\1")
    add_test(NAME codegen.cpu COMMAND_EXPAND_LISTS
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cpu/check.sh" "${CMAKE_CXX_COMPILER}" "${CMAKE_CURRENT_BINARY_DIR}"
                     "-I$<JOIN:$<FILTER:${includes},EXCLUDE,^/usr/include$>,;-I>" ${options})
    set_tests_properties(codegen.cpu PROPERTIES LABELS "codegen;host" COST 10)
endif()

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

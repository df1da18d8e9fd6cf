# Two plugins that export one symbol each, and a program that exports none. They launch on a GPU if the build has one.
set(backends alpaka::serial)
foreach(backend IN ITEMS cuda hip emu)
    if(backend IN_LIST alpaka_BACKENDS)
        list(APPEND backends alpaka::${backend})
        break()
    endif()
endforeach()

alpaka_add_library(integ_plugin MODULE Plugin.cpp)
target_link_libraries(integ_plugin PRIVATE ${backends})
target_link_options(
    integ_plugin PRIVATE LINKER:--gc-sections "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(integ_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
set(twin "${CMAKE_CURRENT_BINARY_DIR}/twin.so")
add_custom_command(
    TARGET integ_plugin POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:integ_plugin> "${twin}")

alpaka_add_executable(integ_plugins Main.cpp)
target_link_libraries(integ_plugins PRIVATE ${backends})
add_dependencies(integ_plugins integ_plugin)
add_test(NAME integ.plugins COMMAND integ_plugins $<TARGET_FILE:integ_plugin> "${twin}")
set_tests_properties(integ.plugins PROPERTIES LABELS "integ;${alpaka_BACKENDS}" SKIP_RETURN_CODE 77 TIMEOUT 60)

# The program has no back-end macro. Each back-end has a shared library, built from the same two files.
add_executable(integ_framework Main.cpp)
target_link_libraries(integ_framework PRIVATE alpaka::core)
# Nothing names the libraries' symbols: they register themselves.
target_link_options(integ_framework PRIVATE LINKER:--no-as-needed)
set_target_properties(integ_framework PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(threading_tests integ_framework)

foreach(backend IN LISTS alpaka_BACKENDS)
    set(library integ_framework_${backend})
    add_library(${library} SHARED Module.cpp Kernels.cpp)
    target_link_libraries(${library} PRIVATE alpaka::${backend})
    target_link_libraries(integ_framework PRIVATE ${library})
    set_target_properties(${library} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    if(backend STREQUAL "cuda")
        # Only the kernels need nvcc. The copy has a language of its own.
        configure_file(Kernels.cpp Kernels.cu COPYONLY)
        set_target_properties(
            ${library} PROPERTIES
            SOURCES "Module.cpp;${CMAKE_CURRENT_BINARY_DIR}/Kernels.cu" CUDA_RUNTIME_LIBRARY Shared)
        target_include_directories(${library} PRIVATE .)
        target_compile_definitions(
            ${library} PRIVATE ALPAKA_ACC_GPU_CUDA_ONLY_MODE $<$<COMPILE_LANGUAGE:CXX>:ALPAKA_HOST_ONLY>)
    else()
        set_target_properties(${library} PROPERTIES UNITY_BUILD ON)
    endif()
endforeach()

list(LENGTH alpaka_BACKENDS count)
add_test(NAME integ.framework COMMAND integ_framework ${count})
set_tests_properties(
    integ.framework PROPERTIES
    LABELS "integ;threading;${alpaka_BACKENDS}" SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive TIMEOUT 120)

# hipcc compiles every file of a HIP build, so a host compiler is asked separately. It must tolerate both modes.
find_program(host_compiler g++ NO_CACHE)
if("hip" IN_LIST alpaka_BACKENDS AND host_compiler)
    add_test(
        NAME integ.host_only
        COMMAND "${host_compiler}" -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}/include" "-I${hip_INCLUDE_DIR}"
                -D__HIP_PLATFORM_AMD__ -DALPAKA_HOST_ONLY -DALPAKA_ACC_GPU_HIP_ENABLED -DALPAKA_ACC_GPU_HIP_ONLY_MODE
                -DALPAKA_ACC_GPU_CUDA_ONLY_MODE "${CMAKE_CURRENT_SOURCE_DIR}/Module.cpp")
    set_tests_properties(integ.host_only PROPERTIES LABELS "integ;hip")
endif()

# Settings for our own tests, examples and benchmarks. They apply to this directory and below, never to a parent.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL)
    # Compilers keep quiet about system headers, which those of an imported target are by default.
    set_target_properties(alpaka::core PROPERTIES SYSTEM OFF)
    add_compile_options(
        "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic>"
        "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-Wall,-Wextra;--Werror=cross-execution-space-call>")
endif()

# Compiles `target` for this machine's processor at full optimisation, whatever the build type.
function(alpaka_optimize target)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX,HIP>:-O3;-march=native>"
                                             "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-O3,-march=native>")
endfunction()

function(alpaka_add_subdirectory_if_present folder)
    file(GLOB present CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
    if(present)
        add_subdirectory(${folder})
    endif()
endfunction()

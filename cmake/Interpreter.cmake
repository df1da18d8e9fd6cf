# Builds the PTX interpreter, the target `cudart`, and has every program of this build load it as its CUDA runtime.

if(NOT "cuda" IN_LIST alpaka_BACKENDS)
    message(FATAL_ERROR "alpaka_INTERPRET_CUDA needs alpaka_ACC_GPU_CUDA_ENABLE.")
endif()
if(alpaka_BUILD_BENCHMARKS)
    message(FATAL_ERROR "Nothing is timed on the PTX interpreter: switch alpaka_BUILD_BENCHMARKS off.")
endif()

add_subdirectory(test/interpreter)
add_compile_options("$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--no-compress>"
                    "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:SHELL:-Xcuda-fatbinary --compress=false>")
# As RPATH, which unlike RUNPATH goes before a toolkit in LD_LIBRARY_PATH.
list(PREPEND CMAKE_BUILD_RPATH "${PROJECT_BINARY_DIR}/test/interpreter/lib")
add_link_options("$<HOST_LINK:LINKER:--disable-new-dtags>")

# Builds hiprun, and has it compile every file of this build and be every program's HIP runtime.

if(NOT "hip" IN_LIST alpaka_BACKENDS OR NOT _alpaka_CXX_IS_HIPCC)
    message(FATAL_ERROR "alpaka_INTERPRET_HIP needs alpaka_ACC_GPU_HIP_ENABLE, and hipcc as the C++ compiler.")
endif()
if(alpaka_BUILD_BENCHMARKS)
    message(FATAL_ERROR "Nothing is timed on hiprun: switch alpaka_BUILD_BENCHMARKS off.")
endif()

set(hiprun_DIR "${PROJECT_BINARY_DIR}/hiprun")
set(runtime "${hiprun_DIR}/lib/libamdhip64.so")

# A build of its own, because hipcc would link it with the real runtime.
find_program(hiprun_CXX_COMPILER NAMES c++ g++ clang++ REQUIRED)
include(ExternalProject)
ExternalProject_Add(
    hiprun
    SOURCE_DIR "${PROJECT_SOURCE_DIR}/test/hiprun"
    BINARY_DIR "${hiprun_DIR}"
    CMAKE_CACHE_ARGS "-DCMAKE_CXX_COMPILER:FILEPATH=${hiprun_CXX_COMPILER}"
                     "-DCMAKE_CXX_COMPILER_LAUNCHER:STRING=${CMAKE_CXX_COMPILER_LAUNCHER}"
                     "-DCMAKE_COMPILE_WARNING_AS_ERROR:BOOL=${CMAKE_COMPILE_WARNING_AS_ERROR}"
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS "${runtime}" "${hiprun_DIR}/hiprun-cc" "${hiprun_DIR}/retarget"
    INSTALL_COMMAND ""
    LOG_CONFIGURE ON
    LOG_OUTPUT_ON_FAILURE ON)

add_library(hiprun_runtime INTERFACE IMPORTED)
add_dependencies(hiprun_runtime hiprun)
target_link_libraries(hiprun_runtime INTERFACE "${runtime}")
# As RPATH, which unlike RUNPATH goes before a ROCm in LD_LIBRARY_PATH.
target_link_options(hiprun_runtime INTERFACE LINKER:--disable-new-dtags)
# Or hipcc looks for GPUs at each link.
target_link_options(hiprun_runtime INTERFACE --offload-arch=gfx90a)
link_libraries(hiprun_runtime)
get_target_property(libraries hip::host INTERFACE_LINK_LIBRARIES)
list(REMOVE_ITEM libraries hip::amdhip64)
set_target_properties(hip::host PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")

if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "(^|/)ccache$")
    # ccache then keeps the finished object, and tells it from that of hipcc alone.
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER
         "${CMAKE_COMMAND}" -E env --modify "PATH=path_list_prepend:${hiprun_DIR}" CCACHE_PREFIX=hiprun-cc
         "CCACHE_EXTRAFILES=${hiprun_DIR}/hiprun-cc:${hiprun_DIR}/retarget")
else()
    set(CMAKE_CXX_COMPILER_LAUNCHER "${hiprun_DIR}/hiprun-cc")
endif()

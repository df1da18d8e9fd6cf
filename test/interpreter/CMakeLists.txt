# A project of its own: it builds <build>/lib/libcudart.so.<major> for the toolkit that CUDAToolkit_ROOT selects.
cmake_minimum_required(VERSION 3.25)
project(ptxrun LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24) # For the reason in cmake/package/Backends.cmake.
find_package(CUDAToolkit 12 REQUIRED)
find_package(Threads REQUIRED)
find_path(ptxrun_CUDA_HEADERS cuda_runtime_api.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)

include(../standin/ListNames.cmake)
list_names(CallNames.inc "${ptxrun_CUDA_HEADERS}/cuda_runtime_api.h"
           "CUDARTAPI +(cuda[A-Za-z0-9_]+) *\\(" "PTXRUN_CALL(\\1)")
list_names(ErrorNames.inc "${ptxrun_CUDA_HEADERS}/driver_types.h"
           "\n +(cudaSuccess|cudaError[A-Za-z0-9]+) +=" "{\\1, \"\\1\"},")

# Programs ask for symbols whose version is the library's name.
set(exports "${PROJECT_BINARY_DIR}/exports.map")
file(CONFIGURE OUTPUT "${exports}"
     CONTENT "libcudart.so.${CUDAToolkit_VERSION_MAJOR} { global: cuda*; __cuda*; local: *; };\n")

set(interpreter_sources instruction/Decode.cpp machine/Scheduler.cpp parser/Parser.cpp)
set(runtime_sources
    runtime/Allocations.cpp
    runtime/Capture.cpp
    runtime/Copies.cpp
    runtime/Devices.cpp
    runtime/Errors.cpp
    runtime/Events.cpp
    runtime/Graphs.cpp
    runtime/Launches.cpp
    runtime/Pools.cpp
    runtime/Registry.cpp
    runtime/Streams.cpp
    runtime/Textures.cpp)
set_source_files_properties(${interpreter_sources} PROPERTIES UNITY_GROUP interpreter)
set_source_files_properties(${runtime_sources} PROPERTIES UNITY_GROUP runtime)

add_library(cudart SHARED ${interpreter_sources} ${runtime_sources} runtime/Missing.cpp)
set_target_properties(cudart PROPERTIES
    CXX_STANDARD 20
    CXX_STANDARD_REQUIRED ON
    CXX_EXTENSIONS OFF
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    SOVERSION ${CUDAToolkit_VERSION_MAJOR}
    UNITY_BUILD ON
    UNITY_BUILD_MODE GROUP)
target_include_directories(cudart PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/.." "${PROJECT_BINARY_DIR}")
target_compile_definitions(cudart PRIVATE STANDIN_NAME="ptxrun")
target_include_directories(cudart SYSTEM PRIVATE "${ptxrun_CUDA_HEADERS}")
# Whatever the build type: with less it is too slow to use, and -O3 only takes longer to compile.
target_compile_options(cudart PRIVATE -O2)
# Instructions set the rounding mode, and a multiplication must stay apart from the addition after it.
target_compile_options(cudart PRIVATE -Wall -Wextra -Wpedantic -frounding-math -ffp-contract=off
                                      -fno-semantic-interposition -fvisibility-inlines-hidden)
target_link_options(cudart PRIVATE "LINKER:--version-script=${exports}" LINKER:--no-undefined)
target_link_libraries(cudart PRIVATE Threads::Threads)

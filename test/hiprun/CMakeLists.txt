# A project of its own, for a plain C++ compiler. It builds <build>/hiprun-cc, and all that this needs beside it.
cmake_minimum_required(VERSION 3.25)
project(hiprun LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)
find_path(hiprun_HIP_HEADERS hip/hip_runtime_api.h REQUIRED)
find_path(hiprun_DEVICE_LIBRARIES ockl.bc HINTS ENV DEVICE_LIB_PATH
          PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/amdgcn/bitcode" REQUIRED)
file(STRINGS "${hiprun_HIP_HEADERS}/hip/hip_version.h" version REGEX "^#define HIP_VERSION_M(AJ|IN)OR ")
find_program(hiprun_LLVM_CONFIG llvm-config-15)
if(NOT version MATCHES "MAJOR 5;.*MINOR 2$" OR NOT hiprun_LLVM_CONFIG)
    message(FATAL_ERROR "hiprun needs HIP 5.2 and LLVM 15 (Debian 12: hipcc, libamdhip64-dev and llvm-15-dev).")
endif()
foreach(folder IN ITEMS bindir includedir libdir)
    execute_process(COMMAND "${hiprun_LLVM_CONFIG}" --${folder} OUTPUT_VARIABLE llvm_${folder}
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

add_compile_options(-Wall -Wextra -Wpedantic)
include_directories("${PROJECT_SOURCE_DIR}")

add_executable(retarget retarget/Main.cpp)
target_include_directories(retarget SYSTEM PRIVATE "${llvm_includedir}")
target_link_libraries(retarget PRIVATE "${llvm_libdir}/libLLVM-15.so")

include(../standin/ListNames.cmake)
list_names(ErrorNames.inc "${hiprun_HIP_HEADERS}/hip/hip_runtime_api.h" "\n +(hipSuccess|hipError[A-Za-z0-9]+) +="
           "{\\1, \"\\1\"},")
set(exports "${PROJECT_BINARY_DIR}/exports.map")
file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: hip*; __hip*; local: *; };\n")

add_library(
    amdhip64 SHARED
    machine/Link.cpp
    machine/Scheduler.cpp
    runtime/Allocations.cpp
    runtime/Copies.cpp
    runtime/Devices.cpp
    runtime/Errors.cpp
    runtime/Events.cpp
    runtime/Graphs.cpp
    runtime/Launches.cpp
    runtime/Modules.cpp
    runtime/Streams.cpp
    runtime/Textures.cpp)
set_target_properties(amdhip64 PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    SOVERSION 5
    UNITY_BUILD ON
    UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(amdhip64 PRIVATE "${PROJECT_SOURCE_DIR}/.." "${PROJECT_BINARY_DIR}")
target_include_directories(amdhip64 SYSTEM PRIVATE "${hiprun_HIP_HEADERS}")
target_compile_definitions(amdhip64 PRIVATE STANDIN_NAME="hiprun" __HIP_PLATFORM_AMD__)
# Whatever the build type: kernels call it for each access to memory.
target_compile_options(amdhip64 PRIVATE -O2 -fno-semantic-interposition -fvisibility-inlines-hidden)
# The streams' threads may outlive the plugin that has loaded it.
target_link_options(amdhip64 PRIVATE "LINKER:--version-script=${exports}" LINKER:--no-undefined LINKER:-z,nodelete)
target_link_libraries(amdhip64 PRIVATE Boost::context Threads::Threads ${CMAKE_DL_LIBS})

# The real device libraries, except for what talks to the host. Those calls stay calls, for the machine to serve.
file(GLOB libraries "${hiprun_DEVICE_LIBRARIES}/*.bc")
list(FILTER libraries EXCLUDE REGEX "/ockl\\.bc$")
file(COPY ${libraries} DESTINATION bitcode)
add_custom_command(
    OUTPUT bitcode/ockl.bc
    COMMAND "${llvm_bindir}/llvm-extract" --delete "--rfunc=^__ockl_(f?printf_|dm_|hostcall|call_host)"
            "${hiprun_DEVICE_LIBRARIES}/ockl.bc" -o bitcode/ockl.bc
    DEPENDS "${hiprun_DEVICE_LIBRARIES}/ockl.bc"
    VERBATIM)
add_custom_target(device_libraries ALL DEPENDS bitcode/ockl.bc)

file(CREATE_LINK "${llvm_bindir}/llvm-objcopy" "${PROJECT_BINARY_DIR}/llvm-objcopy" SYMBOLIC)
configure_file(hiprun-cc hiprun-cc COPYONLY)

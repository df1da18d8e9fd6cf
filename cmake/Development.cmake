# Settings for our own tests, examples and benchmarks. They apply to this directory and below, never to a parent.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if("cuda" IN_LIST alpaka_BACKENDS OR "hip" IN_LIST alpaka_BACKENDS)
    set(alpaka_HOST_BUILD FALSE)
else()
    set(alpaka_HOST_BUILD TRUE)
endif()

if(PROJECT_IS_TOP_LEVEL)
    # Compilers keep quiet about system headers, which those of an imported target are by default.
    set_target_properties(alpaka::core PROPERTIES SYSTEM OFF)
    add_compile_options(
        "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic>"
        "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-Wall;-Wextra;-Wpedantic>"
        "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-Wall,-Wextra;--Werror=cross-execution-space-call>")
    if(alpaka_BUILD_TESTS)
        # Below 1.5 GB g++ then collects no garbage, which takes a tenth of its time on the larger tests.
        add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1500000>")
        # Without optimisation, it would also emit a function for each std::move and std::forward.
        if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
            add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-ffold-simple-inlines>"
                                "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=--param=ggc-min-heapsize=1500000>")
        endif()
    endif()
endif()

# Compiles `target` for this machine's processor at full optimisation, whatever the build type.
function(alpaka_optimize target)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX,HIP>:-O3;-march=native>"
                                             "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-O3;-march=native>"
                                             "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-O3,-march=native>")
endfunction()

set(alpaka_LEFT_OUT "" CACHE STRING "A regular expression for the folders not to build, such as example/(md|landau)")

# Adds each folder that matches the glob and has a CMakeLists.txt. One that is left out becomes a skipped test.
function(alpaka_add_folders glob)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/${glob}/CMakeLists.txt")
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        if(folder MATCHES "^(${alpaka_LEFT_OUT})$")
            add_test(NAME ${folder}.left-out COMMAND sh -c "exit 77")
            set_tests_properties(${folder}.left-out PROPERTIES SKIP_RETURN_CODE 77)
        else()
            add_subdirectory("${PROJECT_SOURCE_DIR}/${folder}")
        endif()
    endforeach()
endfunction()

# Host builds of the tests compile `target` in a fraction of the time: at -O0, and with alpaka.hpp precompiled.
# It must link alpaka::alpaka, have no compile options of its own, and not configure the library with macros.
function(alpaka_compile_quickly target)
    if(NOT alpaka_BUILD_TESTS OR NOT alpaka_HOST_BUILD OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    endif()
    # ccache needs the second to recognise the header.
    set(options -O0 "$<IF:$<CXX_COMPILER_ID:GNU>,-fpch-preprocess,SHELL:-Xclang -fno-pch-timestamp>")
    if(NOT TARGET precompiled_header)
        file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
        add_library(precompiled_header OBJECT "${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp")
        target_link_libraries(precompiled_header PRIVATE alpaka::alpaka)
        target_precompile_headers(precompiled_header PRIVATE <alpaka/alpaka.hpp>)
        target_compile_options(precompiled_header PRIVATE ${options})
    endif()
    target_precompile_headers(${target} REUSE_FROM precompiled_header)
    target_compile_options(${target} PRIVATE ${options})
endfunction()

# Does so for each example that meets these conditions, but for the solvers, which run for long.
function(alpaka_compile_examples_quickly)
    file(GLOB examples RELATIVE "${PROJECT_SOURCE_DIR}/example" "${PROJECT_SOURCE_DIR}/example/*")
    list(REMOVE_ITEM examples cavity landau md)
    get_directory_property(usual COMPILE_OPTIONS)
    foreach(target IN LISTS examples)
        if(TARGET ${target})
            get_target_property(options ${target} COMPILE_OPTIONS)
            get_target_property(definitions ${target} COMPILE_DEFINITIONS)
            get_target_property(libraries ${target} LINK_LIBRARIES)
            if(options STREQUAL usual AND NOT definitions AND libraries MATCHES "^alpaka::alpaka(;example_common)?$")
                alpaka_compile_quickly(${target})
            endif()
        endif()
    endforeach()
endfunction()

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

function(alpaka_add_subdirectory_if_present folder)
    file(GLOB present CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
    if(present)
        add_subdirectory(${folder})
    endif()
endfunction()

# Parsing alpaka.hpp is a third of a small program's compile time, so host builds of the tests do it once.
# `target` must link alpaka::alpaka, have no compile options of its own, and not configure the library with macros.
# Where alpaka_UNOPTIMIZED is set, it is compiled at -O0, in less than half the time.
function(alpaka_use_precompiled_header target)
    if(NOT alpaka_BUILD_TESTS OR NOT alpaka_HOST_BUILD OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    endif()
    # What ccache needs to recognise it.
    set(cacheable "$<IF:$<CXX_COMPILER_ID:GNU>,-fpch-preprocess,SHELL:-Xclang -fno-pch-timestamp>")
    set(header precompiled_header)
    set(options "${cacheable}")
    if(alpaka_UNOPTIMIZED)
        set(header precompiled_header_unoptimized)
        list(APPEND options -O0)
    endif()
    if(NOT TARGET ${header})
        file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
        add_library(${header} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp")
        target_link_libraries(${header} PRIVATE alpaka::alpaka)
        target_precompile_headers(${header} PRIVATE <alpaka/alpaka.hpp>)
        target_compile_options(${header} PRIVATE ${options})
    endif()
    target_precompile_headers(${target} REUSE_FROM ${header})
    target_compile_options(${target} PRIVATE ${options})
endfunction()

# Does so for an example that is compiled just as that header is.
function(alpaka_speed_up_example target)
    if(TARGET ${target})
        get_directory_property(usual COMPILE_OPTIONS)
        get_target_property(options ${target} COMPILE_OPTIONS)
        get_target_property(definitions ${target} COMPILE_DEFINITIONS)
        get_target_property(libraries ${target} LINK_LIBRARIES)
        if(options STREQUAL usual AND NOT definitions AND libraries MATCHES "^alpaka::alpaka(;example_common)?$")
            if(NOT target MATCHES "cavity|landau|md") # These run for long.
                set(alpaka_UNOPTIMIZED TRUE)
            endif()
            alpaka_use_precompiled_header(${target})
        endif()
    endif()
endfunction()

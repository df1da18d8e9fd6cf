# One target per back-end. Dependencies are looked for inside functions, which keeps their variables from the caller.

set(_alpaka_ALL_BACKENDS serial openmp threads omp-threads tbb emu cuda hip CACHE INTERNAL "")
set(_alpaka_ALL_STEMS
    CPU_B_SEQ_T_SEQ CPU_B_OMP2_T_SEQ CPU_B_SEQ_T_THREADS CPU_B_SEQ_T_OMP2 CPU_B_TBB_T_SEQ GPU_EMU GPU_CUDA GPU_HIP
    CACHE INTERNAL "")

# clang-tidy and clangd read the commands of g++, and would warn of the options below. g++ ignores this one.
set(_alpaka_QUIET_CLANG -Wno-unused-command-line-argument)

# The options for g++ of that version.
function(_alpaka_gcc_options version result)
    # It leaves a loop scalar if that needs more than 10 tests for overlap. Storing 19 rows of one array takes 171.
    set(options --param=vect-max-version-for-alias-checks=250)
    if(version VERSION_LESS 13) # It vectorises a loop over uniformElementsND only once it has unswitched that.
        list(APPEND options --param=max-unswitch-insns=400)
    endif()
    if(version VERSION_LESS 14) # It can lose a pointer in a kernel's own variables: see target/Compiler.hpp.
        list(APPEND options --param=max-fields-for-field-sensitive=0)
    endif()
    set(${result} ${options} PARENT_SCOPE)
endfunction()

function(_alpaka_stem backend result)
    list(FIND _alpaka_ALL_BACKENDS ${backend} index)
    if(index EQUAL -1)
        list(JOIN _alpaka_ALL_BACKENDS ", " known)
        message(FATAL_ERROR "alpaka has no back-end '${backend}'. Choose from ${known}.")
    endif()
    list(GET _alpaka_ALL_STEMS ${index} stem)
    set(${result} ${stem} PARENT_SCOPE)
endfunction()

# alpaka::core is the headers without any back-end macro.
function(_alpaka_define_core)
    if(NOT TARGET alpaka::core)
        add_library(alpaka::core INTERFACE IMPORTED ${_alpaka_TARGET_SCOPE})
        target_include_directories(alpaka::core INTERFACE ${_alpaka_INCLUDE_DIR})
        target_compile_features(alpaka::core INTERFACE cxx_std_20)
        _alpaka_gcc_options("${CMAKE_CXX_COMPILER_VERSION}" options)
        list(APPEND options ${_alpaka_QUIET_CLANG})
        list(TRANSFORM options REPLACE ".+" "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:\\0>")
        target_compile_options(alpaka::core INTERFACE ${options})
        find_package(Threads REQUIRED)
        target_link_libraries(alpaka::core INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

        find_package(Boost 1.74 CONFIG QUIET)
        if(TARGET Boost::headers)
            target_link_libraries(alpaka::core INTERFACE Boost::headers)
        else()
            _alpaka_use_headers(BOOST boost/mp11.hpp "alpaka needs Boost's headers (Debian: libboost-dev)")
        endif()

        find_package(hwy 1.0.3 CONFIG QUIET)
        if(TARGET hwy::hwy_contrib)
            target_link_libraries(alpaka::core INTERFACE hwy::hwy_contrib)
            target_compile_definitions(alpaka::core INTERFACE ALPAKA_USE_HIGHWAY=1)
        endif()
    endif()

    if(alpaka_USE_MDSPAN)
        _alpaka_use_headers(MDSPAN experimental/mdspan "alpaka_USE_MDSPAN needs Kokkos's mdspan (conda-forge: mdspan)")
        target_compile_definitions(alpaka::core INTERFACE ALPAKA_USE_MDSPAN=1)
    endif()
    if(alpaka_DISABLE_VENDOR_RNG)
        target_compile_definitions(alpaka::core INTERFACE ALPAKA_DISABLE_VENDOR_RNG=1)
    endif()
endfunction()

function(_alpaka_use_headers name header complaint)
    find_path(alpaka_${name}_INCLUDE_DIR ${header} HINTS ${${name}_ROOT} ENV ${name}_ROOT PATH_SUFFIXES include)
    if(NOT alpaka_${name}_INCLUDE_DIR)
        message(FATAL_ERROR "${complaint}. Install that, or add its prefix to CMAKE_PREFIX_PATH.")
    endif()
    target_include_directories(alpaka::core SYSTEM INTERFACE "${alpaka_${name}_INCLUDE_DIR}")
endfunction()

# Defines alpaka::<backend> if all the targets that follow exist.
function(_alpaka_define_backend backend)
    if(TARGET alpaka::${backend})
        return()
    endif()
    foreach(dependency IN LISTS ARGN)
        if(NOT TARGET ${dependency})
            return()
        endif()
    endforeach()
    _alpaka_stem(${backend} stem)
    add_library(alpaka::${backend} INTERFACE IMPORTED ${_alpaka_TARGET_SCOPE})
    target_link_libraries(alpaka::${backend} INTERFACE alpaka::core ${ARGN})
    target_compile_definitions(alpaka::${backend} INTERFACE ALPAKA_ACC_${stem}_ENABLED=1)
    if(OpenMP::OpenMP_CXX IN_LIST ARGN)
        target_compile_options(
            alpaka::${backend} INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=${OpenMP_CXX_FLAGS}>"
                                         "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:SHELL:${OpenMP_CXX_FLAGS}>")
    endif()
endfunction()

# These cost a consumer nothing until linked, so each exists whenever its dependencies do.
function(_alpaka_define_host_backends)
    find_package(OpenMP QUIET COMPONENTS CXX)
    find_package(Boost 1.74 CONFIG QUIET COMPONENTS context)
    find_package(TBB 2021 CONFIG QUIET)
    _alpaka_define_backend(serial)
    _alpaka_define_backend(openmp OpenMP::OpenMP_CXX)
    _alpaka_define_backend(threads Boost::context)
    _alpaka_define_backend(omp-threads Boost::context OpenMP::OpenMP_CXX)
    _alpaka_define_backend(tbb TBB::tbb)
    _alpaka_define_backend(emu Boost::context)
endfunction()

# The major version of nvcc's host compiler if that is g++, or else nothing. CMake before 3.31 does not tell.
function(_alpaka_gcc_of_nvcc result)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND flags "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" ${flags} -x c++ -E -Xcompiler=-dM /dev/null
                    OUTPUT_VARIABLE macros ERROR_QUIET)
    if(NOT macros MATCHES "define (__clang__|__NVCOMPILER) " AND macros MATCHES "define __GNUC__ ([0-9]+)")
        set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
    else()
        set(${result} "" PARENT_SCOPE)
    endif()
endfunction()

function(_alpaka_define_cuda)
    # In a project that asks for 3.25, the module of CMake 3.25.1 fails on a toolkit without nvToolsExt, such as 13.0.
    set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
    find_package(CUDAToolkit 12.4 QUIET)
    _alpaka_define_backend(cuda CUDA::cudart)
    if(NOT TARGET alpaka::cuda)
        return()
    endif()
    target_compile_options(
        alpaka::cuda INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda;--expt-relaxed-constexpr>")
    _alpaka_gcc_of_nvcc(gcc_version)
    if(gcc_version VERSION_GREATER_EQUAL 15)
        # nvcc cannot compile the built-ins with which libstdc++ would otherwise count bits.
        target_compile_options(
            alpaka::cuda INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-D_GLIBCXX_DO_NOT_USE_BUILTIN_TRAITS>")
    endif()
    if(gcc_version)
        _alpaka_gcc_options(${gcc_version} options)
        list(TRANSFORM options REPLACE ".+" "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=\\0>")
        target_compile_options(alpaka::core INTERFACE ${options})
    endif()
    if(DEFINED CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
        target_compile_features(alpaka::cuda INTERFACE cuda_std_20)
    else() # CMake before 3.25.2 does not know that nvcc has C++20.
        target_compile_options(alpaka::cuda INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>")
        # It would still look for that option if the project requires its C++ standard, which CUDA inherits.
        set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION "" CACHE INTERNAL "")
    endif()
endfunction()

function(_alpaka_define_hip)
    if(_alpaka_CXX_IS_HIPCC)
        find_package(hip CONFIG QUIET)
        _alpaka_define_backend(hip hip::device)
    elseif(CMAKE_HIP_COMPILER_LOADED)
        find_package(hip CONFIG QUIET HINTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}")
        _alpaka_define_backend(hip hip::host)
        target_compile_features(alpaka::hip INTERFACE hip_std_20)
    endif()
endfunction()

function(_alpaka_insist_on backend)
    _alpaka_stem(${backend} stem)
    if(TARGET alpaka::${backend})
        return()
    endif()
    set(openmp "a compiler with OpenMP (for clang on Debian: libomp-dev)")
    set(threads "Boost.Context (Debian: libboost-context-dev)")
    set(omp-threads "${threads} and ${openmp}")
    set(tbb "oneTBB (Debian: libtbb-dev)")
    set(emu "${threads}")
    set(cuda "the CUDA toolkit, 12.4 or later, with nvcc on the PATH or in CMAKE_CUDA_COMPILER")
    set(hip "ROCm (Debian: hipcc, libamdhip64-dev and rocm-device-libs, with -DCMAKE_CXX_COMPILER=hipcc)")
    message(FATAL_ERROR "alpaka's ${backend} back-end needs ${${backend}}.")
endfunction()

# The commands that consumers call. They are macros because a language cannot be enabled inside a function.

include(CheckLanguage)

# hipcc as the C++ compiler is the only way to HIP where CMake does not understand ROCm's layout, as on Debian.
if(CMAKE_CXX_COMPILER MATCHES "hipcc[^/]*$")
    set(_alpaka_CXX_IS_HIPCC TRUE CACHE INTERNAL "")
endif()

macro(_alpaka_try_language language)
    if(NOT CMAKE_${language}_COMPILER_LOADED)
        if(NOT CMAKE_${language}_COMPILER)
            unset(CMAKE_${language}_COMPILER CACHE) # Look again after an earlier failure.
            check_language(${language})
        endif()
        if(CMAKE_${language}_COMPILER)
            enable_language(${language})
        endif()
    endif()
endmacro()

# alpaka_require_backends(<backend>...) makes each alpaka::<backend> available without adding it to alpaka::alpaka,
# or stops with what to install. It takes mpi too.
macro(alpaka_require_backends)
    foreach(_alpaka_backend IN ITEMS ${ARGN})
        if(_alpaka_backend STREQUAL "mpi")
            _alpaka_require_mpi()
            continue()
        elseif(_alpaka_backend STREQUAL "cuda")
            _alpaka_try_language(CUDA)
            if(CMAKE_CUDA_COMPILER_LOADED AND NOT TARGET alpaka::cuda)
                _alpaka_define_cuda()
            endif()
        elseif(_alpaka_backend STREQUAL "hip")
            if(NOT _alpaka_CXX_IS_HIPCC)
                _alpaka_try_language(HIP)
            endif()
            if(NOT TARGET alpaka::hip)
                _alpaka_define_hip()
            endif()
        endif()
        _alpaka_insist_on(${_alpaka_backend})
    endforeach()
endmacro()

function(_alpaka_compile_as language target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.(cpp|cxx|cc)$")
    set_source_files_properties(${sources} PROPERTIES LANGUAGE ${language})
endfunction()

macro(_alpaka_compile_for_gpu target)
    if(alpaka_ACC_GPU_CUDA_ENABLE)
        _alpaka_try_language(CUDA)
        _alpaka_compile_as(CUDA ${target})
        set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Shared) # As alpaka::cuda links it.
    elseif(alpaka_ACC_GPU_HIP_ENABLE AND NOT _alpaka_CXX_IS_HIPCC)
        _alpaka_try_language(HIP)
        _alpaka_compile_as(HIP ${target})
    endif()
    if(alpaka_RELOCATABLE_DEVICE_CODE AND alpaka_ACC_GPU_CUDA_ENABLE)
        set_target_properties(${target} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    elseif(alpaka_RELOCATABLE_DEVICE_CODE AND alpaka_ACC_GPU_HIP_ENABLE)
        target_compile_options(${target} PRIVATE -fgpu-rdc)
        target_link_options(${target} PUBLIC -fgpu-rdc --hip-link)
    endif()
endmacro()

# Like add_executable, but C++ files compile as CUDA or HIP when that back-end's option is on.
macro(alpaka_add_executable name)
    add_executable(${name} ${ARGN})
    _alpaka_compile_for_gpu(${name})
endmacro()

# Likewise for add_library.
macro(alpaka_add_library name)
    add_library(${name} ${ARGN})
    _alpaka_compile_for_gpu(${name})
endmacro()

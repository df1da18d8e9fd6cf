#pragma once

// The macros by which programs recognise the system, the processor, the compiler, the language and the debug level.
// Each is 0 where it does not apply.

#include <boost/predef/architecture.h>
#include <boost/predef/compiler/clang.h>
#include <boost/predef/compiler/gcc.h>
#include <boost/predef/compiler/nvcc.h>
#include <boost/predef/compiler/visualc.h>
#include <boost/predef/language/cuda.h>
#include <boost/predef/os.h>

//! Makes one number of a version, which compares with ALPAKA_VERSION.
#define ALPAKA_VERSION_NUMBER(major, minor, patch) \
    ((major) % 100 * 10000000 + (minor) % 100 * 100000 + (patch) % 100000)

//! The value of each macro that does not apply.
#define ALPAKA_VERSION_NUMBER_NOT_AVAILABLE 0

#define ALPAKA_OS_LINUX BOOST_OS_LINUX
#define ALPAKA_OS_MACOS BOOST_OS_MACOS
#define ALPAKA_OS_IOS BOOST_OS_IOS
#define ALPAKA_OS_WINDOWS BOOST_OS_WINDOWS
#define ALPAKA_OS_CYGWIN BOOST_OS_CYGWIN
#define ALPAKA_ARCH_X86 BOOST_ARCH_X86
#define ALPAKA_ARCH_ARM BOOST_ARCH_ARM
#define ALPAKA_ARCH_RISCV BOOST_ARCH_RISCV
#define ALPAKA_COMP_MSVC BOOST_COMP_MSVC

#if defined(__HIP_DEVICE_COMPILE__)
#    define ALPAKA_ARCH_AMD 1
#else
#    define ALPAKA_ARCH_AMD 0
#endif

//! The date of the compiler's OpenMP standard, as `ALPAKA_VERSION_NUMBER(years since 1970, month, 1)`.
#if defined(_OPENMP)
#    define ALPAKA_OMP ALPAKA_VERSION_NUMBER(_OPENMP / 100 - 1970, _OPENMP % 100, 1)
#else
#    define ALPAKA_OMP 0
#endif

#if defined(__NVCC__)
#    define ALPAKA_COMP_NVCC ALPAKA_VERSION_NUMBER(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__)
#else
#    define ALPAKA_COMP_NVCC 0
#endif

#if defined(__clang__)
#    define ALPAKA_COMP_CLANG ALPAKA_VERSION_NUMBER(__clang_major__, __clang_minor__, __clang_patchlevel__)
#    define ALPAKA_COMP_GNUC 0
#else
#    define ALPAKA_COMP_CLANG 0
#    define ALPAKA_COMP_GNUC ALPAKA_VERSION_NUMBER(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__)
#endif

#if defined(__clang__) && defined(__CUDA__)
#    define ALPAKA_COMP_CLANG_CUDA ALPAKA_COMP_CLANG
#else
#    define ALPAKA_COMP_CLANG_CUDA 0
#endif

#if defined(__HIP__)
#    include <hip/hip_version.h>
#    define ALPAKA_LANG_HIP ALPAKA_VERSION_NUMBER(HIP_VERSION_MAJOR, HIP_VERSION_MINOR, 0)
#else
#    define ALPAKA_LANG_HIP 0
#endif
#define ALPAKA_COMP_HIP ALPAKA_LANG_HIP

#if defined(__CUDACC__) && !defined(__HIP__)
#    define ALPAKA_LANG_CUDA ALPAKA_VERSION_NUMBER(CUDART_VERSION / 1000, CUDART_VERSION / 10, 0)
#else
#    define ALPAKA_LANG_CUDA 0
#endif

#if defined(__CUDA_ARCH__)
#    define ALPAKA_ARCH_PTX ALPAKA_VERSION_NUMBER(__CUDA_ARCH__ / 100, __CUDA_ARCH__ / 10 % 10, 0)
#else
#    define ALPAKA_ARCH_PTX 0
#endif

// Boost.Predef knows these only in some releases, or not at all.
#ifndef BOOST_LANG_HIP
#    define BOOST_LANG_HIP ALPAKA_LANG_HIP
#endif
#ifndef BOOST_COMP_HIP
#    define BOOST_COMP_HIP ALPAKA_COMP_HIP
#endif
#ifndef BOOST_COMP_CLANG_CUDA
#    define BOOST_COMP_CLANG_CUDA ALPAKA_COMP_CLANG_CUDA
#endif

#define ALPAKA_DEBUG_DISABLED 0
#define ALPAKA_DEBUG_MINIMAL 1
#define ALPAKA_DEBUG_FULL 2
#ifndef ALPAKA_DEBUG
//! A level from 0 to 2 for programs to read. The library itself logs nothing at any level.
#    define ALPAKA_DEBUG ALPAKA_DEBUG_DISABLED
#endif
#define ALPAKA_DEBUG_MINIMAL_LOG_SCOPE static_cast<void>(0)
#define ALPAKA_DEBUG_FULL_LOG_SCOPE static_cast<void>(0)

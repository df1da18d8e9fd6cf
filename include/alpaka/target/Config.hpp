#pragma once

// Which target this pass compiles for, and the annotations and pragmas as its compiler spells them.

#include "alpaka/target/Platform.hpp"

#include <cassert>

//!@{
//! One part of the library's version.
#define ALPAKA_VERSION_MAJOR 2
#define ALPAKA_VERSION_MINOR 1
#define ALPAKA_VERSION_PATCH 0
//!@}
//! The library's version, to compare with `ALPAKA_VERSION_NUMBER(major, minor, patch)`.
#define ALPAKA_VERSION ALPAKA_VERSION_NUMBER(ALPAKA_VERSION_MAJOR, ALPAKA_VERSION_MINOR, ALPAKA_VERSION_PATCH)

//! Define it as 1 to make accessors check their bounds.
//! It only sets the default of a template parameter, so checked and unchecked files link together.
//! A checked launch on a GPU takes 16 bytes of shared memory for the kernel's name, and 131 more if it is `named`.
#ifndef ALPAKA_CHECKED
#    define ALPAKA_CHECKED 0
#endif

#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1204
#    error "alpaka needs nvcc from CUDA 12.4 or later."
#endif

#if defined(__clang__) ? __clang_major__ < 14 : __GNUC__ < 11
#    error "alpaka needs g++ 11, clang 14 or a later one."
#endif

#if defined(__HIP__)
#    include <hip/hip_runtime.h>
#endif

//! The header with the intrinsics of the device, in the pass in which a compiler generates a file's device code.
#if defined(__CUDA_ARCH__)
#    define ALPAKA_DEVICE_INTRINSICS "alpaka/target/intrinsics/Cuda.hpp"
#elif defined(__HIP_DEVICE_COMPILE__)
#    define ALPAKA_DEVICE_INTRINSICS "alpaka/target/intrinsics/Hip.hpp"
#endif

//! 1 in such a pass. This and the next two are for target/ and backend/; other code asks `ThisTarget` for a fact.
#if defined(ALPAKA_DEVICE_INTRINSICS)
#    define ALPAKA_DEVICE_PASS 1
#else
#    define ALPAKA_DEVICE_PASS 0
#endif

#if defined(__NVCC__) && ALPAKA_DEVICE_PASS
#    define ALPAKA_NVCC_DEVICE_PASS 1
#else
#    define ALPAKA_NVCC_DEVICE_PASS 0
#endif

//! 1 when the file is compiled as CUDA or HIP.
#if defined(__CUDACC__) || defined(__HIP__)
#    define ALPAKA_DEVICE_COMPILER 1
#    define ALPAKA_FN_HOST __host__
#    define ALPAKA_FN_HOST_ACC __host__ __device__
#else
#    define ALPAKA_DEVICE_COMPILER 0
//! Marks a function that only the host calls.
#    define ALPAKA_FN_HOST
//! Marks a function that both kernels and the host call.
#    define ALPAKA_FN_HOST_ACC
#endif

#if ALPAKA_DEVICE_COMPILER && (defined(ALPAKA_ACC_GPU_CUDA_ONLY_MODE) || defined(ALPAKA_ACC_GPU_HIP_ONLY_MODE))
#    define ALPAKA_FN_ACC __device__
#else
//! Marks a kernel's `operator()`, and each function that kernels call.
//! With `ALPAKA_ACC_GPU_CUDA_ONLY_MODE` or its twin for HIP, such a function exists only on the device.
#    define ALPAKA_FN_ACC ALPAKA_FN_HOST_ACC
#endif

//! For a deduction guide that kernels use. From its release 22.1, clang needs no annotation there and warns of one.
#if defined(__clang__) && !defined(__NVCC__) && __clang_major__ * 100 + __clang_minor__ >= 2201
#    define ALPAKA_FN_GUIDE
#else
#    define ALPAKA_FN_GUIDE ALPAKA_FN_HOST_ACC
#endif

//! 1 if clang itself parses the file. nvcc has a front end of its own, but defines its host compiler's macros.
#if defined(__clang__) && !defined(__NVCC__)
#    define ALPAKA_PARSED_BY_CLANG 1
#else
#    define ALPAKA_PARSED_BY_CLANG 0
#endif

#if defined(__SANITIZE_ADDRESS__)
#    define ALPAKA_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#    define ALPAKA_ADDRESS_SANITIZER __has_feature(address_sanitizer)
#else
#    define ALPAKA_ADDRESS_SANITIZER 0
#endif

//! Marks a function that the compiler must always inline.
#define ALPAKA_FN_INLINE inline __attribute__((always_inline))
#define ALPAKA_FN_EXTERN

#if ALPAKA_DEVICE_PASS
#    define ALPAKA_DEVICE_VOLATILE volatile
#else
#    define ALPAKA_DEVICE_VOLATILE
#endif

//! For the library's functions on a kernel's fast path. Without optimisation, forcing them inline only bloats the code.
#if defined(__OPTIMIZE__) || ALPAKA_DEVICE_PASS
#    define ALPAKA_FN_HOT ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE
#else
#    define ALPAKA_FN_HOT ALPAKA_FN_HOST_ACC inline
#endif

//! For the library's host functions that are not worth a copy in each caller.
#define ALPAKA_FN_OUTLINED inline __attribute__((noinline))

//! For set-up code that every program has and that calls only C functions: optimising it would only cost compile time.
#if defined(__clang__)
#    define ALPAKA_FN_RARE ALPAKA_FN_OUTLINED __attribute__((optnone))
#else
#    define ALPAKA_FN_RARE ALPAKA_FN_OUTLINED __attribute__((optimize("O0")))
#endif

//! For a function that reports a failure and does not return. A program has many, so g++ is spared optimising them.
#if defined(__clang__) || ALPAKA_DEVICE_COMPILER
#    define ALPAKA_FN_FAILING [[noreturn, gnu::cold]] ALPAKA_FN_HOST_ACC ALPAKA_FN_OUTLINED
#else
#    define ALPAKA_FN_FAILING [[noreturn, gnu::cold]] ALPAKA_FN_RARE
#endif

//! For a function that the host runs before the constructors of the program's globals.
#if ALPAKA_DEVICE_PASS
#    define ALPAKA_FN_AT_START __attribute__((unused))
#else
#    define ALPAKA_FN_AT_START __attribute__((constructor(101)))
#endif

//! For types that all shared libraries of a program must agree on, even under -fvisibility=hidden.
#define ALPAKA_PROCESS_WIDE __attribute__((visibility("default")))

//! After a declaration, makes it one of the C function with this name.
#if defined(__APPLE__)
#    define ALPAKA_C_NAME(name) __asm__("_" name)
#else
#    define ALPAKA_C_NAME(name) __asm__(name)
#endif

#define ALPAKA_PRAGMA(...) _Pragma(#__VA_ARGS__)

#if defined(__NVCC__)
#    define ALPAKA_NO_HOST_ACC_WARNING ALPAKA_PRAGMA(nv_exec_check_disable)
#    define ALPAKA_LAMBDA [=] __device__
#    define ALPAKA_IS_DEVICE_ONLY_LAMBDA(T) __nv_is_extended_device_lambda_closure_type(T)
#    define ALPAKA_IS_EXTENDED_LAMBDA(T) \
        (ALPAKA_IS_DEVICE_ONLY_LAMBDA(T) || __nv_is_extended_host_device_lambda_closure_type(T))
#else
//! Stands before a template for both host and device, so that nvcc does not warn of its calls of host functions.
#    define ALPAKA_NO_HOST_ACC_WARNING
//! Stands in place of `[=]` to begin a lambda that is a kernel.
//! Under nvcc such a lambda runs only on CUDA, and cannot stand inside a generic lambda, a constructor or a function
//! that returns `auto`. A lambda that names a member captures `this`, which points to host memory. nvcc only warns of
//! that, unless it is given `-Werror ext-lambda-captures-this`.
#    define ALPAKA_LAMBDA [=]
#    define ALPAKA_IS_DEVICE_ONLY_LAMBDA(T) false
#    define ALPAKA_IS_EXTENDED_LAMBDA(T) false
#endif

#if ALPAKA_DEVICE_PASS || ALPAKA_PARSED_BY_CLANG
#    define ALPAKA_UNROLL(...) ALPAKA_PRAGMA(unroll __VA_ARGS__)
#else
// g++ takes no template parameter as a count, and unrolls short loops of known length by itself.
//! Asks for the next loop to be unrolled, fully or by the given count. It does nothing in host code under g++.
#    define ALPAKA_UNROLL(...)
#endif

//! Runs the statement for each `d` below the constant `count`, and is no loop up to 4. g++ unrolls only after it has
//! weighed a kernel's size for inlining and unrolling, and until then keeps the arrays of such a loop in memory.
#define ALPAKA_FOR_EACH_DIMENSION(d, count, ...)       \
    if constexpr((count) > 4)                          \
        for(std::size_t d = 0; d != (count); ++d)      \
            __VA_ARGS__;                               \
    else                                               \
    {                                                  \
        ALPAKA_FOR_DIMENSION(d, 0, count, __VA_ARGS__) \
        ALPAKA_FOR_DIMENSION(d, 1, count, __VA_ARGS__) \
        ALPAKA_FOR_DIMENSION(d, 2, count, __VA_ARGS__) \
        ALPAKA_FOR_DIMENSION(d, 3, count, __VA_ARGS__) \
    }                                                  \
    static_assert(true)
#define ALPAKA_FOR_DIMENSION(d, number, count, ...) \
    if constexpr((count) > (number))                \
    {                                               \
        constexpr std::size_t d = number;           \
        __VA_ARGS__;                                \
    }

//! For a loop of any size, whose arrays a GPU must keep in registers. clang warns of one that is too large to unroll.
#if ALPAKA_DEVICE_PASS
#    define ALPAKA_UNROLL_ON_GPUS ALPAKA_UNROLL()
#else
#    define ALPAKA_UNROLL_ON_GPUS
#endif

//! Asks for the next loop to be vectorised. It promises nothing: the compiler proves or tests what may overlap.
// Not `omp simd`, under which a throw terminates. Not clang's `assume_safety`, under which all lanes share the body's
// local arrays. Not `GCC ivdep`, under which g++ reorders the loads and stores within one iteration.
// Interleaving would leave up to four vectors of each row to its scalar remainder.
#if defined(__clang__)
#    define ALPAKA_INDEPENDENT_LOOP ALPAKA_PRAGMA(clang loop vectorize(enable) interleave_count(1))
#else
#    define ALPAKA_INDEPENDENT_LOOP
#endif

//! ALPAKA_INDEPENDENT_LOOP for the innermost loop of a nest. It also stops clang from unrolling the loop, which would
//! leave no registers for the outer ones.
#if defined(__clang__)
#    define ALPAKA_INDEPENDENT_ROW ALPAKA_INDEPENDENT_LOOP ALPAKA_PRAGMA(clang loop unroll(disable))
#else
#    define ALPAKA_INDEPENDENT_ROW ALPAKA_INDEPENDENT_LOOP
#endif

//! ALPAKA_INDEPENDENT_LOOP for a loop that may be inlined into a user's function, where clang would report that it
//! stayed scalar and no pragma of ours could stop that. So this one leaves the choice to the compiler.
#if defined(__clang__)
#    define ALPAKA_INLINED_LOOP ALPAKA_PRAGMA(clang loop interleave_count(1))
#else
#    define ALPAKA_INLINED_LOOP
#endif

//! Put these around the function in which an ALPAKA_INDEPENDENT_LOOP ends up, so that clang does not warn if the loop
//! stays scalar.
#if defined(__clang__)
#    define ALPAKA_BEGIN_OPTIONAL_VECTORIZATION \
        ALPAKA_PRAGMA(clang diagnostic push) ALPAKA_PRAGMA(clang diagnostic ignored "-Wpass-failed")
#    define ALPAKA_END_OPTIONAL_VECTORIZATION ALPAKA_PRAGMA(clang diagnostic pop)
#else
#    define ALPAKA_BEGIN_OPTIONAL_VECTORIZATION
#    define ALPAKA_END_OPTIONAL_VECTORIZATION
#endif

//! For a function with an ALPAKA_INDEPENDENT_LOOP. At -O2, g++ would otherwise vectorise only loops that leave no
//! remainder, not unswitch or split loops (which `uniformElements` and the other ranges need), and not unroll a short
//! loop over an array of packs, which would then stay in memory. It also aligns loops: a short one is much slower if it
//! straddles two cache lines. The arguments are further options for g++.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__clang__) && !defined(__NVCC__) && __GNUC__ >= 12
#    define ALPAKA_FN_VECTORIZED(...) \
        __attribute__((               \
            optimize("vect-cost-model=dynamic,unswitch-loops,split-loops,peel-loops,align-loops=64" __VA_ARGS__)))
#else
#    define ALPAKA_FN_VECTORIZED(...)
#endif

// A loop vectorises only if the user's code is inlined into it, with all helpers. clang flattens only a function's own
// calls, so the library forces its part inline. g++ flattens all levels, but its early pass may stop at a function that
// is forced inline, and its late pass stops at a specialised clone. So there, what leads to the user's code is neither.
// Each level that is flattened as well gives g++ another go at dissolving the lambdas within.
#if defined(__clang__) || ALPAKA_DEVICE_PASS
#    define ALPAKA_NOT_CLONED
#    define ALPAKA_AROUND_USER __attribute__((always_inline))
#    define ALPAKA_FN_AROUND_USER ALPAKA_FN_HOT
#else
#    define ALPAKA_NOT_CLONED __attribute__((noclone))
//! For a lambda that leads to the user's code, after its parameters.
#    define ALPAKA_AROUND_USER ALPAKA_NOT_CLONED
//! In place of ALPAKA_FN_HOT, for a function that does.
#    define ALPAKA_FN_AROUND_USER ALPAKA_FN_HOST_ACC inline ALPAKA_NOT_CLONED
#endif

//! For a host function with the loop around a kernel.
#define ALPAKA_FN_KERNEL_LOOP [[gnu::noinline, gnu::flatten]] ALPAKA_NOT_CLONED ALPAKA_FN_VECTORIZED()

//! The same for the loop of `forEach`. g++ 16 would thread the jumps of nested `std::min` and `std::max`, and then
//! vectorise them as a tangle of masks. The ranges of other launches need that threading.
#if __GNUC__ > 12
#    define ALPAKA_FN_INDEX_LOOP \
        [[gnu::noinline, gnu::flatten]] ALPAKA_NOT_CLONED ALPAKA_FN_VECTORIZED(",no-thread-jumps")
#else
#    define ALPAKA_FN_INDEX_LOOP ALPAKA_FN_KERNEL_LOOP
#endif

//! Is `assert`, for a condition that may contain commas.
#define ALPAKA_ASSERT(...) assert((__VA_ARGS__))

#if ALPAKA_DEVICE_PASS && defined(ALPAKA_DISABLE_ASSERT_ACC)
#    define ALPAKA_ASSERT_ACC(...) static_cast<void>(0)
#else
//! Is `assert` in a kernel. Define `ALPAKA_DISABLE_ASSERT_ACC` to remove it on GPUs alone.
#    define ALPAKA_ASSERT_ACC(...) ALPAKA_ASSERT(__VA_ARGS__)
#endif

#define ALPAKA_UNREACHABLE(...) __builtin_unreachable()

#pragma once

// A program's linker keeps one function of each name. So code whose instructions or results depend on the compiler's
// flags has those flags in its name, and code that reaches one file's device variables has that file in its name.

#include "alpaka/target/Config.hpp"

#if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#    define ALPAKA_VECTORS for_avx512
#elif defined(__AVX512F__)
#    define ALPAKA_VECTORS for_avx512f
#elif defined(__AVX2__)
#    define ALPAKA_VECTORS for_avx2
#elif defined(__AVX__)
#    define ALPAKA_VECTORS for_avx
#elif defined(__SSE4_2__)
#    define ALPAKA_VECTORS for_sse42
#elif defined(__SSE4_1__)
#    define ALPAKA_VECTORS for_sse41
#elif defined(__ARM_FEATURE_SVE)
#    define ALPAKA_VECTORS for_sve
#else
#    define ALPAKA_VECTORS for_baseline
#endif

#if defined(__FMA__)
#    define ALPAKA_FUSING _fma
#else
#    define ALPAKA_FUSING
#endif

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#    define ALPAKA_LIBERTIES _fast
#else
#    define ALPAKA_LIBERTIES
#endif

#define ALPAKA_JOIN_TOKENS(a, b, c) a##b##c
#define ALPAKA_JOIN_EXPANDED(a, b, c) ALPAKA_JOIN_TOKENS(a, b, c)

//! The inline namespace of such code, as `for_avx2_fma`. It holds no name that programs redeclare, and no type that
//! they pass between files. Nor one that names a GPU's kernel: the flags of the device's pass may differ.
#define ALPAKA_INSTRUCTION_SET ALPAKA_JOIN_EXPANDED(ALPAKA_VECTORS, ALPAKA_FUSING, ALPAKA_LIBERTIES)

namespace alpaka::detail
{
    inline namespace ALPAKA_INSTRUCTION_SET
    {
        //! As a default template argument, it gives such a name to a template outside that namespace.
        struct InstructionSet;
    } // namespace ALPAKA_INSTRUCTION_SET

    //! The same for the accelerator that a kernel receives.
#if ALPAKA_DEVICE_COMPILER
    using KernelInstructionSet = void;
#else
    using KernelInstructionSet = InstructionSet;
#endif

    namespace // NOLINT(cert-dcl59-cpp, google-build-namespaces)
    {
        //! A different type in each source file. A GPU's constant memory and variables belong to one file, so every
        //! template that reaches them takes this as an argument: the linker then cannot pair one file's copy with
        //! another's kernel. Such a template has internal linkage, so its body may name ThisFile too.
        struct ThisFile
        {
        };
    } // namespace

// ALPAKA_GLOBAL_HANDLE declares an empty variable that both kernels and the host can name. A function that takes one
// has `FileOfHandles` in its name.
#if ALPAKA_DEVICE_COMPILER
#    define ALPAKA_GLOBAL_HANDLE [[maybe_unused]] static __device__
    using FileOfHandles = ThisFile;
#else
#    define ALPAKA_GLOBAL_HANDLE [[maybe_unused]] inline
    using FileOfHandles = void;
#endif
} // namespace alpaka::detail

#pragma once

// A program may have files for different processors, and its linker keeps one function of each name. So code whose
// instructions or results depend on the compiler's flags has those flags in its name.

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
} // namespace alpaka::detail

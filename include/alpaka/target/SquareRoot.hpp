#pragma once

// The processor's square root, as under -fno-math-errno but for these calls alone.

#include "alpaka/target/Config.hpp"

#include <cmath>

namespace alpaka::detail
{
#if ALPAKA_DEVICE_PASS || defined(__NVCC__)
    // GPUs have no `errno`, and nvcc passes none of the forms below on to its host compiler.
    template<typename T>
    ALPAKA_FN_HOT auto sqrtWithoutErrno(T x) -> T
    {
        return std::sqrt(x);
    }
#elif defined(__clang__) && __clang_major__ >= 18
    template<typename T>
    ALPAKA_FN_INLINE auto sqrtWithoutErrno(T x) -> T
    {
        return __builtin_elementwise_sqrt(x);
    }
#elif defined(__clang__)
    // LLVM's intrinsics, declared under their symbol names.
    auto sqrtWithoutErrno(float x) noexcept -> float __asm__("llvm.sqrt.f32");
    auto sqrtWithoutErrno(double x) noexcept -> double __asm__("llvm.sqrt.f64");
#else
    // g++ takes a call to be free of side effects if the pointer's type says so.
    ALPAKA_FN_INLINE auto sqrtWithoutErrno(float x) -> float
    {
        typedef float (*Pure)(float) __attribute__((const));
        return reinterpret_cast<Pure>(static_cast<float (*)(float)>(::sqrtf))(x);
    }

    ALPAKA_FN_INLINE auto sqrtWithoutErrno(double x) -> double
    {
        typedef double (*Pure)(double) __attribute__((const));
        return reinterpret_cast<Pure>(static_cast<double (*)(double)>(::sqrt))(x);
    }
#endif
} // namespace alpaka::detail

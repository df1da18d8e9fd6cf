#pragma once

// The intrinsics of any CPU that g++ or clang compiles for.

#include "alpaka/target/intrinsics/Common.hpp"

#include <cmath>
#include <string>

namespace alpaka::detail
{
    // The processor's square root, as under -fno-math-errno but for these calls alone. Setting `errno` would keep a
    // loop scalar.
#if defined(__NVCC__)
    // nvcc passes none of the forms below on to its host compiler.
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

    struct ThisTarget
    {
        static constexpr bool canThrow = true;
        static constexpr bool reachesHost = true;
        static constexpr bool hasComplexLibrary = true;
        static constexpr bool hasVectorRegisters = true;
        static constexpr std::size_t wideMoveAlignment = 1;

        using Text = std::string;

        template<typename TError, bool NamesKernel>
        [[noreturn, gnu::cold]] ALPAKA_FN_OUTLINED static void fail(Text const& text)
        {
            throw TError(text);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto atomicRead(T const* source) -> T
        {
            T value;
            __atomic_load(source, &value, __ATOMIC_RELAXED);
            return value;
        }

        template<typename T>
        ALPAKA_FN_HOT static auto compareAndSwap(T* target, T compare, T value) -> T
        {
            __atomic_compare_exchange(target, &compare, &value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
            return compare;
        }

        template<typename TOp, typename T>
        ALPAKA_FN_HOT static auto atomicLoop(T* target, T value) -> T
        {
            for(T old = atomicRead(target);;)
            {
                T updated = TOp::updated(old, value);
                if(detail::hasSameBits(updated, old))
                    return old;
                // The instruction's flag tells of success sooner than a comparison of what it has seen.
                if(__atomic_compare_exchange(target, &old, &updated, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
                    return old;
            }
        }

#define ALPAKA_ATOMIC(TOp, builtin)                                       \
    template<std::integral T>                                             \
    ALPAKA_FN_HOT static auto atomic(TOp const&, T* target, T value) -> T \
    {                                                                     \
        return builtin(target, value, __ATOMIC_RELAXED);                  \
    }
        ALPAKA_ATOMIC(AtomicAdd, __atomic_fetch_add)
        ALPAKA_ATOMIC(AtomicSub, __atomic_fetch_sub)
        ALPAKA_ATOMIC(AtomicExch, __atomic_exchange_n)
        ALPAKA_ATOMIC(AtomicAnd, __atomic_fetch_and)
        ALPAKA_ATOMIC(AtomicOr, __atomic_fetch_or)
        ALPAKA_ATOMIC(AtomicXor, __atomic_fetch_xor)
#undef ALPAKA_ATOMIC
        static void atomic(...);

        template<typename T>
        ALPAKA_FN_HOT static auto readImmutable(T const* source) -> T
        {
            return *source;
        }

        ALPAKA_FN_HOT static auto threadRegister() -> unsigned
        {
            return 0;
        }

        ALPAKA_FN_HOT static auto countBits(unsigned long long bits) -> int
        {
            return __builtin_popcountll(bits);
        }

        ALPAKA_FN_HOT static auto lowestBit(unsigned long long bits) -> int
        {
            return __builtin_ffsll(static_cast<long long>(bits));
        }

        template<typename T>
        ALPAKA_FN_HOT static auto sqrt(T x) -> T
        {
            if constexpr(std::is_same_v<T, float> || std::is_same_v<T, double>)
                return detail::sqrtWithoutErrno(x);
            else
                return std::sqrt(x);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto rsqrt(T x) -> T
        {
            return 1 / sqrt(x);
        }

        //! `std::lgamma` writes the global `signgam`, on which threads would race.
        template<typename T>
        ALPAKA_FN_HOT static auto lgamma(T x) -> T
        {
#if defined(__linux__)
            int sign = 0;
            if constexpr(std::is_same_v<T, float>)
                return ::lgammaf_r(x, &sign);
            else if constexpr(std::is_same_v<T, double>)
                return ::lgamma_r(x, &sign);
            else
                return ::lgammal_r(x, &sign);
#else
            return std::lgamma(x);
#endif
        }

        template<typename T>
        ALPAKA_FN_HOT static auto expm1(T x) -> T
        {
            return std::expm1(x);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto log1p(T x) -> T
        {
            return std::log1p(x);
        }

        template<typename T>
        ALPAKA_FN_HOT static void sincos(T angle, T& sine, T& cosine)
        {
            sine = std::sin(angle);
            cosine = std::cos(angle);
        }

        //! By comparisons, which vectorise, where `std::fmin` would be a call.
        template<bool Greater, typename T>
        ALPAKA_FN_HOT static auto extreme(T a, T b) -> T
        {
            T const chosen = (Greater ? b < a : a < b) ? a : b;
            return b != b ? a : chosen; // NOLINT(misc-redundant-expression)
        }
    };
} // namespace alpaka::detail

#pragma once

// The vector instructions that C++ has no operator for, on x86-64 and on 64-bit Arm. Callers test for each, and
// otherwise go lane by lane.

#include "alpaka/target/Register.hpp"

#if defined(__SSE2__) && defined(__NVCC__) && !defined(__clang__) && !ALPAKA_DEVICE_PASS
// nvcc cannot parse all of a later g++'s <immintrin.h>, so these are only the parts in use. They ask for its guard.
#    include <smmintrin.h>
#    pragma push_macro("_IMMINTRIN_H_INCLUDED")
#    undef _IMMINTRIN_H_INCLUDED
#    define _IMMINTRIN_H_INCLUDED
// clang-format off
#    include <avxintrin.h>
#    include <avx2intrin.h>
#    include <fmaintrin.h>
#    include <avx512fintrin.h>
#    include <avx512dqintrin.h>
// clang-format on
#    pragma pop_macro("_IMMINTRIN_H_INCLUDED")
#elif defined(__SSE2__) && !ALPAKA_DEVICE_PASS
#    include <immintrin.h>
#elif defined(__ARM_NEON) && defined(__aarch64__) && !ALPAKA_DEVICE_PASS
#    include <arm_neon.h>
#endif

namespace alpaka::detail
{
    struct DefaultCeil;
    struct DefaultFloor;
    struct DefaultFma;
    struct DefaultRound;
    struct DefaultSqrt;
    struct DefaultTrunc;
} // namespace alpaka::detail

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! Whether any bit of a register is set.
    struct AnyBit
    {
    };

    //! Whether the sign bit of any lane is set.
    struct AnySign
    {
    };

    //! The 64-bit products of the lower halves of 64-bit lanes.
    struct MultiplyLowerHalves
    {
    };

    //! The elements of an array at a register of indices.
    struct GatherLanes
    {
    };

    //! Overloaded as `instruction(operation, registers...)` for what the target has. `operation` is one of the tags
    //! above, or a math function's default implementation, such as DefaultSqrt. For all else it returns void.
    template<typename... Ts>
    void instruction(Ts...);

#define ALPAKA_INSTRUCTION_1(TOperation, TLane, count, ...)                              \
    ALPAKA_FN_INLINE auto instruction(TOperation const&, Register<TLane, count> const a) \
    {                                                                                    \
        return __VA_ARGS__;                                                              \
    }
#define ALPAKA_MULTIPLY(count, ...)             \
    ALPAKA_FN_INLINE auto instruction(          \
        MultiplyLowerHalves,                    \
        Register<std::uint64_t, count> const a, \
        Register<std::uint64_t, count> const b) \
    {                                           \
        return __VA_ARGS__;                     \
    }
#define ALPAKA_GATHER(TLane, count, ...)                                                              \
    ALPAKA_FN_INLINE auto instruction(GatherLanes, TLane const* first, Register<int, count> const at) \
    {                                                                                                 \
        return __VA_ARGS__;                                                                           \
    }
#define ALPAKA_FMA(TLane, count, ...)   \
    ALPAKA_FN_INLINE auto instruction(  \
        DefaultFma const&,              \
        Register<TLane, count> const a, \
        Register<TLane, count> const b, \
        Register<TLane, count> const c) \
    {                                   \
        return __VA_ARGS__;             \
    }

#if defined(__SSE2__) && !ALPAKA_DEVICE_PASS
#    define ALPAKA_ROUNDINGS(TLane, count, round, ...)                                                             \
        ALPAKA_INSTRUCTION_1(DefaultFloor, TLane, count, round(__VA_ARGS__, _MM_FROUND_FLOOR | _MM_FROUND_NO_EXC)) \
        ALPAKA_INSTRUCTION_1(DefaultCeil, TLane, count, round(__VA_ARGS__, _MM_FROUND_CEIL | _MM_FROUND_NO_EXC))   \
        ALPAKA_INSTRUCTION_1(DefaultTrunc, TLane, count, round(__VA_ARGS__, _MM_FROUND_TRUNC | _MM_FROUND_NO_EXC))

    ALPAKA_INSTRUCTION_1(AnyBit, std::int8_t, 16, _mm_movemask_epi8(__m128i(a)) != 0)
    ALPAKA_INSTRUCTION_1(AnySign, float, 4, _mm_movemask_ps(a) != 0)
    ALPAKA_INSTRUCTION_1(AnySign, double, 2, _mm_movemask_pd(a) != 0)
    ALPAKA_INSTRUCTION_1(DefaultSqrt, float, 4, _mm_sqrt_ps(a))
    ALPAKA_INSTRUCTION_1(DefaultSqrt, double, 2, _mm_sqrt_pd(a))
    ALPAKA_MULTIPLY(2, _mm_mul_epu32(__m128i(a), __m128i(b)))
#    if defined(__SSE4_1__)
    ALPAKA_ROUNDINGS(float, 4, _mm_round_ps, a)
    ALPAKA_ROUNDINGS(double, 2, _mm_round_pd, a)
#    endif
#    if defined(__AVX2__)
    ALPAKA_INSTRUCTION_1(AnyBit, std::int8_t, 32, _mm256_movemask_epi8(__m256i(a)) != 0)
    ALPAKA_INSTRUCTION_1(AnySign, float, 8, _mm256_movemask_ps(a) != 0)
    ALPAKA_INSTRUCTION_1(AnySign, double, 4, _mm256_movemask_pd(a) != 0)
    ALPAKA_INSTRUCTION_1(DefaultSqrt, float, 8, _mm256_sqrt_ps(a))
    ALPAKA_INSTRUCTION_1(DefaultSqrt, double, 4, _mm256_sqrt_pd(a))
    ALPAKA_MULTIPLY(4, _mm256_mul_epu32(__m256i(a), __m256i(b)))
    ALPAKA_ROUNDINGS(float, 8, _mm256_round_ps, a)
    ALPAKA_ROUNDINGS(double, 4, _mm256_round_pd, a)
#    endif
#    if defined(__FMA__)
    ALPAKA_FMA(float, 4, _mm_fmadd_ps(a, b, c))
    ALPAKA_FMA(double, 2, _mm_fmadd_pd(a, b, c))
    ALPAKA_FMA(float, 8, _mm256_fmadd_ps(a, b, c))
    ALPAKA_FMA(double, 4, _mm256_fmadd_pd(a, b, c))
#    endif
#    if defined(__AVX512DQ__)
    ALPAKA_INSTRUCTION_1(AnySign, float, 16, _mm512_movepi32_mask(__m512i(a)) != 0)
    ALPAKA_INSTRUCTION_1(AnySign, double, 8, _mm512_movepi64_mask(__m512i(a)) != 0)
#    endif
#    if defined(__AVX512BW__)
    // These use the masked intrinsics with all lanes set: g++ 12 warns of an uninitialised variable in the unmasked
    // ones.
    ALPAKA_INSTRUCTION_1(AnyBit, std::int8_t, 64, _mm512_test_epi32_mask(__m512i(a), __m512i(a)) != 0)
    ALPAKA_INSTRUCTION_1(DefaultSqrt, float, 16, _mm512_maskz_sqrt_ps(0xFFFF, a))
    ALPAKA_INSTRUCTION_1(DefaultSqrt, double, 8, _mm512_maskz_sqrt_pd(0xFF, a))
    ALPAKA_MULTIPLY(8, _mm512_maskz_mul_epu32(0xFF, __m512i(a), __m512i(b)))
    ALPAKA_ROUNDINGS(float, 16, _mm512_maskz_roundscale_ps, 0xFFFF, a)
    ALPAKA_ROUNDINGS(double, 8, _mm512_maskz_roundscale_pd, 0xFF, a)
    ALPAKA_FMA(float, 16, _mm512_fmadd_ps(a, b, c))
    ALPAKA_FMA(double, 8, _mm512_fmadd_pd(a, b, c))
#        if defined(__clang__)
    // Gathers only for clang with AVX-512. g++ gives each a false dependency on its target register, and is faster lane
    // by lane. So are many processors that have only AVX2.
    ALPAKA_GATHER(float, 16, _mm512_mask_i32gather_ps(__m512{}, 0xFFFF, __m512i(at), first, 4))
    ALPAKA_GATHER(double, 8, _mm512_mask_i32gather_pd(__m512d{}, 0xFF, __m256i(at), first, 8))
#        endif
#    endif
#    undef ALPAKA_ROUNDINGS

#elif defined(__ARM_NEON) && defined(__aarch64__) && !ALPAKA_DEVICE_PASS
#    define ALPAKA_FOR_REALS(TOperation, name)                                 \
        ALPAKA_INSTRUCTION_1(TOperation, float, 4, name##_f32(float32x4_t(a))) \
        ALPAKA_INSTRUCTION_1(TOperation, double, 2, name##_f64(float64x2_t(a)))

    ALPAKA_INSTRUCTION_1(AnyBit, std::int8_t, 16, vmaxvq_u32(uint32x4_t(a)) != 0)
    ALPAKA_FOR_REALS(DefaultSqrt, vsqrtq)
    ALPAKA_FOR_REALS(DefaultFloor, vrndmq)
    ALPAKA_FOR_REALS(DefaultCeil, vrndpq)
    ALPAKA_FOR_REALS(DefaultTrunc, vrndq)
    ALPAKA_FOR_REALS(DefaultRound, vrndaq)
    ALPAKA_MULTIPLY(2, vmull_u32(vmovn_u64(uint64x2_t(a)), vmovn_u64(uint64x2_t(b))))
    ALPAKA_FMA(float, 4, vfmaq_f32(float32x4_t(c), float32x4_t(a), float32x4_t(b)))
    ALPAKA_FMA(double, 2, vfmaq_f64(float64x2_t(c), float64x2_t(a), float64x2_t(b)))
#    undef ALPAKA_FOR_REALS
#endif

#undef ALPAKA_FMA
#undef ALPAKA_GATHER
#undef ALPAKA_MULTIPLY
#undef ALPAKA_INSTRUCTION_1

    //! The lanes of `a` where those of `mask` are all ones, and of `b` where they are zero.
    template<typename TRegister>
    ALPAKA_FN_HOT auto blended(TRegister mask, TRegister a, TRegister b) -> TRegister
    {
#if defined(__SSE4_2__) && !ALPAKA_DEVICE_PASS
        return mask < 0 ? a : b;
#else
        return (mask & a) | (~mask & b);
#endif
    }

    //! Whether there is an instruction for the registers of packs of `N` values of these types.
    template<typename TOperation, std::size_t N, typename... Ts>
    concept HasInstruction
        = (fitsRegisters<Ts, N> && ...)
        && !std::is_void_v<
              decltype(detail::instruction(TOperation{}, Register<LaneOf<Ts>, lanesPerRegister<Ts, N>>{}...))>;
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

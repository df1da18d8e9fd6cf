#pragma once

// The intrinsics of NVIDIA's GPUs.

#include "alpaka/target/intrinsics/CudaOrHip.hpp"

#if defined(__CUDA_ARCH__)
namespace alpaka::detail
{
    struct ThisTarget : CudaOrHip
    {
        static constexpr std::size_t wideMoveAlignment = 16;

        template<typename TError, bool NamesKernel>
        [[noreturn]] ALPAKA_FN_HOT static void fail(Text& text)
        {
            detail::printWithPlace<NamesKernel>(text);
            __trap();
            __builtin_unreachable();
        }

        //! __ldg takes only built-in types and is never merged, so this reads the widest words that the alignment
        //! allows.
        template<typename T>
        ALPAKA_FN_HOT static auto readImmutable(T const* source) -> T
        {
            constexpr auto align = alignof(T);
            using Narrow = std::conditional_t<align == 1, char, std::conditional_t<align == 2, short, int>>;
            using Word = std::conditional_t<(align > 8), int4, std::conditional_t<align == 8, long long, Narrow>>;

            struct Words
            {
                Word at[sizeof(T) / sizeof(Word)];
            } words;

            ALPAKA_UNROLL()
            for(std::size_t i = 0; i != sizeof(T) / sizeof(Word); ++i)
                words.at[i] = __ldg(reinterpret_cast<Word const*>(source) + i);
            return __builtin_bit_cast(T, words);
        }
    };
} // namespace alpaka::detail
#endif

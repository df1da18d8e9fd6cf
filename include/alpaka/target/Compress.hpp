#pragma once

// AVX-512's instruction that moves chosen lanes to the front. The built-ins spare the algorithms <immintrin.h>.

#include "alpaka/target/Register.hpp"

#include <bit>

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
#if defined(__AVX512F__) && !ALPAKA_DEVICE_COMPILER
    inline constexpr bool canCompress = true;
#else
    inline constexpr bool canCompress = false;
#endif

    //! Writes 16 words of 32 bits to `to`, and returns how many of them count: the numbers from `first` on whose byte
    //! in `flags` is 1, not 0. Only if `canCompress`.
    ALPAKA_FN_INLINE auto compressSixteen(
        [[maybe_unused]] void* to,
        [[maybe_unused]] std::uint32_t first,
        [[maybe_unused]] void const* flags) -> std::size_t
    {
        std::uint16_t mask = 0;
#if defined(__AVX512F__) && !ALPAKA_DEVICE_COMPILER
        Register<char, 16> const signs = -detail::readRegister<char, 16>(flags);
        mask = static_cast<std::uint16_t>(__builtin_ia32_pmovmskb128(signs));
        Register<std::uint32_t, 16> const lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        auto const numbers = Register<int, 16>(lanes + first);
        detail::writeRegister<int, 16>(to, __builtin_ia32_compresssi512_mask(numbers, numbers, mask));
#endif
        return static_cast<std::size_t>(std::popcount(mask));
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

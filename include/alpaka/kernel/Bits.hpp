#pragma once

#include "alpaka/core/Integers.hpp"

namespace alpaka
{
    //! The number of bits that are set.
    template<typename TAcc, std::integral T>
    [[nodiscard]] ALPAKA_FN_HOT auto popcount(TAcc const& /*acc*/, T value) -> std::int32_t
    {
        static_assert(sizeof(T) <= 8, "alpaka::popcount takes an integer of at most 64 bits.");
        auto const bits = static_cast<std::make_unsigned_t<T>>(value);
#if ALPAKA_DEVICE_PASS
        return static_cast<std::int32_t>(sizeof(T) == 8 ? __popcll(bits) : __popc(static_cast<unsigned>(bits)));
#else
        return __builtin_popcountll(bits);
#endif
    }

    //! The position of the lowest bit that is set, counted from 1; 0 if there is none.
    template<typename TAcc, std::integral T>
    [[nodiscard]] ALPAKA_FN_HOT auto ffs(TAcc const& /*acc*/, T value) -> std::int32_t
    {
        static_assert(sizeof(T) <= 8, "alpaka::ffs takes an integer of at most 64 bits.");
        auto const bits = static_cast<long long>(value);
#if ALPAKA_DEVICE_PASS
        return static_cast<std::int32_t>(sizeof(T) == 8 ? __ffsll(bits) : __ffs(static_cast<int>(bits)));
#else
        return __builtin_ffsll(bits);
#endif
    }
} // namespace alpaka

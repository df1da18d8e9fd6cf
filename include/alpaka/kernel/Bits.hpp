#pragma once

#include "alpaka/core/Integers.hpp"

namespace alpaka
{
    //! Returns the number of bits that are set in `value`.
    template<typename TAcc, std::integral T>
    [[nodiscard]] ALPAKA_FN_HOT auto popcount(TAcc const& /*acc*/, T value) -> std::int32_t
    {
        static_assert(sizeof(T) <= 8, "alpaka::popcount takes an integer of at most 64 bits.");
        return detail::ThisTarget::countBits(static_cast<std::make_unsigned_t<T>>(value));
    }

    //! Returns the position of the lowest bit that is set in `value`, counted from 1, or 0 if there is none.
    template<typename TAcc, std::integral T>
    [[nodiscard]] ALPAKA_FN_HOT auto ffs(TAcc const& /*acc*/, T value) -> std::int32_t
    {
        static_assert(sizeof(T) <= 8, "alpaka::ffs takes an integer of at most 64 bits.");
        return detail::ThisTarget::lowestBit(
            static_cast<std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>>(value));
    }
} // namespace alpaka

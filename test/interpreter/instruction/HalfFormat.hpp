#pragma once

#include "instruction/Rounding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ptxrun
{
    //! The encoding of f16 or bf16: a sign, an exponent and a fraction in 16 bits, by the rules of IEEE 754.
    class HalfFormat
    {
    public:
        explicit HalfFormat(Type type)
            : m_fractionBits(type.kind == Type::Kind::brainFloating ? 7 : 10)
            , m_leastExponent(2 - (1 << (14 - m_fractionBits)))
        {
        }

        [[nodiscard]] auto valueOf(Word bits) const -> double
        {
            auto const magnitude = magnitudeOf(bits & (signBit - 1));
            return (bits & signBit) != 0 ? -magnitude : magnitude;
        }

        //! Rounds once, in the direction `mode`.
        [[nodiscard]] auto bitsOf(long double value, int mode) const -> Word
        {
            if(std::isnan(value))
                return signBit - 1;
            Word const sign = std::signbit(value) ? signBit : 0;
            if(std::isinf(value))
                return sign | infinity();
            auto const exponent = std::max(std::ilogb(value), m_leastExponent);
            auto const units = std::abs(roundToWhole(std::ldexp(value, m_fractionBits - exponent), mode));
            // The leading bit of a normal number adds one to the exponent's field, and a carry one more.
            auto const bits
                = (static_cast<Word>(exponent - m_leastExponent) << m_fractionBits) + static_cast<Word>(units);
            bool const mayOverflow = mode == FE_TONEAREST || mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD);
            return sign | std::min(bits, mayOverflow ? infinity() : infinity() - 1);
        }

        [[nodiscard]] auto largest() const -> long double
        {
            return magnitudeOf(infinity() - 1);
        }

    private:
        static constexpr Word signBit = 0x8000;

        [[nodiscard]] auto infinity() const -> Word
        {
            return signBit - (Word{1} << m_fractionBits);
        }

        [[nodiscard]] auto magnitudeOf(Word bits) const -> double
        {
            using Limits = std::numeric_limits<double>;
            if(bits >= infinity())
                return bits == infinity() ? Limits::infinity() : Limits::quiet_NaN();
            auto const aboveLeast = std::max<Word>(bits >> m_fractionBits, 1) - 1;
            auto const units = static_cast<double>(bits - (aboveLeast << m_fractionBits));
            return std::ldexp(units, m_leastExponent + static_cast<int>(aboveLeast) - m_fractionBits);
        }

        int m_fractionBits;
        int m_leastExponent; //!< Of a normal number.
    };
} // namespace ptxrun

#pragma once

// Logic, shifts and bit fields.

#include "instruction/Form.hpp"

#include <algorithm>
#include <bit>

namespace ptxrun::bits
{
    template<typename T>
    inline constexpr unsigned widthOf = 8 * sizeof(T);

    inline auto bitAnd(Word a, Word b) -> Word
    {
        return a & b;
    }

    inline auto bitOr(Word a, Word b) -> Word
    {
        return a | b;
    }

    inline auto bitXor(Word a, Word b) -> Word
    {
        return a ^ b;
    }

    inline auto bitNot(Word a) -> Word
    {
        return ~a;
    }

    //! Each bit of the result is looked up in `table`, at the index that the bits of the three sources form.
    inline auto lookUp(Word a, Word b, Word c, Word table) -> Word
    {
        Word result = 0;
        for(unsigned row = 0; row != 8; ++row)
            if(hasBit(table, row))
                result |= (hasBit(row, 2) ? a : ~a) & (hasBit(row, 1) ? b : ~b) & (hasBit(row, 0) ? c : ~c);
        return result;
    }

    inline auto shiftLeft(Word value, std::uint32_t count) -> Word
    {
        return count >= 64 ? 0 : value << count;
    }

    template<typename T>
    auto shiftRight(T value, std::uint32_t count) -> Word
    {
        if(count >= widthOf<T>)
            return std::cmp_less(value, 0) ? ~Word{0} : 0;
        return toWord(value >> count);
    }

    //! What .clamp and .wrap make of a position or a count.
    template<bool Clamps>
    auto limited(std::uint32_t count) -> std::uint32_t
    {
        return Clamps ? std::min(count, 32U) : count % 32;
    }

    template<bool Left, bool Clamps>
    auto funnelShift(std::uint32_t low, std::uint32_t high, std::uint32_t count) -> Word
    {
        auto const both = Word{high} << 32 | low;
        return Left ? both << limited<Clamps>(count) >> 32 : both >> limited<Clamps>(count);
    }

    template<bool Clamps>
    auto mask(std::uint32_t first, std::uint32_t length) -> Word
    {
        return lowBits(limited<Clamps>(length)) << limited<Clamps>(first);
    }

    //! Each nibble of `selectors` picks one of eight bytes. Its top bit asks for that byte's sign instead.
    inline auto permute(std::uint32_t low, std::uint32_t high, Word selectors) -> Word
    {
        auto const both = Word{high} << 32 | low;
        Word result = 0;
        for(unsigned position = 0; position != 4; ++position, selectors >>= 4)
        {
            auto const byte = both >> 8 * (selectors & 7) & 0xFF;
            result |= (hasBit(selectors, 3) ? (byte >> 7) * 0xFF : byte) << 8 * position;
        }
        return result;
    }

    template<typename T>
    auto extractField(T value, std::uint8_t first, std::uint8_t length) -> Word
    {
        if(length == 0)
            return 0;
        auto const kind = std::is_signed_v<T> ? Type::Kind::signedInteger : Type::Kind::unsignedInteger;
        return Type{kind, std::min<unsigned>(length, 64)}.extend(shiftRight(value, first));
    }

    inline auto insertField(Word field, Word into, std::uint8_t first, std::uint8_t length) -> Word
    {
        auto const replaced = shiftLeft(lowBits(length), first);
        return (into & ~replaced) | (shiftLeft(field, first) & replaced);
    }

    template<typename T>
    auto countOnes(T value) -> int
    {
        return std::popcount(value);
    }

    template<typename T>
    auto countLeadingZeros(T value) -> int
    {
        return std::countl_zero(value);
    }

    //! The position of the highest bit that is not a sign bit, counted from either end, or -1.
    template<typename T, bool FromTop>
    auto findHighest(T value) -> int
    {
        auto const magnitude = std::cmp_less(value, 0) ? ~toWord(value) : toWord(value);
        int const position = 63 - std::countl_zero(magnitude);
        return FromTop && position >= 0 ? static_cast<int>(widthOf<T>) - 1 - position : position;
    }

    template<typename T>
    auto reverse(T value) -> Word
    {
        Word result = 0;
        for(unsigned bit = 0; bit != widthOf<T>; ++bit)
            result = result << 1 | (value >> bit & 1);
        return result;
    }

    //! For the instructions that treat every type alike.
    template<auto Function>
    auto decodeLogic(Statement& statement) -> Form
    {
        statement.takeType({"b32", "b64", "pred", "b16"});
        return formOf<Function>;
    }

    template<auto Function32, auto Function64>
    auto decodeByWidth(Statement& statement) -> Form
    {
        return statement.takeType({"b32", "b64"}).bits == 32 ? formOf<Function32> : formOf<Function64>;
    }

    inline auto decodeShiftRight(Statement& statement) -> Form
    {
        auto const type = statement.takeType({"u32", "s32", "b32", "u64", "s64", "b64", "u16", "s16", "b16"});
        return forInteger(type, []<typename T>(T) { return formOf<shiftRight<T>>; });
    }

    inline auto takeClamp(Statement& statement) -> bool
    {
        statement.takeType({"b32"});
        return statement.choose<bool>({{"clamp", true}, {"wrap", false}});
    }

    inline auto decodeFunnelShift(Statement& statement) -> Form
    {
        if(takeClamp(statement))
            return statement.choose<Form>(
                {{"l", formOf<funnelShift<true, true>>}, {"r", formOf<funnelShift<false, true>>}});
        return statement.choose<Form>(
            {{"l", formOf<funnelShift<true, false>>}, {"r", formOf<funnelShift<false, false>>}});
    }

    inline auto decodeMask(Statement& statement) -> Form
    {
        return takeClamp(statement) ? formOf<mask<true>> : formOf<mask<false>>;
    }

    inline auto decodeExtractField(Statement& statement) -> Form
    {
        auto const type = statement.takeType({"u32", "s32", "u64", "s64"});
        return forInteger(type, []<typename T>(T) { return formOf<extractField<T>>; });
    }

    inline auto decodeFindHighest(Statement& statement) -> Form
    {
        bool const fromTop = statement.take("shiftamt");
        return forInteger(
            statement.takeType({"u32", "s32", "u64", "s64"}),
            [=]<typename T>(T) { return fromTop ? formOf<findHighest<T, true>> : formOf<findHighest<T, false>>; });
    }
} // namespace ptxrun::bits

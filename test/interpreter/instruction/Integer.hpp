#pragma once

// Integer arithmetic. Where the low bits of a result depend only on the low bits of the sources, one function on
// whole words serves every type.

#include "instruction/Form.hpp"

#include <algorithm>
#include <limits>

namespace ptxrun::integer
{
    inline auto add(Word a, Word b) -> Word
    {
        return a + b;
    }

    inline auto subtract(Word a, Word b) -> Word
    {
        return a - b;
    }

    inline auto negate(Word a) -> Word
    {
        return -a;
    }

    template<int Sign>
    auto addSaturating(std::int32_t a, std::int32_t b) -> std::int64_t
    {
        using Limits = std::numeric_limits<std::int32_t>;
        return std::clamp<std::int64_t>(a + Sign * std::int64_t{b}, Limits::min(), Limits::max());
    }

    //! The whole product if `T` has at most 32 bits, and otherwise its low half.
    template<typename T>
    auto multiply(T a, T b) -> Word
    {
        return toWord(a) * toWord(b);
    }

    template<typename T>
    auto multiplyHigh(T a, T b) -> Word
    {
        using Wide = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
        return static_cast<Word>(static_cast<Wide>(a) * static_cast<Wide>(b) >> 8 * sizeof(T));
    }

    template<typename T, auto Multiply>
    auto multiplyAdd(T a, T b, Word addend) -> Word
    {
        return Multiply(a, b) + addend;
    }

    //! PTX leaves the result of a division by zero open, but it must not trap.
    template<typename T>
    auto divide(T a, T b) -> Word
    {
        if(b == 0)
            return ~Word{0};
        return std::cmp_equal(b, -1) ? -toWord(a) : toWord(a / b);
    }

    template<typename T>
    auto remainder(T a, T b) -> Word
    {
        if(b == 0)
            return ~Word{0};
        return std::cmp_equal(b, -1) ? 0 : toWord(a % b);
    }

    template<typename T>
    auto minimum(T a, T b) -> T
    {
        return std::min(a, b);
    }

    template<typename T>
    auto maximum(T a, T b) -> T
    {
        return std::max(a, b);
    }

    template<typename T>
    auto absolute(T a) -> Word
    {
        return std::cmp_less(a, 0) ? -toWord(a) : toWord(a);
    }

    //! The operations of extended precision, each as the sum of two terms and a carry.
    enum class Chain : std::uint8_t
    {
        add,
        subtract,
        multiplyLow,
        multiplyHigh
    };

    template<typename T, Chain Operation, bool ReadsCarry, bool WritesCarry>
    void addInChain(Thread& thread, Instruction const& instruction)
    {
        using Unsigned = std::make_unsigned_t<T>;
        constexpr bool subtracts = Operation == Chain::subtract;
        auto const& operands = instruction.operands;
        auto first = thread.read(operands[1]);
        if constexpr(Operation == Chain::multiplyLow)
            first *= thread.read(operands[2]);
        else if constexpr(Operation == Chain::multiplyHigh)
            first = multiplyHigh(fromWord<T>(first), thread.read<T>(operands[2]));

        __uint128_t const left = fromWord<Unsigned>(first);
        auto const right = __uint128_t{thread.read<Unsigned>(operands.back())} + (ReadsCarry && thread.carry ? 1U : 0U);
        auto const result = subtracts ? left - right : left + right;
        if constexpr(WritesCarry)
            thread.carry = result >> 8 * sizeof(T) != 0;
        thread.write(operands[0], static_cast<Word>(result));
    }

    inline auto takeType(Statement& statement) -> Type
    {
        return statement.takeType({"s32", "u32", "s64", "u64", "s16", "u16"});
    }

    //! At least one of `readsCarry` and `writesCarry` holds.
    template<Chain Operation>
    auto decodeChain(Statement& statement, bool readsCarry, bool writesCarry) -> Form
    {
        auto const select = [=]<typename T>(T) -> Form
        {
            std::size_t const operandCount = Operation == Chain::add || Operation == Chain::subtract ? 3 : 4;
            if(!readsCarry)
                return {addInChain<T, Operation, false, true>, operandCount};
            if(writesCarry)
                return {addInChain<T, Operation, true, true>, operandCount};
            return {addInChain<T, Operation, true, false>, operandCount};
        };
        auto const type = statement.takeType({"s32", "u32", "s64", "u64"});
        if constexpr(Operation == Chain::multiplyHigh)
            if(type.isSigned())
                return type.bits == 32 ? select(std::int32_t{}) : select(std::int64_t{});
        return type.bits == 32 ? select(std::uint32_t{}) : select(std::uint64_t{});
    }

    //! add, addc, sub and subc.
    template<Chain Operation>
    auto decodeSum(Statement& statement) -> Form
    {
        constexpr bool adds = Operation == Chain::add;
        bool const readsCarry = statement.opcode().ends_with('c');
        if(bool const writesCarry = statement.take("cc"); readsCarry || writesCarry)
            return decodeChain<Operation>(statement, readsCarry, writesCarry);
        if(auto const type = takeType(statement); type.isSigned() && type.bits == 32 && statement.take("sat"))
            return formOf<addSaturating<(adds ? 1 : -1)>>;
        return adds ? formOf<add> : formOf<subtract>;
    }

    //! Takes .lo, .hi or .wide, and returns whether it was .hi.
    inline auto takeHalf(Statement& statement) -> bool
    {
        return statement.choose<bool>({{"lo", false}, {"wide", false}, {"hi", true}});
    }

    inline auto decodeMultiply(Statement& statement) -> Form
    {
        bool const high = takeHalf(statement);
        return forInteger(
            takeType(statement),
            [=]<typename T>(T) { return high ? formOf<multiplyHigh<T>> : formOf<multiply<T>>; });
    }

    //! mad and madc.
    inline auto decodeMultiplyAdd(Statement& statement) -> Form
    {
        bool const high = takeHalf(statement);
        bool const readsCarry = statement.opcode() == "madc";
        if(bool const writesCarry = statement.take("cc"); readsCarry || writesCarry)
            return high ? decodeChain<Chain::multiplyHigh>(statement, readsCarry, writesCarry)
                        : decodeChain<Chain::multiplyLow>(statement, readsCarry, writesCarry);
        return forInteger(
            takeType(statement),
            [=]<typename T>(T)
            { return high ? formOf<multiplyAdd<T, multiplyHigh<T>>> : formOf<multiplyAdd<T, multiply<T>>>; });
    }

    //! Adds to the last operand the products of the `Count` parts of the first source with as many bytes of the second.
    template<unsigned Count, unsigned FirstByte>
    void addDotProduct(Thread& thread, Instruction const& instruction)
    {
        auto const& operands = instruction.operands;
        Type const part{instruction.type.kind, 32 / Count};
        Type const byte{instruction.sourceType.kind, 8};
        auto sum = thread.read(operands[3]);
        for(unsigned index = 0; index != Count; ++index)
            sum += part.extend(thread.read(operands[1]) >> index * part.bits)
                * byte.extend(thread.read(operands[2]) >> (FirstByte + index) * byte.bits);
        thread.write(operands[0], sum);
    }

    //! dp2a and dp4a.
    inline auto decodeDotProduct(Statement& statement) -> Form
    {
        statement.instruction.type = statement.takeType();
        statement.instruction.sourceType = statement.takeType();
        if(statement.opcode() == "dp4a")
            return {addDotProduct<4, 0>, 4};
        return {statement.choose<Handler>({{"lo", addDotProduct<2, 0>}, {"hi", addDotProduct<2, 2>}}), 4};
    }

    inline auto decodeDivide(Statement& statement) -> Form
    {
        return forInteger(takeType(statement), []<typename T>(T) { return formOf<divide<T>>; });
    }

    inline auto decodeRemainder(Statement& statement) -> Form
    {
        return forInteger(takeType(statement), []<typename T>(T) { return formOf<remainder<T>>; });
    }

    inline auto decodeMinimum(Statement& statement) -> Form
    {
        return forInteger(takeType(statement), []<typename T>(T) { return formOf<minimum<T>>; });
    }

    inline auto decodeMaximum(Statement& statement) -> Form
    {
        return forInteger(takeType(statement), []<typename T>(T) { return formOf<maximum<T>>; });
    }

    inline auto decodeAbsolute(Statement& statement) -> Form
    {
        return forInteger(takeType(statement), []<typename T>(T) { return formOf<absolute<T>>; });
    }

    inline auto decodeNegate(Statement& statement) -> Form
    {
        takeType(statement);
        return formOf<negate>;
    }
} // namespace ptxrun::integer

#pragma once

// cvt, between all integer and floating-point types.

#include "instruction/Form.hpp"
#include "instruction/HalfFormat.hpp"
#include "instruction/Rounding.hpp"

#include <cmath>
#include <limits>

namespace ptxrun::conversion
{
    //! Holds every source without rounding, so that a conversion rounds only once.
    using Exact = long double;
    static_assert(std::numeric_limits<Exact>::digits >= 64);

    inline auto readFloating(Thread const& thread, Instruction const& instruction) -> double
    {
        auto const& source = instruction.operands[1];
        if(instruction.sourceType.bits == 64)
            return thread.read<double>(source);
        if(instruction.sourceType.bits == 16)
            return HalfFormat(instruction.sourceType).valueOf(thread.read(source));
        return flushedIfAsked(instruction, thread.read<float>(source));
    }

    inline auto readExact(Thread const& thread, Instruction const& instruction) -> Exact
    {
        auto const type = instruction.sourceType;
        if(type.isFloating())
            return readFloating(thread, instruction);
        auto const value = type.extend(thread.read(instruction.operands[1]));
        return type.isSigned() ? static_cast<Exact>(fromWord<std::int64_t>(value)) : static_cast<Exact>(value);
    }

    //! The value of `type` that is nearest to a whole number.
    template<typename T>
    auto clampTo(Type type, T whole) -> Word
    {
        auto const most = lowBits(type.isSigned() ? type.bits - 1 : type.bits);
        auto const least = type.isSigned() ? fromWord<std::int64_t>(~most) : 0;
        if(whole >= static_cast<T>(most))
            return most;
        if(whole <= static_cast<T>(least))
            return toWord(least);
        return whole < 0 ? toWord(static_cast<std::int64_t>(whole)) : static_cast<Word>(whole);
    }

    inline void integerToInteger(Thread& thread, Instruction const& instruction)
    {
        auto const value = instruction.sourceType.extend(thread.read(instruction.operands[1]));
        thread.write(instruction.operands[0], instruction.type.extend(value));
    }

    inline void integerToIntegerSaturating(Thread& thread, Instruction const& instruction)
    {
        thread.write(instruction.operands[0], clampTo(instruction.type, readExact(thread, instruction)));
    }

    //! Always saturates. A NaN gives 0 or, where either type has 64 bits, only the top bit.
    inline void floatingToInteger(Thread& thread, Instruction const& instruction)
    {
        auto const type = instruction.type;
        auto const value = readFloating(thread, instruction);
        Word result = 0;
        if(!std::isnan(value))
            result = clampTo(type, roundToWhole(value, instruction.rounding));
        else if(type.bits == 64 || instruction.sourceType.bits == 64)
            result = type.extend(Word{1} << (type.bits - 1));
        thread.write(instruction.operands[0], result);
    }

    template<typename T>
    void writeFloating(Thread& thread, Instruction const& instruction, T value)
    {
        // .ftz concerns single precision only.
        if constexpr(std::is_same_v<T, float>)
            value = flushedIfAsked(instruction, value);
        thread.write(instruction.operands[0], saturatedIfAsked(instruction, value));
    }

    template<typename T>
    void toFloating(Thread& thread, Instruction const& instruction)
    {
        RoundingScope const scope(instruction.rounding);
        auto const exact = RoundingScope::pinned(readExact(thread, instruction));
        writeFloating(thread, instruction, RoundingScope::pinned(static_cast<T>(exact)));
    }

    template<typename T>
    void floatingToWhole(Thread& thread, Instruction const& instruction)
    {
        auto const whole = roundToWhole(readFloating(thread, instruction), instruction.rounding);
        writeFloating(thread, instruction, static_cast<T>(whole));
    }

    inline auto halfOf(Instruction const& instruction, Exact value) -> Word
    {
        HalfFormat const format(instruction.type);
        value = saturatedIfAsked(instruction, value);
        if(instruction.dropsNegative && std::signbit(value) && !std::isnan(value))
            value = 0;
        if(instruction.staysFinite)
            value = std::clamp(value, -format.largest(), format.largest());
        return format.bitsOf(value, instruction.rounding);
    }

    inline void toHalf(Thread& thread, Instruction const& instruction)
    {
        thread.write(instruction.operands[0], halfOf(instruction, readExact(thread, instruction)));
    }

    inline void floatingToWholeHalf(Thread& thread, Instruction const& instruction)
    {
        auto const whole = roundToWhole(readExact(thread, instruction), instruction.rounding);
        thread.write(instruction.operands[0], halfOf(instruction, whole));
    }

    //! The first source becomes the upper half.
    inline void toPairOfHalves(Thread& thread, Instruction const& instruction)
    {
        auto const half
            = [&](std::size_t source) { return halfOf(instruction, thread.read<float>(instruction.operands[source])); };
        thread.write(instruction.operands[0], half(1) << 16 | half(2));
    }

    //! Only conversions know the types of half precision.
    inline auto convertibleNamed(std::string_view name) -> std::optional<Type>
    {
        if(name == "f16" || name == "bf16")
            return Type{name == "f16" ? Type::Kind::floating : Type::Kind::brainFloating, 16};
        return typeNamed(name);
    }

    inline void takeRoundingToHalf(Statement& statement)
    {
        takeRounding(statement);
        statement.instruction.staysFinite = statement.take("satfinite");
        statement.instruction.dropsNegative = statement.take("relu");
    }

    inline auto takeRoundingToWhole(Statement& statement) -> bool
    {
        auto const mode = statement.takeChoice<int>(
            {{"rni", FE_TONEAREST}, {"rzi", FE_TOWARDZERO}, {"rmi", FE_DOWNWARD}, {"rpi", FE_UPWARD}});
        statement.instruction.rounding = mode.value_or(FE_TONEAREST);
        return mode.has_value();
    }

    inline auto decode(Statement& statement) -> Form
    {
        auto& instruction = statement.instruction;
        if(auto const kind
           = statement.takeChoice<Type::Kind>({{"f16x2", Type::Kind::floating}, {"bf16x2", Type::Kind::brainFloating}}))
        {
            statement.require(statement.take("f32"));
            instruction.type = {*kind, 16};
            takeRoundingToHalf(statement);
            return {toPairOfHalves, 3};
        }
        auto const to = instruction.type = statement.takeType(convertibleNamed);
        auto const from = instruction.sourceType = statement.takeType(convertibleNamed);
        statement.require(to.bits <= 64 && from.bits <= 64);
        instruction.saturates = statement.take("sat");
        if(!to.isFloating() && !from.isFloating())
            return {instruction.saturates ? integerToIntegerSaturating : integerToInteger, 2};

        takeFlush(statement);
        bool const toWhole = from.isFloating() && takeRoundingToWhole(statement);
        if(!to.isFloating())
        {
            statement.require(toWhole);
            return {floatingToInteger, 2};
        }
        if(to.bits == 16)
        {
            if(toWhole)
                return {floatingToWholeHalf, 2};
            takeRoundingToHalf(statement);
            return {toHalf, 2};
        }
        if(toWhole)
            return {to.bits == 32 ? floatingToWhole<float> : floatingToWhole<double>, 2};
        takeRounding(statement);
        return {to.bits == 32 ? toFloating<float> : toFloating<double>, 2};
    }
} // namespace ptxrun::conversion

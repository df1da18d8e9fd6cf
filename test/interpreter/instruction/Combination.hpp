#pragma once

#include "instruction/Statement.hpp"

namespace ptxrun
{
    //! Merges two integers that are extended to words. Compare-and-swap, which has a third, is the caller's business.
    inline auto combine(Instruction const& instruction, Word old, Word operand) -> Word
    {
        bool const isLess = instruction.type.isSigned() ? fromWord<std::int64_t>(old) < fromWord<std::int64_t>(operand)
                                                        : old < operand;
        switch(instruction.combination)
        {
        case Combination::add:
            return old + operand;
        case Combination::minimum:
            return isLess ? old : operand;
        case Combination::maximum:
            return isLess ? operand : old;
        case Combination::increment:
            return old >= operand ? 0 : old + 1;
        case Combination::decrement:
            return old == 0 || old > operand ? operand : old - 1;
        case Combination::bitAnd:
            return old & operand;
        case Combination::bitOr:
            return old | operand;
        case Combination::bitXor:
            return old ^ operand;
        default:
            return operand;
        }
    }

    //! .and, .or or .xor.
    inline auto takeLogicalCombination(Statement& statement) -> Combination
    {
        using enum Combination;
        return statement.takeChoice<Combination>({{"and", bitAnd}, {"or", bitOr}, {"xor", bitXor}}).value_or(none);
    }

    //! The logical combinations, .add, .min or .max.
    inline auto takeReduction(Statement& statement) -> Combination
    {
        using enum Combination;
        auto const arithmetic = statement.takeChoice<Combination>({{"add", add}, {"min", minimum}, {"max", maximum}});
        return arithmetic ? *arithmetic : takeLogicalCombination(statement);
    }
} // namespace ptxrun

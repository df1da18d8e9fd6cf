#pragma once

// setp, set and selp.

#include "instruction/Combination.hpp"
#include "instruction/Form.hpp"
#include "instruction/Rounding.hpp"

namespace ptxrun::comparison
{
    // Two values are in exactly one of these orderings, and a relation is a set of them.
    inline constexpr std::uint8_t less = 1;
    inline constexpr std::uint8_t equal = 2;
    inline constexpr std::uint8_t greater = 4;
    inline constexpr std::uint8_t unordered = 8;

    template<typename T>
    auto holds(Thread const& thread, Instruction const& instruction, Operand const* sources) -> bool
    {
        auto a = thread.read<T>(sources[0]);
        auto b = thread.read<T>(sources[1]);
        if constexpr(std::is_same_v<T, float>)
        {
            a = flushedIfAsked(instruction, a);
            b = flushedIfAsked(instruction, b);
        }
        int const ordering = (a < b) * less + (a == b) * equal + (a > b) * greater;
        return (instruction.orderings & (ordering == 0 ? unordered : ordering)) != 0;
    }

    //! Merges an outcome with the predicate that is the last operand.
    inline auto merged(Thread const& thread, Instruction const& instruction, bool outcome) -> bool
    {
        return fromWord<bool>(combine(instruction, toWord(outcome), thread.read(instruction.operands.back())));
    }

    template<typename T>
    void setPredicate(Thread& thread, Instruction const& instruction)
    {
        thread.write(instruction.operands[0], holds<T>(thread, instruction, &instruction.operands[1]));
    }

    template<typename T>
    void setPredicatePair(Thread& thread, Instruction const& instruction)
    {
        bool const outcome = holds<T>(thread, instruction, &instruction.operands[2]);
        bool const opposite = merged(thread, instruction, !outcome);
        thread.write(instruction.operands[0], merged(thread, instruction, outcome));
        thread.write(instruction.operands[1], opposite);
    }

    template<typename T>
    void setValue(Thread& thread, Instruction const& instruction)
    {
        bool const outcome = merged(thread, instruction, holds<T>(thread, instruction, &instruction.operands[1]));
        auto const truth = instruction.type.isFloating() ? toWord(1.0F) : ~Word{0};
        thread.write(instruction.operands[0], outcome ? truth : 0);
    }

    inline auto select(Word ifTrue, Word ifFalse, bool condition) -> Word
    {
        return condition ? ifTrue : ifFalse;
    }

    //! Takes the sources' type, the relation, .ftz and the way of merging with a predicate.
    inline void takeComparison(Statement& statement)
    {
        auto& instruction = statement.instruction;
        auto const type = instruction.sourceType = statement.takeType();
        statement.require(type.bits >= 16 && type.bits <= 64);
        instruction.orderings = statement.choose<std::uint8_t>(
            {{"eq", equal},
             {"ne", less | greater},
             {"lt", less},
             {"le", less | equal},
             {"gt", greater},
             {"ge", greater | equal},
             {"lo", less},
             {"ls", less | equal},
             {"hi", greater},
             {"hs", greater | equal},
             {"equ", unordered | equal},
             {"neu", unordered | less | greater},
             {"ltu", unordered | less},
             {"leu", unordered | less | equal},
             {"gtu", unordered | greater},
             {"geu", unordered | greater | equal},
             {"num", less | equal | greater},
             {"nan", unordered}});
        if(type.isFloating() && type.bits == 32)
            takeFlush(statement);
        instruction.combination = takeLogicalCombination(statement);
    }

    //! Gives a comparison that merges with no predicate one that changes nothing.
    inline void completeMerge(Instruction& instruction)
    {
        if(instruction.combination != Combination::none)
            return;
        instruction.combination = Combination::bitAnd;
        instruction.operands.push_back(trueOperand);
    }

    template<typename TSelect>
    auto forSource(Instruction const& instruction, TSelect selectForm) -> Form
    {
        auto const type = instruction.sourceType;
        return type.isFloating() ? forFloating(type, selectForm) : forInteger(type, selectForm);
    }

    inline auto decodeSetPredicate(Statement& statement) -> Form
    {
        auto& instruction = statement.instruction;
        takeComparison(statement);
        if(statement.argumentSize(0) == 1 && instruction.combination == Combination::none)
            return forSource(instruction, []<typename T>(T) { return Form{setPredicate<T>, 3}; });
        statement.completeDestinationPair();
        completeMerge(instruction);
        return forSource(instruction, []<typename T>(T) { return Form{setPredicatePair<T>, 5}; });
    }

    inline auto decodeSetValue(Statement& statement) -> Form
    {
        auto& instruction = statement.instruction;
        instruction.type = statement.takeType();
        statement.require(instruction.type.bits == 32);
        takeComparison(statement);
        completeMerge(instruction);
        return forSource(instruction, []<typename T>(T) { return Form{setValue<T>, 4}; });
    }

    inline auto decodeSelect(Statement& statement) -> Form
    {
        statement.instruction.type = statement.takeType();
        return formOf<select>;
    }
} // namespace ptxrun::comparison

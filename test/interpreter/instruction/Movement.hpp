#pragma once

// Moves between registers, and conversions of addresses.

#include "instruction/Form.hpp"

#include <chrono>

namespace ptxrun::movement
{
    inline auto copy(Word value) -> Word
    {
        return value;
    }

    inline void copyPair(Thread& thread, Instruction const& instruction)
    {
        auto const& operands = instruction.operands;
        auto const high = thread.read(operands[3]);
        thread.write(operands[0], thread.read(operands[2]));
        thread.write(operands[1], high);
    }

    inline void pack(Thread& thread, Instruction const& instruction)
    {
        auto const parts = instruction.operands.size() - 1;
        auto const partBits = instruction.type.bits / parts;
        Word whole = 0;
        for(std::size_t part = 0; part != parts; ++part)
            whole |= (thread.read(instruction.operands[1 + part]) & lowBits(partBits)) << part * partBits;
        thread.write(instruction.operands[0], whole);
    }

    inline void unpack(Thread& thread, Instruction const& instruction)
    {
        auto const parts = instruction.operands.size() - 1;
        auto const partBits = instruction.type.bits / parts;
        auto const whole = thread.read(instruction.operands.back());
        for(std::size_t part = 0; part != parts; ++part)
            thread.write(instruction.operands[part], whole >> part * partBits);
    }

    //! Every clock counts nanoseconds.
    inline void readClock(Thread& thread, Instruction const& instruction)
    {
        std::chrono::nanoseconds const now = std::chrono::steady_clock::now().time_since_epoch();
        thread.write(instruction.operands[0], now.count());
    }

    //! Only shared addresses differ from their generic form: they must fit into 32 bits.
    inline auto sharedToGeneric(std::uint32_t address) -> Word
    {
        return baseOf(Space::shared) | address;
    }

    inline auto genericToShared(Word address) -> Word
    {
        return address - baseOf(Space::shared);
    }

    inline void isInSpace(Thread& thread, Instruction const& instruction)
    {
        thread.write(instruction.operands[0], spaceOf(thread.read(instruction.operands[1])) == instruction.space);
    }

    //! Takes the state space, if there is one. Only those who read may also take .const.
    inline auto takeSpace(Statement& statement) -> Space
    {
        auto const space = statement.takeChoice<Space>(
            {{"global", Space::global},
             {"shared", Space::shared},
             {"param", Space::parameter},
             {"local", Space::local},
             {"shared::cta", Space::shared}});
        return statement.instruction.space = space.value_or(Space::generic);
    }

    inline auto takeReadableSpace(Statement& statement) -> Space
    {
        return statement.take("const") ? statement.instruction.space = Space::global : takeSpace(statement);
    }

    inline auto decodeMove(Statement& statement) -> Form
    {
        auto const type = statement.instruction.type = statement.takeType();
        if(std::exchange(statement.readsClock, false))
            return {readClock, 1};
        auto const targets = statement.argumentSize(0);
        auto const sources = statement.argumentSize(1);
        if(type.bits == 128)
        {
            statement.require(targets == 2);
            return {copyPair, 4};
        }
        if(sources > 1)
            return {pack, 1 + sources};
        return targets > 1 ? Form{unpack, targets + 1} : formOf<copy>;
    }

    inline auto decodeConvertAddress(Statement& statement) -> Form
    {
        statement.takeType({"u64"});
        bool const fromGeneric = statement.take("to");
        auto const space = takeReadableSpace(statement);
        statement.require(space != Space::generic);
        if(space != Space::shared)
            return formOf<copy>;
        return fromGeneric ? formOf<genericToShared> : formOf<sharedToGeneric>;
    }

    inline auto decodeIsInSpace(Statement& statement) -> Form
    {
        takeSpace(statement);
        return {isInSpace, 2};
    }
} // namespace ptxrun::movement

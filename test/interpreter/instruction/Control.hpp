#pragma once

// Branches, calls, and the instructions that compute nothing.

#include "instruction/Form.hpp"
#include "instruction/SystemCalls.hpp"

#include <algorithm>
#include <span>

namespace ptxrun::control
{
    //! A label's operand is its distance from the instruction.
    inline void branch(Thread& thread, Instruction const& instruction)
    {
        thread.next = &instruction + fromWord<std::ptrdiff_t>(instruction.operands[0].constant);
    }

    inline void branchByIndex(Thread& thread, Instruction const& instruction)
    {
        auto const targets = std::span(instruction.operands).subspan(1);
        auto const index = thread.read<std::uint32_t>(instruction.operands[0]);
        if(index >= targets.size())
            fault(cudaErrorInvalidPc, "branches to entry %u of a table of %zu", index, targets.size());
        thread.next = &instruction + fromWord<std::ptrdiff_t>(targets[index].constant);
    }

    inline void call(Thread& thread, Instruction const& instruction)
    {
        auto const address = thread.read(instruction.operands[0]);
        auto const& functions = thread.module().functionsByAddress;
        auto const found = functions.find(address);
        if(found == functions.end())
            fault(cudaErrorInvalidPc, "calls %#lx, which is no device function of this translation unit", address);
        auto const& callee = *found->second;
        if(instruction.operands.size() != 1 + callee.parameters.size() + callee.results.size())
            fault(cudaErrorIllegalInstruction, "calls a function through a pointer of another type");
        if(callee.body.empty())
            SystemCall(thread, instruction).run(callee.name);
        else
            thread.call(callee);
    }

    inline void leave(Thread& thread, Instruction const& /*instruction*/)
    {
        thread.leave();
    }

    inline void finish(Thread& thread, Instruction const& /*instruction*/)
    {
        thread.state = Thread::State::finished;
    }

    inline void trap(Thread& /*thread*/, Instruction const& /*instruction*/)
    {
        fault(cudaErrorLaunchFailure, "trap");
    }

    inline void endTurn(Thread& thread, Instruction const& /*instruction*/)
    {
        thread.state = Thread::State::ready;
    }

    inline void doNothing(Thread& /*thread*/, Instruction const& /*instruction*/)
    {
    }

    //! .uni promises that the warp does not diverge, which makes no difference here.
    template<Handler Execute, std::size_t OperandCount>
    auto decodeJump(Statement& statement) -> Form
    {
        statement.take("uni");
        return {Execute, OperandCount};
    }

    inline auto decodeBranchByIndex(Statement& statement) -> Form
    {
        statement.take("uni");
        statement.require(statement.take("idx"));
        return {branchByIndex, 1 + statement.argumentSize(1)};
    }

    //! The parser has put the callee first, then the arguments and the results, which must be .param variables.
    inline auto decodeCall(Statement& statement) -> Form
    {
        statement.take("uni");
        auto const& operands = statement.instruction.operands;
        auto const isInFrame = [](Operand const& operand) { return operand.index == Reserved::frame; };
        statement.require(std::all_of(operands.begin() + 1, operands.end(), isInFrame));
        return {call, operands.size()};
    }

    inline auto decodeSleep(Statement& statement) -> Form
    {
        statement.takeType({"u32"});
        return {endTurn, 1};
    }

    //! A kernel starts only after its predecessor in the stream has finished, so it has nothing to wait for.
    inline auto decodeGridDependency(Statement& statement) -> Form
    {
        statement.require(statement.takeAny({"wait", "launch_dependents"}));
        return {doNothing, 0};
    }

    inline auto decodePrefetch(Statement& statement) -> Form
    {
        statement.takeAny({"global", "local"});
        statement.takeAny({"L1", "L2", "L2::evict_last", "L2::evict_normal"});
        return {doNothing, 1};
    }
} // namespace ptxrun::control

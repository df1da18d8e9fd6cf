#pragma once

// Loads, stores, atomics and fences. A block's threads share one host thread, so they see each other's stores at
// once, which satisfies every memory order and scope.

#include "instruction/Combination.hpp"
#include "instruction/Form.hpp"
#include "instruction/Movement.hpp"
#include "instruction/Rounding.hpp"

#include <atomic>
#include <cstring>

namespace ptxrun::access
{
    template<typename T>
    void load(Thread& thread, Instruction const& instruction)
    {
        auto const& operands = instruction.operands;
        auto const count = operands.size() - 1;
        auto const* const source = thread.reach(instruction, {thread.read(operands.back()), count * sizeof(T)});
        for(std::size_t element = 0; element != count; ++element)
        {
            T value;
            std::memcpy(&value, source + element * sizeof(T), sizeof(T));
            thread.write(operands[element], value);
        }
        if(instruction.polls)
        {
            std::atomic_thread_fence(std::memory_order_acquire);
            thread.state = Thread::State::ready;
        }
    }

    template<typename T>
    void store(Thread& thread, Instruction const& instruction)
    {
        auto const& operands = instruction.operands;
        auto const count = operands.size() - 1;
        auto* const target = thread.reach(instruction, {thread.read(operands[0]), count * sizeof(T), true});
        for(std::size_t element = 0; element != count; ++element)
        {
            auto const value = thread.read<T>(operands[1 + element]);
            std::memcpy(target + element * sizeof(T), &value, sizeof(T));
        }
    }

    //! The operands are the result, the address, the operand and, for compare-and-swap, the new value.
    inline auto updated(Thread const& thread, Instruction const& instruction, Word old, bool inGlobalMemory) -> Word
    {
        auto const type = instruction.type;
        auto const operand = type.extend(thread.read(instruction.operands[2]));
        if(instruction.combination == Combination::compareAndSwap)
            return old == operand ? thread.read(instruction.operands[3]) : old;
        if(!type.isFloating())
            return combine(instruction, type.extend(old), operand);
        if(type.bits == 64)
            return toWord(fromWord<double>(old) + fromWord<double>(operand));
        if(inGlobalMemory)
            return toWord(flushed(flushed(fromWord<float>(old)) + flushed(fromWord<float>(operand))));
        return toWord(fromWord<float>(old) + fromWord<float>(operand));
    }

    //! Atomic for the host too, because other streams run at the same time. Ends the thread's turn, so that threads
    //! interleave where their order shows.
    template<typename T>
    void updateAtomically(Thread& thread, Instruction const& instruction)
    {
        auto const address = thread.read(instruction.operands[1]);
        auto const space = instruction.space == Space::shared ? Space::shared : spaceOf(address);
        if(space != Space::global && space != Space::shared)
            fault(cudaErrorInvalidAddressSpace, "an atomic operation outside global and shared memory");
        std::atomic_ref<T> const target(*reinterpret_cast<T*>(thread.reach(instruction, {address, sizeof(T), true})));
        auto old = target.load();
        while(
            !target.compare_exchange_weak(old, fromWord<T>(updated(thread, instruction, old, space == Space::global))))
            ;
        thread.write(instruction.operands[0], old);
        thread.state = Thread::State::ready;
    }

    inline void fence(Thread& thread, Instruction const& /*instruction*/)
    {
        std::atomic_thread_fence(std::memory_order_seq_cst);
        thread.state = Thread::State::ready;
    }

    inline void takeScope(Statement& statement)
    {
        statement.takeAny({"cta", "gpu", "sys"});
    }

    //! Caches are not modelled, and these change no result.
    inline void takeCacheHints(Statement& statement)
    {
        statement.takeAny({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
        statement.takeAny(
            {"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last", "L1::no_allocate"});
        statement.takeAny({"L2::64B", "L2::128B", "L2::256B"});
    }

    //! Takes the type and the vector size, and returns the number of registers. 128 bits count as two of 64.
    inline auto takeElements(Statement& statement) -> std::size_t
    {
        auto& type = statement.instruction.type = statement.takeType();
        statement.require(type.bits >= 8);
        if(type.bits != 128)
            return statement.takeChoice<std::size_t>({{"v2", 2}, {"v4", 4}}).value_or(1);
        type.bits = 64;
        return 2;
    }

    //! As `forInteger`, with bytes. Floating-point values are moved as their bits.
    template<typename TSelect>
    auto forElement(Type type, TSelect select) -> Form
    {
        if(type.bits == 8)
            return type.isSigned() ? select(std::int8_t{}) : select(std::uint8_t{});
        return forInteger(type, select);
    }

    inline auto decodeLoad(Statement& statement) -> Form
    {
        auto const count = takeElements(statement);
        movement::takeReadableSpace(statement);
        statement.instruction.polls = statement.takeAny({"volatile", "relaxed", "acquire"});
        statement.takeAny({"nc", "weak"});
        takeScope(statement);
        takeCacheHints(statement);
        return forElement(statement.instruction.type, [=]<typename T>(T) { return Form{load<T>, count + 1}; });
    }

    inline auto decodeStore(Statement& statement) -> Form
    {
        auto const count = takeElements(statement);
        movement::takeSpace(statement);
        statement.takeAny({"volatile", "relaxed", "release", "weak"});
        takeScope(statement);
        takeCacheHints(statement);
        return forElement(statement.instruction.type, [=]<typename T>(T) { return Form{store<T>, 1 + count}; });
    }

    //! atom, and red, which is atom without a result.
    inline auto decodeAtomic(Statement& statement) -> Form
    {
        using enum Combination;
        if(statement.opcode() == "red")
            statement.insertOperand(0, sinkOperand);
        movement::takeSpace(statement);
        statement.takeAny({"relaxed", "acquire", "release", "acq_rel"});
        takeScope(statement);

        auto const type = statement.takeType({"b32", "u32", "s32", "f32", "b64", "u64", "s64", "f64", "b16"});
        auto& combination = statement.instruction.combination = takeReduction(statement);
        if(combination == none)
            combination = statement.choose<Combination>(
                {{"inc", increment}, {"dec", decrement}, {"exch", exchange}, {"cas", compareAndSwap}});
        statement.require(!type.isFloating() || combination == add);

        std::size_t const operandCount = combination == compareAndSwap ? 4 : 3;
        if(type.bits == 16)
            return {updateAtomically<std::uint16_t>, operandCount};
        return {type.bits == 32 ? updateAtomically<std::uint32_t> : updateAtomically<std::uint64_t>, operandCount};
    }

    //! fence and membar.
    inline auto decodeFence(Statement& statement) -> Form
    {
        statement.takeAny({"sc", "acq_rel", "acquire", "release"});
        statement.takeAny({"cta", "gl", "gpu", "sys"});
        return {fence, 0};
    }
} // namespace ptxrun::access

#pragma once

// Releases the threads that wait for each other, in a warp operation or at a barrier.

#include "machine/Thread.hpp"

#include <bit>
#include <span>

namespace ptxrun
{
    //! Every warp operation is decoded to these operands, then any of its own, and last the mask of its lanes.
    struct WarpOperand
    {
        enum : std::size_t
        {
            result,
            predicateResult,
            value,
            count
        };
    };

    //! Every barrier is decoded to these operands.
    struct BarrierOperand
    {
        enum : std::size_t
        {
            result,
            id,
            vote,
            count
        };
    };

    template<typename TVisit>
    void forEachLane(std::uint32_t lanes, TVisit visit)
    {
        for(; lanes != 0; lanes &= lanes - 1)
            visit(static_cast<unsigned>(std::countr_zero(lanes)));
    }

    inline auto lanesIn(std::span<Thread const> warp, Thread::State state) -> std::uint32_t
    {
        std::uint32_t lanes = 0;
        for(std::size_t lane = 0; lane != warp.size(); ++lane)
            lanes |= static_cast<std::uint32_t>(warp[lane].state == state) << lane;
        return lanes;
    }

    inline auto maskOf(Thread const& waiting) -> std::uint32_t
    {
        return waiting.read<std::uint32_t>(waiting.current().operands.back());
    }

    //! Lanes meet if opcode, modifiers and mask agree, even at different places in the code.
    inline auto waitTogether(Thread const& one, Thread const& other) -> bool
    {
        return (one.next == other.next || one.current().text == other.current().text) && maskOf(one) == maskOf(other);
    }

    inline void completeWarpOperation(std::span<Thread> warp, std::uint32_t lanes)
    {
        WarpValues brought{.lanes = lanes};
        brought.values.fill(junkWord);
        forEachLane(
            lanes,
            [&](unsigned lane)
            {
                auto const& instruction = warp[lane].current();
                auto const value = instruction.type.extend(warp[lane].read(instruction.operands[WarpOperand::value]));
                brought.values[lane] = value;
                brought.votes |= static_cast<std::uint32_t>(value & 1) << lane;
            });
        forEachLane(
            lanes,
            [&](unsigned lane)
            {
                warp[lane].current().complete(warp[lane], warp[lane].current(), brought);
                warp[lane].state = Thread::State::ready;
            });
    }

    //! Completes each operation that all its unfinished lanes have reached. Returns whether there was one.
    inline auto releaseWarpOperations(std::span<Thread> warp) -> bool
    {
        auto waiting = lanesIn(warp, Thread::State::atWarpOperation);
        if(waiting == 0)
            return false;
        auto const alive = static_cast<std::uint32_t>(lowBits(warp.size())) & ~lanesIn(warp, Thread::State::finished);
        bool released = false;
        while(waiting != 0)
        {
            auto const& first = warp[static_cast<std::size_t>(std::countr_zero(waiting))];
            auto const needed = maskOf(first) & alive;
            std::uint32_t arrived = 0;
            forEachLane(
                needed & waiting,
                [&](unsigned lane) { arrived |= static_cast<std::uint32_t>(waitTogether(first, warp[lane])) << lane; });
            if(arrived == needed)
            {
                completeWarpOperation(warp, arrived);
                released = true;
            }
            waiting &= ~arrived;
        }
        return released;
    }

    //! Hardware promises no convergence. Here the active lanes are those that have stopped at the same instruction,
    //! and the earliest instruction goes first, so that its lanes can catch up with the others.
    inline auto releaseActiveMask(std::span<Thread> warp) -> bool
    {
        auto const waiting = lanesIn(warp, Thread::State::atActiveMask);
        Instruction const* earliest = nullptr;
        std::uint32_t active = 0;
        forEachLane(
            waiting,
            [&](unsigned lane)
            {
                if(earliest == nullptr || std::less{}(warp[lane].next, earliest))
                {
                    earliest = warp[lane].next;
                    active = 0;
                }
                active |= static_cast<std::uint32_t>(warp[lane].next == earliest) << lane;
            });
        forEachLane(
            active,
            [&](unsigned lane)
            {
                warp[lane].write(warp[lane].current().operands[0], active);
                warp[lane].state = Thread::State::ready;
            });
        return active != 0;
    }

    inline auto barrierOf(Thread const& waiting) -> std::uint32_t
    {
        return waiting.read<std::uint32_t>(waiting.current().operands[BarrierOperand::id]);
    }

    //! Every thread of the block must have finished or be at a barrier, and at least one the latter.
    inline void releaseBarrier(std::span<Thread> block)
    {
        auto const& first = *std::ranges::find(block, Thread::State::atBarrier, &Thread::state);
        auto const combination = first.current().combination;
        Word arrived = 0;
        Word votes = 0;
        for(auto const& thread : block)
        {
            if(thread.state != Thread::State::atBarrier)
                continue;
            if(barrierOf(thread) != barrierOf(first))
                fault(cudaErrorLaunchTimeout, "deadlock at barriers %u and %u", barrierOf(first), barrierOf(thread));
            if(thread.current().combination != combination)
                fault(cudaErrorIllegalInstruction, "threads ask for different reductions at one barrier");
            ++arrived;
            votes += thread.read(thread.current().operands[BarrierOperand::vote]) & 1;
        }

        auto result = votes;
        if(combination == Combination::bitAnd)
            result = toWord(votes == arrived);
        else if(combination == Combination::bitOr)
            result = toWord(votes != 0);
        for(auto& thread : block)
        {
            if(thread.state != Thread::State::atBarrier)
                continue;
            thread.write(thread.current().operands[BarrierOperand::result], result);
            thread.state = Thread::State::ready;
        }
    }
} // namespace ptxrun

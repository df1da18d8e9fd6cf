#pragma once

// The instructions at which a thread waits for others: warp operations and barriers.

#include "instruction/Combination.hpp"
#include "instruction/Form.hpp"
#include "machine/Rendezvous.hpp"

namespace ptxrun::warp
{
    inline void arrive(Thread& thread, Instruction const& /*instruction*/)
    {
        if(!hasBit(maskOf(thread), thread.lane()))
            fault(cudaErrorIllegalInstruction, "lane %u is not in its own mask %#x", thread.lane(), maskOf(thread));
        thread.state = Thread::State::atWarpOperation;
    }

    inline void arriveAtActiveMask(Thread& thread, Instruction const& /*instruction*/)
    {
        thread.state = Thread::State::atActiveMask;
    }

    inline void arriveAtBarrier(Thread& thread, Instruction const& /*instruction*/)
    {
        if(barrierOf(thread) >= 16)
            fault(cudaErrorIllegalInstruction, "a block has no barrier %u", barrierOf(thread));
        thread.state = Thread::State::atBarrier;
    }

    enum class Shuffle : std::uint8_t
    {
        up,
        down,
        butterfly,
        index
    };

    template<Shuffle Mode>
    void shuffle(Thread& thread, Instruction const& instruction, WarpValues const& warp)
    {
        auto const& operands = instruction.operands;
        auto const lane = static_cast<int>(thread.lane());
        int const selector = thread.read<int>(operands[WarpOperand::count]) & 31;
        int const control = thread.read<int>(operands[WarpOperand::count + 1]);
        int const segmentMask = control >> 8 & 31;
        int const segmentStart = lane & segmentMask;
        int const bound = segmentStart | (control & 31 & ~segmentMask);

        int source = segmentStart | (selector & ~segmentMask);
        if constexpr(Mode == Shuffle::up)
            source = lane - selector;
        else if constexpr(Mode == Shuffle::down)
            source = lane + selector;
        else if constexpr(Mode == Shuffle::butterfly)
            source = lane ^ selector;
        bool const inRange = Mode == Shuffle::up ? source >= bound : source <= bound;
        thread.write(operands[WarpOperand::result], warp.values[static_cast<std::size_t>(inRange ? source : lane)]);
        thread.write(operands[WarpOperand::predicateResult], inRange);
    }

    inline auto ballot(WarpValues const& warp) -> std::uint32_t
    {
        return warp.votes;
    }

    inline auto all(WarpValues const& warp) -> bool
    {
        return warp.votes == warp.lanes;
    }

    inline auto any(WarpValues const& warp) -> bool
    {
        return warp.votes != 0;
    }

    inline auto unanimous(WarpValues const& warp) -> bool
    {
        return all(warp) || !any(warp);
    }

    template<auto Tally>
    void vote(Thread& thread, Instruction const& instruction, WarpValues const& warp)
    {
        thread.write(instruction.operands[WarpOperand::result], Tally(warp));
    }

    template<bool NeedsAll>
    void match(Thread& thread, Instruction const& instruction, WarpValues const& warp)
    {
        auto const own = warp.values[thread.lane()];
        std::uint32_t same = 0;
        forEachLane(
            warp.lanes,
            [&](unsigned lane) { same |= static_cast<std::uint32_t>(warp.values[lane] == own) << lane; });
        thread.write(instruction.operands[WarpOperand::result], NeedsAll && same != warp.lanes ? 0 : same);
        thread.write(instruction.operands[WarpOperand::predicateResult], same == warp.lanes);
    }

    inline void reduce(Thread& thread, Instruction const& instruction, WarpValues const& warp)
    {
        auto result = warp.values[thread.lane()];
        auto const others = warp.lanes & ~(1U << thread.lane());
        forEachLane(others, [&](unsigned lane) { result = combine(instruction, result, warp.values[lane]); });
        thread.write(instruction.operands[WarpOperand::result], result);
    }

    inline auto decodeOperation(Statement& statement, WarpHandler complete, std::size_t ownOperands = 0) -> Form
    {
        statement.require(statement.take("sync"));
        statement.completeDestinationPair();
        statement.instruction.complete = complete;
        return {arrive, WarpOperand::count + ownOperands + 1};
    }

    inline auto decodeShuffle(Statement& statement) -> Form
    {
        statement.takeType({"b32"});
        auto const complete = statement.choose<WarpHandler>(
            {{"up", shuffle<Shuffle::up>},
             {"down", shuffle<Shuffle::down>},
             {"bfly", shuffle<Shuffle::butterfly>},
             {"idx", shuffle<Shuffle::index>}});
        return decodeOperation(statement, complete, 2);
    }

    inline auto decodeVote(Statement& statement) -> Form
    {
        statement.takeType({"pred", "b32"});
        auto const complete = statement.choose<WarpHandler>(
            {{"ballot", vote<ballot>}, {"all", vote<all>}, {"any", vote<any>}, {"uni", vote<unanimous>}});
        return decodeOperation(statement, complete);
    }

    inline auto decodeMatch(Statement& statement) -> Form
    {
        statement.takeType({"b32", "b64"});
        return decodeOperation(statement, statement.choose<WarpHandler>({{"any", match<false>}, {"all", match<true>}}));
    }

    inline auto decodeReduce(Statement& statement) -> Form
    {
        statement.takeType({"b32", "u32", "s32"});
        statement.instruction.combination = takeReduction(statement);
        statement.require(statement.instruction.combination != Combination::none);
        return decodeOperation(statement, reduce);
    }

    inline auto decodeActiveMask(Statement& statement) -> Form
    {
        statement.takeType({"b32"});
        return {arriveAtActiveMask, 1};
    }

    //! bar and barrier. One with a count of threads has an operand too many, and is refused for that.
    inline auto decodeBarrier(Statement& statement) -> Form
    {
        using enum Combination;
        if(statement.take("warp"))
        {
            // A vote whose outcome nobody reads.
            statement.insertOperand(0, sinkOperand);
            statement.insertOperand(1, trueOperand);
            return decodeOperation(statement, vote<ballot>);
        }
        statement.take("cta");
        statement.take("aligned");
        if(statement.take("red"))
        {
            statement.takeType({"u32", "pred"});
            statement.instruction.combination
                = statement.choose<Combination>({{"popc", add}, {"and", bitAnd}, {"or", bitOr}});
        }
        else
        {
            statement.require(statement.take("sync"));
            statement.insertOperand(BarrierOperand::result, sinkOperand);
            statement.insertOperand(BarrierOperand::vote, trueOperand);
        }
        return {arriveAtBarrier, BarrierOperand::count};
    }
} // namespace ptxrun::warp

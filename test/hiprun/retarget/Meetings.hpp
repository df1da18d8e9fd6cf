#pragma once

// Meetings are where the lanes of a wave wait for each other. Each has a number, its site. A wave that always serves
// the lowest site first reconverges as early as it can.

#include "retarget/Imports.hpp"
#include "retarget/Ir.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>
#include <vector>

namespace hiprun
{
    inline auto isWaveOperation(llvm::Instruction const& instruction) -> bool
    {
        auto const* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
        return call != nullptr
            && (call->getCalledFunction()->isConvergent() || call->getIntrinsicID() == llvm::Intrinsic::read_register);
    }

    //! With atomic and volatile accesses among them, a spin lock within a wave hangs as it does on the hardware.
    inline auto isMeeting(llvm::Instruction const& instruction) -> bool
    {
        if(auto const* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
            return isWaveOperation(instruction) || call->getCalledFunction()->getName().contains("atomic");
        return instruction.isVolatile() || (instruction.isAtomic() && !llvm::isa<llvm::FenceInst>(instruction));
    }

    inline auto hasMeeting(llvm::Function& function) -> bool
    {
        return llvm::any_of(llvm::instructions(function), isMeeting);
    }

    //! Returns whether it has inlined any.
    inline auto inlineCallsOf(llvm::Function& function) -> bool
    {
        bool changed = false;
        for(auto* const user : std::vector<llvm::User*>(function.user_begin(), function.user_end()))
            if(auto* const call = llvm::dyn_cast<llvm::CallInst>(user);
               call != nullptr && call->getCalledFunction() == &function && call->getFunction() != &function)
            {
                llvm::InlineFunctionInfo info;
                changed |= llvm::InlineFunction(*call, info).isSuccess();
            }
        return changed;
    }

    //! Sites are ordered only within one function, so all meetings have to end up in the kernels.
    inline void inlineMeetings(llvm::Module& module)
    {
        constexpr int deepest = 8; // Mutual recursion would never end.
        bool changed = true;
        for(int depth = 0; changed && depth != deepest; ++depth)
        {
            changed = false;
            for(auto& function : module)
                if(!isKernel(function) && !function.use_empty() && hasMeeting(function))
                    changed |= inlineCallsOf(function);
        }
    }

    using Sites = std::map<llvm::Instruction*, unsigned>;

    //! A loop that holds a meeting has two more at its head: one before all of its own, and one after them.
    struct LoopSites
    {
        unsigned onEntry = 0;
        unsigned onRepeat = 0;
    };

    inline void meetAtHead(llvm::Loop const& loop, LoopSites sites)
    {
        llvm::IRBuilder<> at(&*loop.getHeader()->getFirstInsertionPt());
        auto* const site = at.CreatePHI(at.getInt32Ty(), 2);
        for(auto* const from : llvm::predecessors(loop.getHeader()))
            site->addIncoming(at.getInt32(loop.contains(from) ? sites.onRepeat : sites.onEntry), from);
        callMachine(at, "meet", {site});
    }

    //! Numbers the meetings from 1, with the basic blocks in topological order and those of a loop together. It also
    //! adds the meetings of the loops.
    inline auto numberMeetings(llvm::Function& function) -> Sites
    {
        Sites sites;
        if(!hasMeeting(function))
            return sites;
        llvm::DominatorTree const dominators(function);
        llvm::LoopInfo const loops(dominators);
        llvm::ReversePostOrderTraversal<llvm::Function*> order(&function);
        if(!isKernel(function) || llvm::containsIrreducibleCFG<llvm::BasicBlock*>(order, loops))
        {
            llvm::IRBuilder<> at(&function.front().front());
            refuseAt(at, "wave operations or atomics in recursive, indirect or irreducible code");
        }

        std::map<llvm::BasicBlock*, unsigned> position;
        for(auto* const block : order)
            position.emplace(block, position.size());
        auto const sortKey = [&](llvm::Loop const* loop, unsigned block, unsigned index)
        {
            std::vector<unsigned> path{block, index};
            for(; loop != nullptr; loop = loop->getParentLoop())
                path.insert(path.begin(), position[loop->getHeader()]);
            return path;
        };

        std::map<std::vector<unsigned>, unsigned*> numbers;
        std::map<llvm::Loop const*, LoopSites> loopSites;
        for(auto* const block : order)
        {
            unsigned index = 0;
            for(auto& meeting : llvm::make_filter_range(*block, isMeeting))
                numbers[sortKey(loops.getLoopFor(block), position[block], ++index)] = &sites[&meeting];
            for(auto const* loop = loops.getLoopFor(block); index != 0 && loop != nullptr; loop = loop->getParentLoop())
            {
                numbers[sortKey(loop, position[loop->getHeader()], 0)] = &loopSites[loop].onEntry;
                numbers[sortKey(loop, ~0U, 0)] = &loopSites[loop].onRepeat;
            }
        }
        unsigned last = 0;
        for(auto const& entry : numbers)
            *entry.second = ++last;

        for(auto const* const loop : loops.getLoopsInPreorder())
            if(loopSites.contains(loop))
                meetAtHead(*loop, loopSites[loop]);
        return sites;
    }
} // namespace hiprun

#pragma once

// Rewrites a function's instructions for x86-64. Address spaces stay: that target takes all of them as flat.

#include "retarget/Accesses.hpp"
#include "retarget/Calls.hpp"
#include "retarget/Meetings.hpp"

namespace hiprun
{
    //! AMD's code generator fuses a sum with a product wherever the IR allows it. Returns null where it does not.
    inline auto fuse(llvm::IRBuilder<>& at, llvm::Instruction& sum) -> llvm::Value*
    {
        for(unsigned side = 0; side != 2 && sum.hasAllowContract(); ++side)
        {
            auto* const product = llvm::dyn_cast<llvm::Instruction>(sum.getOperand(side));
            if(product == nullptr || product->getOpcode() != llvm::Instruction::FMul || !product->hasAllowContract())
                continue;
            auto* factor = product->getOperand(0);
            auto* term = sum.getOperand(1 - side);
            if(sum.getOpcode() == llvm::Instruction::FSub)
            {
                auto*& subtracted = side == 0 ? term : factor;
                subtracted = at.CreateFNeg(subtracted);
            }
            return at.CreateIntrinsic(llvm::Intrinsic::fma, {sum.getType()}, {factor, product->getOperand(1), term});
        }
        return nullptr;
    }

    //! Returns what replaces the instruction, or null if it stays.
    inline auto lower(llvm::Instruction& instruction, unsigned site, llvm::DataLayout const& device) -> llvm::Value*
    {
        llvm::IRBuilder<> at(&instruction);
        if(site != 0 && !isWaveOperation(instruction))
            callMachine(at, "meet", {at.getInt32(site)});
        checkAccess(at, instruction);

        switch(instruction.getOpcode())
        {
        case llvm::Instruction::Call:
            return lowerCall(at, llvm::cast<llvm::CallInst>(instruction), site);
        case llvm::Instruction::FAdd:
        case llvm::Instruction::FSub:
            return fuse(at, instruction);
        case llvm::Instruction::Unreachable:
            callMachine(at, "unreachable");
            return nullptr;
        case llvm::Instruction::IntToPtr:
            if(isNarrowPointer(instruction.getType()))
                refuseAt(at, "a 32-bit pointer made from an integer");
            return nullptr;
        case llvm::Instruction::GetElementPtr:
            if(auto* const type = llvm::cast<llvm::GetElementPtrInst>(instruction).getSourceElementType();
               device.getTypeAllocSize(type) != instruction.getModule()->getDataLayout().getTypeAllocSize(type))
                refuseAt(at, "a type that has another size on x86-64");
            return nullptr;
        default:
            return nullptr;
        }
    }

    inline void lower(llvm::Function& function, llvm::DataLayout const& device)
    {
        auto const original = llvm::to_vector(llvm::make_pointer_range(llvm::instructions(function)));
        auto const sites = numberMeetings(function);
        for(auto* const instruction : original)
        {
            auto const site = sites.find(instruction);
            auto* const replacement = lower(*instruction, site == sites.end() ? 0 : site->second, device);
            if(replacement != nullptr && !instruction->getType()->isVoidTy())
                instruction->replaceAllUsesWith(replacement);
            // One lane runs at a time, so a fence has nothing to do.
            if(replacement != nullptr || llvm::isa<llvm::FenceInst>(instruction))
                instruction->eraseFromParent();
        }
        function.removeFnAttr("target-cpu");
        function.removeFnAttr("target-features");
    }
} // namespace hiprun

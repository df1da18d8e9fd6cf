#pragma once

// Has the machine check each access to memory, except those that the compiler knows to be private.

#include "retarget/Imports.hpp"
#include "retarget/Ir.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace hiprun
{
    enum class Access
    {
        read,
        write
    };

    inline void checkBytes(
        llvm::IRBuilder<>& at,
        Access access,
        llvm::Value* address,
        llvm::Value* bytes,
        llvm::MaybeAlign alignment)
    {
        if(address->getType()->getPointerAddressSpace() == privateSpace)
            return;
        callMachine(
            at,
            access == Access::write ? "check.write" : "check.read",
            {address, at.CreateZExt(bytes, at.getInt64Ty()), at.getInt64(alignment.valueOrOne().value())});
    }

    template<typename TInstruction>
    void checkValue(llvm::IRBuilder<>& at, Access access, TInstruction& instruction, llvm::Type* type)
    {
        if(isNarrowPointer(type))
            refuseAt(at, "a 32-bit pointer in memory");
        auto const bytes = instruction.getModule()->getDataLayout().getTypeStoreSize(type);
        checkBytes(at, access, instruction.getPointerOperand(), at.getInt64(bytes), instruction.getAlign());
    }

    //! Does nothing for an instruction that is no access.
    inline void checkAccess(llvm::IRBuilder<>& at, llvm::Instruction& instruction)
    {
        if(auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
            checkValue(at, Access::read, *load, load->getType());
        else if(auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
            checkValue(at, Access::write, *store, store->getValueOperand()->getType());
        else if(auto* const update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
            checkValue(at, Access::write, *update, update->getType());
        else if(auto* const swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
            checkValue(at, Access::write, *swap, swap->getNewValOperand()->getType());
        else if(auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
        {
            checkBytes(at, Access::write, bulk->getRawDest(), bulk->getLength(), bulk->getDestAlign());
            if(auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(bulk))
                checkBytes(at, Access::read, copy->getRawSource(), copy->getLength(), copy->getSourceAlign());
        }
    }
} // namespace hiprun

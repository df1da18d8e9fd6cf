#pragma once

// Calls from retargeted code to the machine. They go through slots that are filled when the module is loaded.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace hiprun
{
    inline constexpr llvm::StringLiteral slotPrefix = "import.";

    //! Without a function that it calls instead, the slot starts out null.
    inline auto slotOf(llvm::Module& module, llvm::StringRef name) -> llvm::GlobalVariable*
    {
        auto const symbol = (slotPrefix + name).str();
        if(auto* const slot = module.getNamedGlobal(symbol))
            return slot;
        auto* const type = llvm::PointerType::get(module.getContext(), 0);
        auto* const null = llvm::ConstantPointerNull::get(type);
        return new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage, null, symbol);
    }

    //! Truth values are passed as 32 bits.
    inline auto callMachine(
        llvm::IRBuilder<>& at,
        llvm::StringRef name,
        std::vector<llvm::Value*> operands = {},
        llvm::Type* result = nullptr) -> llvm::Value*
    {
        std::vector<llvm::Type*> types;
        for(auto*& operand : operands)
        {
            if(operand->getType()->isIntegerTy(1))
                operand = at.CreateZExt(operand, at.getInt32Ty());
            types.push_back(operand->getType());
        }
        auto* const function = at.CreateLoad(at.getPtrTy(), slotOf(*at.GetInsertBlock()->getModule(), name));
        auto* const type = llvm::FunctionType::get(result != nullptr ? result : at.getVoidTy(), types, false);
        return at.CreateCall(type, function, operands);
    }

    //! Ends the program only if a lane gets here, so that the module's other kernels stay usable.
    inline void refuseAt(llvm::IRBuilder<>& at, llvm::Twine const& what)
    {
        callMachine(at, "refuse", {at.CreateGlobalStringPtr(what.str())});
    }

    //! For a function that the machine may lack.
    inline void refuseUnlessImported(llvm::Module& module, llvm::StringRef name)
    {
        auto* const slot = slotOf(module, name);
        if(!slot->getInitializer()->isNullValue())
            return;
        llvm::IRBuilder<> at(module.getContext());
        auto* const type = llvm::FunctionType::get(at.getVoidTy(), false);
        auto* const refusal = llvm::Function::Create(type, llvm::GlobalValue::PrivateLinkage, "missing", module);
        at.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", refusal));
        refuseAt(at, name);
        at.CreateRetVoid();
        slot->setInitializer(refusal);
    }
} // namespace hiprun

#pragma once

// Replaces the calls that x86-64 does not have: AMD's intrinsics, its services on the host, and inline assembly.

#include "Abi.hpp"
#include "retarget/Imports.hpp"
#include "retarget/Meetings.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/Support/Regex.h>

namespace hiprun
{
    //! What replaces a call that is dropped. Any value does for one without a result.
    inline auto nothingFor(llvm::IRBuilder<>& at, llvm::CallInst const& call) -> llvm::Value*
    {
        return llvm::UndefValue::get(call.getType()->isVoidTy() ? at.getInt1Ty() : call.getType());
    }

    //! Assembly that is empty or a comment only restrains the optimiser, which has finished. It may hand one operand
    //! through.
    inline auto lowerAssembly(llvm::IRBuilder<>& at, llvm::CallInst& call, llvm::InlineAsm const& code) -> llvm::Value*
    {
        llvm::StringRef const text = code.getAsmString();
        bool const isIdle = text.empty() || (text.startswith(";") && !text.contains('\n'));
        if(isIdle && llvm::Regex("^=[sv],0(,~.*)?$").match(code.getConstraintString()))
            return call.getArgOperand(0);
        if(!isIdle || !call.getType()->isVoidTy())
            refuseAt(at, "the inline assembly '" + text + "'");
        return nothingFor(at, call);
    }

    inline auto ballot(llvm::IRBuilder<>& at, unsigned site, llvm::Value* vote) -> llvm::Value*
    {
        return callMachine(at, "ballot", {at.getInt32(site), vote}, at.getInt64Ty());
    }

    inline auto lowerRegister(llvm::IRBuilder<>& at, llvm::CallInst& call, unsigned site) -> llvm::Value*
    {
        auto const* const operand = llvm::cast<llvm::MetadataAsValue>(call.getArgOperand(0))->getMetadata();
        auto const name = llvm::cast<llvm::MDString>(llvm::cast<llvm::MDNode>(operand)->getOperand(0))->getString();
        if(name != "exec" && name != "exec_lo" && name != "exec_hi")
            refuseAt(at, "the register " + name);
        auto* const lanes = ballot(at, site, at.getTrue());
        return at.CreateTrunc(at.CreateLShr(lanes, name == "exec_hi" ? 32 : 0), call.getType());
    }

    //! The machine knows `llvm.amdgcn.a.b.p1` as `llvm.amdgcn.a.b`. A wave operation gets its site first.
    inline auto lowerToImport(llvm::IRBuilder<>& at, llvm::CallInst& call, unsigned site) -> llvm::Value*
    {
        auto const name = llvm::Regex("\\.p[0-9]").sub("", call.getCalledFunction()->getName());
        std::vector<llvm::Value*> operands;
        if(isWaveOperation(call))
            operands.push_back(at.getInt32(site));
        for(llvm::Value* const operand : call.args())
        {
            bool const isUndefined = llvm::isa<llvm::UndefValue>(operand) && operand->getType()->isIntegerTy(32);
            operands.push_back(isUndefined ? at.getInt32(garbage) : operand);
        }
        refuseUnlessImported(*call.getModule(), name);
        return callMachine(at, name, operands, call.getType());
    }

    //! Returns what replaces the call, or null if it stays.
    inline auto lowerCall(llvm::IRBuilder<>& at, llvm::CallInst& call, unsigned site) -> llvm::Value*
    {
        if(auto const* const code = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand()))
            return lowerAssembly(at, call, *code);
        auto const* const callee = call.getCalledFunction();
        if(callee == nullptr || !callee->isDeclaration())
            return nullptr;

        std::vector<llvm::Value*> const operands(call.arg_begin(), call.arg_end());
        switch(callee->getIntrinsicID())
        {
        case llvm::Intrinsic::canonicalize:
            return operands[0];
        case llvm::Intrinsic::fmuladd:
            return at.CreateIntrinsic(llvm::Intrinsic::fma, {call.getType()}, operands);
        case llvm::Intrinsic::trap:
            return callMachine(at, "trap");
        case llvm::Intrinsic::amdgcn_icmp:
        case llvm::Intrinsic::amdgcn_fcmp:
        {
            auto const code = llvm::cast<llvm::ConstantInt>(operands[2])->getZExtValue();
            auto* const vote = at.CreateCmp(static_cast<llvm::CmpInst::Predicate>(code), operands[0], operands[1]);
            return at.CreateTrunc(ballot(at, site, vote), call.getType());
        }
        case llvm::Intrinsic::amdgcn_ballot:
            return at.CreateTrunc(ballot(at, site, operands[0]), call.getType());
        case llvm::Intrinsic::read_register:
            return lowerRegister(at, call, site);
        case llvm::Intrinsic::not_intrinsic:
            if(!callee->getName().startswith("__ockl_"))
                fail("the function " + callee->getName() + " is undefined");
            return lowerToImport(at, call, site);
        default:
            return callee->isTargetIntrinsic() ? lowerToImport(at, call, site) : nullptr;
        }
    }
} // namespace hiprun

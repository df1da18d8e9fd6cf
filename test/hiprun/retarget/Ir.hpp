#pragma once

// What amdgcn bitcode means by its calling conventions and address spaces.

#include <llvm/IR/Function.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace hiprun
{
    inline constexpr unsigned sharedSpace = 3;
    inline constexpr unsigned constantSpace = 4;
    inline constexpr unsigned privateSpace = 5;

    [[noreturn]] inline void fail(llvm::Twine const& message)
    {
        llvm::errs() << "hiprun: cannot retarget: " << message << "\n";
        std::exit(99);
    }

    inline auto isKernel(llvm::Function const& function) -> bool
    {
        return function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL;
    }

    //! These have 32 bits on the device, and 64 here.
    inline auto isNarrowPointer(llvm::Type* type) -> bool
    {
        return type->isPtrOrPtrVectorTy()
            && (type->getPointerAddressSpace() == sharedSpace || type->getPointerAddressSpace() == privateSpace);
    }
} // namespace hiprun

// retarget IN.bc OUT.o: turns optimised amdgcn bitcode into an x86-64 object that the machine runs. Nothing is
// optimised again, so the object does what hipcc's optimiser has made of the source.

#include "retarget/Lowering.hpp"
#include "retarget/Tables.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>

namespace hiprun
{
    namespace
    {
        auto readBitcode(char const* path, llvm::LLVMContext& context) -> std::unique_ptr<llvm::Module>
        {
            llvm::SMDiagnostic diagnostic;
            auto module = llvm::parseIRFile(path, diagnostic, context);
            if(module == nullptr || !llvm::Triple(module->getTargetTriple()).isAMDGCN())
                fail(llvm::Twine(path) + " is not amdgcn bitcode. " + diagnostic.getMessage());
            if(module->getNamedGlobal("llvm.global_ctors") != nullptr)
                fail("device constructors are not implemented");
            return module;
        }

        auto makeHostTarget() -> std::unique_ptr<llvm::TargetMachine>
        {
            LLVMInitializeX86TargetInfo();
            LLVMInitializeX86Target();
            LLVMInitializeX86TargetMC();
            LLVMInitializeX86AsmPrinter();
            std::string const triple = "x86_64-pc-linux-gnu";
            std::string error;
            auto const* const target = llvm::TargetRegistry::lookupTarget(triple, error);
            if(target == nullptr)
                fail(error);
            return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
                triple,
                "x86-64-v3",
                "",
                {},
                llvm::Reloc::PIC_,
                llvm::None,
                llvm::CodeGenOpt::None));
        }

        void retarget(llvm::Module& module, llvm::TargetMachine const& host)
        {
            auto const device = module.getDataLayout();
            module.setTargetTriple(host.getTargetTriple().str());
            module.setDataLayout(host.createDataLayout());
            for(auto const* const name : {"llvm.used", "llvm.compiler.used"})
                if(auto* const list = module.getNamedGlobal(name))
                    list->eraseFromParent();

            TableWriter tables(module, device);
            inlineMeetings(module);
            for(auto* const function : llvm::to_vector(llvm::make_pointer_range(module)))
            {
                if(function->isDeclaration())
                    continue;
                bool const hasMeetings = hasMeeting(*function);
                lower(*function, device);
                if(isKernel(*function))
                    tables.addKernel(*function, hasMeetings);
            }
            for(auto& function : llvm::make_early_inc_range(module))
                if(function.isDeclaration() && function.use_empty())
                    function.eraseFromParent();
            tables.finish();
            if(llvm::verifyModule(module, &llvm::errs()))
                fail("the result is not valid IR");
        }

        void writeObject(llvm::Module& module, llvm::TargetMachine& host, char const* path)
        {
            std::error_code failure;
            llvm::raw_fd_ostream file(path, failure);
            llvm::legacy::PassManager passes;
            if(failure || host.addPassesToEmitFile(passes, file, nullptr, llvm::CGFT_ObjectFile))
                fail(llvm::Twine("cannot write ") + path);
            passes.run(module);
        }
    } // namespace
} // namespace hiprun

auto main(int argc, char** argv) -> int
{
    if(argc != 3)
        hiprun::fail("usage: retarget IN.bc OUT.o");
    llvm::LLVMContext context;
    context.setOpaquePointers(true);
    auto const module = hiprun::readBitcode(argv[1], context);
    auto const host = hiprun::makeHostTarget();
    hiprun::retarget(*module, *host);
    hiprun::writeObject(*module, *host, argv[2]);
}

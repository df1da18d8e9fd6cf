#pragma once

// Writes the tables of Abi.hpp into a module.

#include "Abi.hpp"
#include "retarget/Imports.hpp"
#include "retarget/Ir.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include <vector>

namespace hiprun
{
    using Constants = llvm::SetVector<llvm::Constant*>;

    //! Collects the constants that `user` reaches, also through the functions that it names.
    inline void collectConstants(llvm::User& user, Constants& seen)
    {
        for(llvm::Value* const operand : user.operands())
            if(auto* const constant = llvm::dyn_cast<llvm::Constant>(operand);
               constant != nullptr && !llvm::isa<llvm::ConstantData>(constant) && seen.insert(constant))
                collectConstants(*constant, seen);
        if(auto* const function = llvm::dyn_cast<llvm::Function>(&user))
            for(auto& instruction : llvm::instructions(*function))
                collectConstants(instruction, seen);
    }

    class TableWriter
    {
    public:
        //! Lists the module's variables, so it must come before anything adds to them.
        TableWriter(llvm::Module& module, llvm::DataLayout const& device)
            : m_module(module)
            , m_device(device)
            , m_at(module.getContext())
        {
            auto const variables = llvm::to_vector(llvm::make_pointer_range(module.globals()));
            m_dynamicShared = defineDynamicShared();
            for(auto* const variable : variables)
                if(variable->getAddressSpace() != sharedSpace && !variable->isDeclaration())
                    m_variables.push_back(describe(*variable));
                else if(variable->getAddressSpace() == sharedSpace && variable->isDeclaration())
                {
                    variable->replaceAllUsesWith(m_dynamicShared);
                    variable->eraseFromParent();
                }
        }

        //! Also makes an ordinary function of the kernel.
        void addKernel(llvm::Function& kernel, bool hasMeetings)
        {
            auto const entry = writeEntry(kernel);
            auto const shared = sharedVariablesOf(kernel);
            if(shared.bytes > sharedLimit)
                fail("too much shared memory in " + kernel.getName());
            std::uint64_t maxThreads = 0;
            auto const blockSizes = kernel.getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
            if(blockSizes.split(',').second.getAsInteger(10, maxThreads))
                fail("no block size in " + kernel.getName());
            m_kernels.push_back(row(
                {text(kernel.getName()),
                 entry.function,
                 table(entry.arguments.rows),
                 word(entry.arguments.bytes),
                 table(shared.rows),
                 word(shared.bytes),
                 m_dynamicShared,
                 word(maxThreads),
                 word(hasMeetings)}));
        }

        void finish()
        {
            Rows imports;
            for(auto* const variable : llvm::to_vector(llvm::make_pointer_range(m_module.globals())))
                if(auto name = variable->getName(); name.consume_front(slotPrefix))
                    imports.push_back(row({text(name), variable}));
            auto* const tables = define(row({table(m_kernels), table(m_variables), table(imports)}));
            tables->setName(moduleSymbol);
            tables->setLinkage(llvm::GlobalValue::ExternalLinkage);
            tables->setDSOLocal(false);
        }

    private:
        using Rows = std::vector<llvm::Constant*>;

        //! What lies one after the other in a block of memory.
        struct Layout
        {
            Rows rows;
            std::uint64_t bytes = 0;
        };

        struct Entry
        {
            llvm::Function* function;
            Layout arguments;
        };

        auto word(std::uint64_t value) -> llvm::Constant*
        {
            return m_at.getInt64(value);
        }

        auto text(llvm::StringRef value) -> llvm::Constant*
        {
            return m_at.CreateGlobalString(value, "", 0, &m_module);
        }

        auto row(Rows const& fields) -> llvm::Constant*
        {
            return llvm::ConstantStruct::getAnon(m_module.getContext(), fields);
        }

        auto table(Rows const& rows) -> llvm::Constant*
        {
            return row({define(row(rows)), word(rows.size())});
        }

        auto define(llvm::Constant* value, unsigned space = 0) -> llvm::GlobalVariable*
        {
            return new llvm::GlobalVariable(
                m_module,
                value->getType(),
                false,
                llvm::GlobalValue::PrivateLinkage,
                value,
                "",
                nullptr,
                llvm::GlobalValue::NotThreadLocal,
                space);
        }

        auto defineDynamicShared() -> llvm::GlobalVariable*
        {
            auto* const type = llvm::ArrayType::get(m_at.getInt8Ty(), sharedLimit);
            auto* const variable = define(llvm::Constant::getNullValue(type), sharedSpace);
            variable->setAlignment(llvm::Align(256));
            return variable;
        }

        auto describe(llvm::GlobalVariable& variable) -> llvm::Constant*
        {
            bool const isWritable = !variable.isConstant() && variable.getAddressSpace() != constantSpace;
            auto const bytes = m_device.getTypeAllocSize(variable.getValueType());
            return row({text(variable.getName()), &variable, word(bytes), word(isWritable)});
        }

        auto sharedVariablesOf(llvm::Function& kernel) -> Layout
        {
            Constants reached;
            collectConstants(kernel, reached);
            Layout shared;
            for(auto* const constant : reached)
                if(auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(constant);
                   variable != nullptr && variable->getAddressSpace() == sharedSpace && variable != m_dynamicShared)
                {
                    shared.rows.push_back(describe(*variable));
                    shared.bytes = llvm::alignTo(shared.bytes, variable->getAlign().valueOrOne())
                        + m_device.getTypeAllocSize(variable->getValueType());
                }
            return shared;
        }

        //! A function that calls the kernel with arguments from a block that has the device's layout.
        auto writeEntry(llvm::Function& kernel) -> Entry
        {
            auto* const type = llvm::FunctionType::get(m_at.getVoidTy(), {m_at.getPtrTy()}, false);
            auto* const entry = llvm::Function::Create(type, llvm::GlobalValue::PrivateLinkage, "entry", m_module);
            m_at.SetInsertPoint(llvm::BasicBlock::Create(m_module.getContext(), "", entry));
            Layout arguments;
            std::vector<llvm::Value*> values;
            for(auto const& argument : kernel.args())
            {
                bool const isByReference = argument.hasByRefAttr();
                auto* const stored = isByReference ? argument.getParamByRefType() : argument.getType();
                auto const alignment = isByReference ? argument.getParamAlign() : llvm::None;
                auto const offset
                    = llvm::alignTo(arguments.bytes, m_device.getValueOrABITypeAlignment(alignment, stored));
                std::uint64_t const bytes = m_device.getTypeAllocSize(stored);
                arguments.rows.push_back(row({word(offset), word(bytes)}));
                arguments.bytes = offset + bytes;
                auto* const first = m_at.CreateConstGEP1_64(m_at.getInt8Ty(), entry->getArg(0), offset);
                values.push_back(
                    isByReference ? m_at.CreateAddrSpaceCast(first, argument.getType())
                                  : m_at.CreateAlignedLoad(stored, first, llvm::Align(1)));
            }
            kernel.setCallingConv(llvm::CallingConv::C);
            auto* const call = m_at.CreateCall(&kernel, values);
            call->setAttributes(kernel.getAttributes().removeFnAttributes(m_module.getContext()));
            m_at.CreateRetVoid();
            return {entry, arguments};
        }

        llvm::Module& m_module;
        llvm::DataLayout const& m_device;
        llvm::IRBuilder<> m_at;
        llvm::GlobalVariable* m_dynamicShared = nullptr;
        Rows m_variables;
        Rows m_kernels;
    };
} // namespace hiprun

#pragma once

#include <map>
#include <string>

namespace hiprun
{
    //! The functions that retargeted code may call, by the names under which it imports them.
    struct Exports
    {
        //! Takes a function, or a lambda without captures. It may leave out the last operands of the call.
        void add(std::string const& name, auto function)
        {
            functions[name] = reinterpret_cast<void (*)()>(+function);
        }

        //! Adds `llvm.amdgcn.<name>`.
        void addIntrinsic(std::string const& name, auto function)
        {
            add("llvm.amdgcn." + name, function);
        }

        std::map<std::string, void (*)()> functions;
    };
} // namespace hiprun

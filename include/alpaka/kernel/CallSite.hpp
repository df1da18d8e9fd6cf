#pragma once

#include "alpaka/kernel/Accelerator.hpp"

namespace alpaka::detail
{
    //! As a default argument, the file and line of the call. A return address would not do: optimisers duplicate calls.
    struct CallSite
    {
        ALPAKA_FN_HOT constexpr explicit CallSite(char const* inFile = __builtin_FILE(), int atLine = __builtin_LINE())
            : file(inFile)
            , line(atLine)
        {
        }

        char const* file;
        int line;
    };

    //! The accelerator's block, for a call that all its threads must make. A block that checks this has a member
    //! `site`, which is set here.
    template<typename TAcc>
    ALPAKA_FN_HOT auto blockAt(TAcc const& acc, [[maybe_unused]] CallSite site) -> decltype(auto)
    {
        if constexpr(requires { acc.m_block.site; })
        {
            auto block = detail::blockOf(acc);
            block.site = site;
            return block;
        }
        else
            return detail::blockOf(acc);
    }
} // namespace alpaka::detail

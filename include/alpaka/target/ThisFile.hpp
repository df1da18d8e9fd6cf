#pragma once

namespace alpaka::detail
{
    namespace // NOLINT(cert-dcl59-cpp, google-build-namespaces)
    {
        //! A different type in each source file. A GPU's constant memory and variables belong to one file, so every
        //! template that reaches them takes this as an argument: the linker then cannot pair one file's copy with
        //! another's kernel. Such a template has internal linkage, so its body may name ThisFile too.
        struct ThisFile
        {
        };
    } // namespace
} // namespace alpaka::detail

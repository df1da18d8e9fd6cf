#pragma once

namespace alpaka::detail
{
    namespace // NOLINT(cert-dcl59-cpp, google-build-namespaces)
    {
        //! A GPU's constant memory and variables belong to one source file. As a template argument of all that reaches
        //! them, this keeps the linker from pairing one file's copy with another's kernel. Those templates are then
        //! local to the file, so they may name it themselves.
        struct ThisFile
        {
        };
    } // namespace
} // namespace alpaka::detail

#pragma once

namespace alpaka::space
{
    //! Memory of the CPU, pinned or not.
    struct Host
    {
    };

    //! A GPU's own memory.
    struct Global
    {
    };

    //! Memory that the host and a platform's devices all reach.
    struct Managed
    {
    };

    //! A launch's copy of a small read-only table.
    struct Constant
    {
    };

    //! Memory of one block.
    struct Shared
    {
    };
} // namespace alpaka::space

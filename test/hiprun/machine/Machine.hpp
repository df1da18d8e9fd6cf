#pragma once

// What the runtime asks of the machine.

#include "Abi.hpp"

#include <array>
#include <vector>

namespace hiprun
{
    inline constexpr unsigned maxBlockThreads = 1024;
    inline constexpr std::size_t maxArgumentBytes = 65536;

    using Index3 = std::array<unsigned, 3>;

    struct Launch
    {
        Kernel const* kernel;
        int device;
        Index3 blocks;
        Index3 threads;
        std::size_t dynamicSharedBytes;
        std::vector<char> arguments;
    };

    //! Fills the slots of those imports that the machine has.
    void link(ModuleTables const& module);

    //! Runs one launch at a time, whatever the calling thread. A fault ends the program.
    void run(Launch const& launch);
} // namespace hiprun

#pragma once

#include "machine/Module.hpp"

#include <vector_types.h>

#include <memory>
#include <vector>

namespace ptxrun
{
    struct Launch
    {
        std::shared_ptr<Module const> module;
        Function const* kernel = nullptr;
        int device = 0;
        dim3 gridSize;
        dim3 blockSize;
        Word dynamicSharedBytes = 0;
        std::vector<std::byte> parameters;
    };

    //! Runs the blocks one after the other on the calling thread, and returns the number of instructions executed.
    //! Throws `KernelFault`.
    auto runGrid(Launch const& launch) -> std::uint64_t;
} // namespace ptxrun

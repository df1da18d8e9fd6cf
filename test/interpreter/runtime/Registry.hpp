#pragma once

// The kernels and device variables that a program has registered. Everything here needs `runtimeMutex` to be held.

#include "machine/Module.hpp"

#include <memory>
#include <optional>

namespace ptxrun
{
    //! A kernel on one device.
    struct Kernel
    {
        std::shared_ptr<Module const> module;
        Function const* function = nullptr;
        //! With the padding in front of the dynamic area.
        Word staticSharedBytes = 0;
        //! What cudaFuncSetAttribute has set.
        std::optional<Word> maxDynamicSharedBytes;
        int preferredCarveout = -1;
        bool hasBeenLaunched = false;
    };

    //! On the current device, given the address of its stub on the host.
    auto kernelOf(void const* stub) -> Kernel&;

    //! The address and size of a variable on the current device, given the address of its shadow on the host.
    auto variableOf(void const* shadow) -> Slot;

    void unloadModules(int device);
} // namespace ptxrun

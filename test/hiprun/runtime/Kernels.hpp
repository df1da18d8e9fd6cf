#pragma once

#include "Abi.hpp"

namespace hiprun
{
    inline constexpr int threadsPerMultiProcessor = 2048;

    //! The kernel that a function of the host stands for. It needs `runtimeMutex` to be held.
    auto kernelOf(void const* stub, int device) -> Kernel const&;
} // namespace hiprun

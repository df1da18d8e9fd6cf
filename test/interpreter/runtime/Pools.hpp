#pragma once

#include "machine/Memory.hpp"

namespace ptxrun
{
    //! Whether `allocation` comes from a pool that `device` has no access to. It needs `runtimeMutex` to be held.
    auto isPoolClosedTo(Allocation const& allocation, int device) -> bool;
} // namespace ptxrun

#pragma once

// Everything here needs `runtimeMutex` to be held.

#include "machine/Memory.hpp"
#include "machine/Texture.hpp"
#include "runtime/Capture.hpp"

namespace ptxrun
{
    //! The address of new memory, or 0 for no bytes.
    inline auto allocate(Word bytes, Origin origin, int device) -> Word
    {
        requireUnsafeCallsAllowed();
        if(bytes == 0)
            return 0;
        auto const allocation = memory().allocate(bytes, origin, device);
        require(allocation != nullptr, cudaErrorMemoryAllocation);
        return allocation->address;
    }

    //! The allocation that starts at `address`, which must have one of the given origins.
    inline auto allocationAt(Word address, std::initializer_list<Origin> origins) -> AllocationPtr
    {
        auto allocation = memory().find(address);
        require(allocation != nullptr && allocation->address == address);
        require(std::ranges::find(origins, allocation->origin) != origins.end());
        return allocation;
    }

    auto arrayOf(cudaArray_t handle) -> Array;
    void destroyArrays(int device);
} // namespace ptxrun

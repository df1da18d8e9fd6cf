#pragma once

#include <cstddef>

namespace hiprun
{
    //! Of each device. Pinned and managed memory count towards the device that was current.
    inline constexpr std::size_t memoryBytes = std::size_t{4} << 30;

    void freeAllOf(int device);
} // namespace hiprun

#pragma once

#include "machine/Word.hpp"

#include <driver_types.h>
#include <texture_types.h>

#include <array>

namespace ptxrun
{
    //! A CUDA array of one channel. Its texels are dense, in device memory.
    struct Array
    {
        int device = 0;
        Word texels = 0;
        Type texelType;
        unsigned dimensions = 0;
        std::array<Word, 3> extents{}; //!< From x to z, and 1 where the array has no such dimension.

        [[nodiscard]] auto texelBytes() const -> Word
        {
            return texelType.bits / 8;
        }
    };

    //! A texture object is the address of one of these in device memory, so a kernel faults on a destroyed one. It
    //! is a power of two in size, like everything that a kernel loads.
    struct alignas(128) Texture
    {
        Array array;
        std::array<cudaTextureAddressMode, 3> addressModes{};
        bool isLinear = false;
        bool isNormalized = false;
    };
} // namespace ptxrun

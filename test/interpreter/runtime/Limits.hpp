#pragma once

// The limits of a card of compute capability 9.0.

#include "machine/Word.hpp"

#include <array>

namespace ptxrun::limits
{
    inline constexpr int architecture = 90;

    inline constexpr unsigned blockThreads = 1024;
    inline constexpr std::array<unsigned, 3> blockSize{1024, 1024, 64};
    inline constexpr std::array<unsigned, 3> gridSize{0x7FFF'FFFF, 65535, 65535};
    inline constexpr unsigned multiProcessorThreads = 2048;
    inline constexpr unsigned multiProcessorBlocks = 32;

    inline constexpr Word defaultSharedBytes = 48 << 10;
    inline constexpr Word optInSharedBytes = 227 << 10;
    inline constexpr Word reservedSharedBytes = 1 << 10; //!< For each block.
    inline constexpr Word multiProcessorSharedBytes = optInSharedBytes + reservedSharedBytes;

    inline constexpr Word pitchBytes = 0x7FFF'FFFF;

    inline constexpr std::array<unsigned, 1> texture1D{131072};
    inline constexpr std::array<unsigned, 2> texture2D{131072, 65536};
    inline constexpr std::array<unsigned, 3> texture3D{16384, 16384, 16384};
    inline constexpr std::array<unsigned, 3> alternativeTexture3D{8192, 8192, 32768};

    //! Whether each of the first extents is from 1 to its limit.
    template<std::size_t Count>
    constexpr auto fits(std::array<Word, 3> const& extents, std::array<unsigned, Count> const& limit) -> bool
    {
        for(std::size_t axis = 0; axis != Count; ++axis)
            if(extents[axis] == 0 || extents[axis] > limit[axis])
                return false;
        return true;
    }
} // namespace ptxrun::limits

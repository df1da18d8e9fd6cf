#pragma once

// The memory of the emulator, known in every build. Its devices and buffers follow the tag: see gpu/Device.hpp.

#include "alpaka/model/Memory.hpp"

namespace alpaka
{
    struct TagGpuEmu;

    template<>
    struct trait::MemorySpace<TagGpuEmu> : std::type_identity<space::Global>
    {
    };

    template<>
    struct trait::Alignment<TagGpuEmu> : std::integral_constant<std::size_t, 256>
    {
    };
} // namespace alpaka

#pragma once

// The memory of HIP, known in every build. Its devices and buffers follow the tag: see gpu/Device.hpp.

#include "alpaka/model/Memory.hpp"

namespace alpaka
{
    struct TagGpuHipRt;

    template<>
    struct trait::MemorySpace<TagGpuHipRt> : std::type_identity<space::Global>
    {
    };

    template<>
    struct trait::Alignment<TagGpuHipRt> : std::integral_constant<std::size_t, 128>
    {
    };
} // namespace alpaka

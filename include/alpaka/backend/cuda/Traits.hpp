#pragma once

// The memory of CUDA, known in every build. Its devices and buffers follow the tag: see gpu/Device.hpp.

#include "alpaka/model/Memory.hpp"

namespace alpaka
{
    struct TagGpuCudaRt;

    template<>
    struct trait::MemorySpace<TagGpuCudaRt> : std::type_identity<space::Global>
    {
    };

    template<>
    struct trait::Alignment<TagGpuCudaRt> : std::integral_constant<std::size_t, 256>
    {
    };
} // namespace alpaka

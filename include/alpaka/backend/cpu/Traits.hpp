#pragma once

// The memory of the CPU back-ends and their buffers, known in every build. They all run on the host device.

#include "alpaka/mem/buffer/Buffer.hpp"

#define ALPAKA_CPU_MEMORY(Tag)                                  \
    struct Tag;                                                 \
    template<>                                                  \
    struct trait::MemorySpace<Tag> : trait::MemorySpace<DevCpu> \
    {                                                           \
    };                                                          \
    template<>                                                  \
    struct trait::Alignment<Tag> : trait::Alignment<DevCpu>     \
    {                                                           \
    }

namespace alpaka
{
    ALPAKA_CPU_MEMORY(TagCpuSerial);
    ALPAKA_CPU_MEMORY(TagCpuThreads);
    ALPAKA_CPU_MEMORY(TagCpuTbbBlocks);
    ALPAKA_CPU_MEMORY(TagCpuOmp2Blocks);
    ALPAKA_CPU_MEMORY(TagCpuOmp2Threads);
#undef ALPAKA_CPU_MEMORY

    template<typename TElem, typename TDim, typename TIdx>
    struct trait::MemorySpace<DeviceBuf<DevCpu, TElem, TDim, TIdx>> : trait::MemorySpace<DevCpu>
    {
    };

    template<typename TElem, typename TDim, typename TIdx>
    struct trait::Alignment<DeviceBuf<DevCpu, TElem, TDim, TIdx>>
        : std::integral_constant<std::size_t, detail::larger(alignmentOf<DevCpu>, alignof(TElem))>
    {
    };

    template<typename TElem, typename TDim, typename TIdx>
    struct trait::StaticExtents<DeviceBuf<DevCpu, TElem, TDim, TIdx>>
    {
        using type = detail::DynamicExtents<TIdx, TDim::value>;
    };
} // namespace alpaka

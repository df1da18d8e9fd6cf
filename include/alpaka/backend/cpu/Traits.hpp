#pragma once

// The memory of the host device, on which all CPU back-ends run. It is known in every build.

#include "alpaka/model/HostDevice.hpp"

//! A tag answers for its device even if it is not enabled.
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
    template<>
    struct trait::MemorySpace<DevCpu> : std::type_identity<space::Host>
    {
    };

    //! A cache line, and the widest vector load.
    template<>
    struct trait::Alignment<DevCpu> : std::integral_constant<std::size_t, 64>
    {
    };

    template<typename TExtents>
    struct trait::StaticExtents<detail::Allocation<DevCpu, TExtents>> : std::type_identity<TExtents>
    {
    };

    ALPAKA_CPU_MEMORY(TagCpuSerial);
    ALPAKA_CPU_MEMORY(TagCpuThreads);
    ALPAKA_CPU_MEMORY(TagCpuTbbBlocks);
    ALPAKA_CPU_MEMORY(TagCpuOmp2Blocks);
    ALPAKA_CPU_MEMORY(TagCpuOmp2Threads);
#undef ALPAKA_CPU_MEMORY
} // namespace alpaka

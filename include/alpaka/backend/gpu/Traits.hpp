#pragma once

// The memory of a GPU's devices and buffers, from what its back-end says of its tag.

#include "alpaka/mem/buffer/Buffer.hpp"

namespace alpaka
{
    template<typename TApi>
    class DevGpu;

    template<typename TApi>
    struct trait::MemorySpace<DevGpu<TApi>> : trait::MemorySpace<typename TApi::Tag>
    {
    };

    template<typename TApi>
    struct trait::Alignment<DevGpu<TApi>> : trait::Alignment<typename TApi::Tag>
    {
    };

    template<typename TApi, typename TElem, typename TDim, typename TIdx>
    struct trait::MemorySpace<DeviceBuf<DevGpu<TApi>, TElem, TDim, TIdx>> : trait::MemorySpace<DevGpu<TApi>>
    {
    };

    template<typename TApi, typename TElem, typename TDim, typename TIdx>
    struct trait::Alignment<DeviceBuf<DevGpu<TApi>, TElem, TDim, TIdx>>
        : std::integral_constant<std::size_t, detail::larger(alignmentOf<DevGpu<TApi>>, alignof(TElem))>
    {
    };

    template<typename TApi, typename TElem, typename TDim, typename TIdx>
    struct trait::StaticExtents<DeviceBuf<DevGpu<TApi>, TElem, TDim, TIdx>>
    {
        using type = detail::DynamicExtents<TIdx, TDim::value>;
    };
} // namespace alpaka

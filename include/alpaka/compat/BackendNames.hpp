#pragma once

// Names by which programs ask about queues and back-ends, whether or not those are enabled.

#include "alpaka/model/Queue.hpp"
#include "alpaka/runtime/block/BlockMemory.hpp"

namespace alpaka
{
    namespace property
    {
        using alpaka::Blocking;
        using alpaka::NonBlocking;
    } // namespace property

    template<typename T>
    using NativeHandle = decltype(alpaka::getNativeHandle(std::declval<T const&>()));

    struct ApiCudaRt;
    struct ApiHipRt;

    template<typename TApi, typename TDim, typename TIdx>
    class AccGpuUniformCudaHipRt;

    //! The dynamic shared memory of a CPU's block.
    inline constexpr std::uint32_t BlockSharedDynMemberAllocKiB = detail::cpuSharedBytes / 1024;

    namespace trait
    {
        //! The warp size that a kernel would like; 0 means any. No back-end here can choose, so launches ignore it.
        template<typename TKernel, typename TAcc, typename TSfinae = void>
        struct WarpSize : std::integral_constant<std::uint32_t, 0>
        {
        };

        template<typename TKernel, typename TAcc>
        inline constexpr std::uint32_t warpSize = WarpSize<TKernel, TAcc>::value;
    } // namespace trait
} // namespace alpaka

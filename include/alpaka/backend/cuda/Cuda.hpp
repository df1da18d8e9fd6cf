#pragma once

// The runtime table of CUDA 12.4 to 13.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/gpu/GpuBackend.hpp"
#include "alpaka/backend/gpu/Vendor.hpp"
#include "alpaka/backend/gpu/device/DeviceBlock.hpp"
#include "alpaka/backend/gpu/device/VendorKernels.hpp"

#include <cuda_runtime.h>

namespace alpaka
{
    namespace detail
    {
        struct CudaWarp
        {
            static constexpr bool hasCountingBarrier = true;
            static constexpr std::uint32_t fixedWarpSize = 32;

#if defined(__CUDACC__)
            //! With this mask, an operation waits for every lane that has not returned. `__activemask()` would miss
            //! those that lag behind.
            static constexpr unsigned everyLane = 0xffffffff;

            __device__ static auto lanes() -> int
            {
                return fixedWarpSize;
            }

            __device__ static auto activeLanes() -> std::uint32_t
            {
                return __activemask();
            }

            __device__ static auto ballot(bool vote) -> std::uint32_t
            {
                return __ballot_sync(everyLane, vote ? 1 : 0);
            }

            __device__ static void syncWarp()
            {
                __syncwarp(everyLane);
            }

            template<Shuffle Kind>
            __device__ static auto shuffle(std::uint32_t word, int n, int width) -> std::uint32_t
            {
                if constexpr(Kind == Shuffle::index)
                    return __shfl_sync(everyLane, word, n, width);
                else if constexpr(Kind == Shuffle::up)
                    return __shfl_up_sync(everyLane, word, static_cast<unsigned>(n), width);
                else if constexpr(Kind == Shuffle::down)
                    return __shfl_down_sync(everyLane, word, static_cast<unsigned>(n), width);
                else
                    return __shfl_xor_sync(everyLane, word, n, width);
            }
#endif
        };
    } // namespace detail

    struct ApiCudaRt
    {
        using Tag = TagGpuCudaRt;
        using Block = detail::DeviceBlock<detail::CudaWarp>;
        static constexpr char const* name = "CUDA";
        static constexpr cudaError_t shutDown = cudaErrorCudartUnloading;
        static constexpr bool canRecordPendingEvent = true;
        static constexpr bool alwaysHasTextureUnits = true;
        //! As many as a GPU has hardware queues.
        static constexpr std::size_t mostGraphBranches = 32;

#define ALPAKA_VENDOR(name) cuda##name
#include "alpaka/backend/gpu/VendorCalls.inc"

        static auto describe(detail::DeviceFacts& facts, int index) -> Status
        {
            cudaDeviceProp device{};
            auto const status = cudaGetDeviceProperties(&device, index);
            copyFacts(facts, device);
            facts.limits.sharedBytes = detail::larger(device.sharedMemPerBlock, device.sharedMemPerBlockOptin);
            facts.hasMemoryPools = device.memoryPoolsSupported != 0;
            facts.hasTextureUnits = alwaysHasTextureUnits;
            return status;
        }

        static auto hostMalloc(void** block, std::size_t bytes) -> Status
        {
            return cudaHostAlloc(block, inWholeWords(bytes), cudaHostAllocMapped | cudaHostAllocPortable);
        }

        static auto hostFree(void* block) -> Status
        {
            return cudaFreeHost(block);
        }

        //! Sets `*index` to the device that owns the address, or to -1 unless it is plain device memory.
        static auto ownerOf(int* index, void const* address) -> Status
        {
            cudaPointerAttributes memory{};
            auto const status = cudaPointerGetAttributes(&memory, address);
            *index = memory.type == cudaMemoryTypeDevice ? memory.device : -1;
            return status;
        }

        //! Lets `peer` reach the memory from `mallocAsync` of `device`, which peer access alone does not.
        static auto sharePool(int device, int peer) -> Status
        {
            cudaMemPool_t pool{};
            cudaMemAccessDesc access{};
            access.location.type = cudaMemLocationTypeDevice;
            access.location.id = peer;
            access.flags = cudaMemAccessFlagsProtReadWrite;
            auto const status = cudaDeviceGetMemPool(&pool, device);
            return status == success ? cudaMemPoolSetAccess(pool, &access, 1) : status;
        }

        //! The only copy that takes a pool's memory to or from a GPU that cannot reach it. Not for a capture.
        static auto copyToPeer(
            detail::PitchedMemory const& to,
            detail::PitchedMemory const& from,
            std::size_t widthBytes,
            std::size_t rows,
            std::size_t slices,
            detail::Peers const& peers,
            Stream stream) -> Status
        {
            if(rows * slices == 1)
                return cudaMemcpyPeerAsync(to.first, peers.target, from.first, peers.source, widthBytes, stream);
            cudaMemcpy3DPeerParms copy{};
            copy.dstPtr = {to.first, to.rowPitch, widthBytes, to.rowsPerSlice};
            copy.dstDevice = peers.target;
            copy.srcPtr = {from.first, from.rowPitch, widthBytes, from.rowsPerSlice};
            copy.srcDevice = peers.source;
            copy.extent = {widthBytes, rows, slices};
            return cudaMemcpy3DPeerAsync(&copy, stream);
        }

        //! CUDA copies pageable memory to the device through a staging area, and may read it before the stream's
        //! earlier work is done.
        static auto isPageable(void const* address) -> bool
        {
            cudaPointerAttributes memory{};
            detail::ignore<ApiCudaRt>(cudaPointerGetAttributes(&memory, address));
            return memory.type == cudaMemoryTypeUnregistered;
        }

        static auto prefetch(void const* first, std::size_t bytes, int index, Stream stream) -> Status
        {
#if CUDART_VERSION >= 13000
            cudaMemLocation location{};
            location.type = cudaMemLocationTypeDevice;
            location.id = index;
            return cudaMemPrefetchAsync(first, bytes, location, 0, stream);
#else
            return cudaMemPrefetchAsync(first, bytes, index, stream);
#endif
        }
    };

    namespace detail
    {
        template<>
        struct ApiOfStatus<cudaError_t>
        {
            using type = ApiCudaRt;
        };

#define ALPAKA_VENDOR_API ApiCudaRt
#include "alpaka/backend/gpu/VendorTextures.inc"
#undef ALPAKA_VENDOR_API
#undef ALPAKA_VENDOR
    } // namespace detail

    ALPAKA_GPU_BACKEND(ApiCudaRt, CudaRt);
} // namespace alpaka

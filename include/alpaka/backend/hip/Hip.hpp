#pragma once

// The runtime table of HIP on AMD GPUs, ROCm 5.2 to 7.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/gpu/GpuBackend.hpp"
#include "alpaka/backend/gpu/Vendor.hpp"
#include "alpaka/backend/gpu/device/DeviceBlock.hpp"
#include "alpaka/backend/gpu/device/VendorKernels.hpp"

// HIP's headers need the platform's macro, which a host compiler does not define.
#if !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__)
#    define __HIP_PLATFORM_AMD__ // NOLINT(clang-diagnostic-reserved-*)
#endif
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

namespace alpaka
{
    namespace detail
    {
        //! A wave runs in lockstep, so its operations need no mask.
        struct HipWarp
        {
            //! `__syncthreads_count` relies on thread 0 and on each wave's lane 0, which may have returned.
            static constexpr bool hasCountingBarrier = false;
            //! One program may be built for waves of 32 and of 64, and must have the same types in every pass.
            static constexpr std::uint32_t fixedWarpSize = 0;

#if defined(__HIP__)
            __device__ static auto lanes() -> int
            {
                return warpSize;
            }

            __device__ static auto activeLanes() -> std::uint64_t
            {
                return ballot(true);
            }

            //! Clang takes a ballot for a function of its operand alone: it reuses one from before some lanes returned,
            //! and merges those in the two arms of a branch. The empty assembly pins it from both sides.
            __device__ static auto ballot(bool vote) -> std::uint64_t
            {
                int word = vote ? 1 : 0;
                [[clang::nomerge]] {
                    asm volatile("" : "+v"(word));
                    std::uint64_t const votes = __ballot(word);
                    asm volatile("" : : "v"(votes));
                    return votes;
                }
            }

            __device__ static void syncWarp()
            {
                __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
                __builtin_amdgcn_wave_barrier();
                __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
            }

            template<Shuffle Kind>
            __device__ static auto shuffle(std::uint32_t word, int n, int width) -> std::uint32_t
            {
                return __shfl(word, sourceLane(Kind, static_cast<int>(__lane_id()), n & (lanes() - 1), width));
            }
#endif
        };
    } // namespace detail

    struct ApiHipRt
    {
        using Tag = TagGpuHipRt;
        using Block = detail::DeviceBlock<detail::HipWarp>;
        static constexpr char const* name = "HIP";
        static constexpr hipError_t shutDown = hipErrorDeinitialized;
        static constexpr bool canRecordPendingEvent = false;
        static constexpr bool alwaysHasTextureUnits = false;
        //! Before 6.1 ROCm cannot capture branches, and later it replays ready-made packets only for a single chain.
        static constexpr std::size_t mostGraphBranches = 1;

#define ALPAKA_VENDOR(name) hip##name
#include "alpaka/backend/gpu/VendorCalls.inc"

        static auto describe(detail::DeviceFacts& facts, int index) -> Status
        {
            hipDeviceProp_t device{};
            auto const status = hipGetDeviceProperties(&device, index);
            copyFacts(facts, device);
            facts.limits.gridThreadsPerAxis = detail::maxOf<std::uint32_t>;
            auto const supports = [&](hipDeviceAttribute_t feature)
            {
                int value = 0;
                detail::ignore<ApiHipRt>(hipDeviceGetAttribute(&value, feature, index));
                return value != 0;
            };
            facts.hasMemoryPools = supports(hipDeviceAttributeMemoryPoolsSupported);
            facts.hasTextureUnits = supports(hipDeviceAttributeImageSupport);
            return status;
        }

        static auto hostMalloc(void** block, std::size_t bytes) -> Status
        {
            return hipHostMalloc(block, inWholeWords(bytes), hipHostMallocMapped | hipHostMallocPortable);
        }

        static auto hostFree(void* block) -> Status
        {
            return hipHostFree(block);
        }

        //! Sets `*index` to the device that owns the address, or to -1 unless it is plain device memory.
        static auto ownerOf(int* index, void const* address) -> Status
        {
            hipPointerAttribute_t memory{};
            auto const status = hipPointerGetAttributes(&memory, address);
#if HIP_VERSION_MAJOR >= 6
            auto const type = memory.type;
#else
            auto const type = memory.memoryType;
#endif
            *index = type == hipMemoryTypeDevice && memory.isManaged == 0 ? memory.device : -1;
            return status;
        }

        //! ROCm may read pageable memory during the call that queues a copy. Before version 6, asking for the
        //! attributes of such memory returns an error.
        static auto isPageable(void const* address) -> bool
        {
            hipPointerAttribute_t memory{};
            auto const status = hipPointerGetAttributes(&memory, address);
            detail::ignore<ApiHipRt>(status);
#if HIP_VERSION_MAJOR >= 6
            return status != success || memory.type == hipMemoryTypeUnregistered;
#else
            return status != success;
#endif
        }

        static auto prefetch(void const* first, std::size_t bytes, int index, Stream stream) -> Status
        {
            return hipMemPrefetchAsync(first, bytes, index, stream);
        }
    };

    namespace detail
    {
        template<>
        struct ApiOfStatus<hipError_t>
        {
            using type = ApiHipRt;
        };

#define ALPAKA_VENDOR_API ApiHipRt
#include "alpaka/backend/gpu/VendorTextures.inc"
#undef ALPAKA_VENDOR_API
#undef ALPAKA_VENDOR
    } // namespace detail

    ALPAKA_GPU_BACKEND(ApiHipRt, HipRt);
} // namespace alpaka

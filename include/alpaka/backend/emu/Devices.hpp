#pragma once

// The emulator's two devices.

#include "alpaka/backend/gpu/Runtime.hpp"

namespace alpaka::detail
{
    inline constexpr int emuDeviceCount = 2;
    inline constexpr std::size_t emuDeviceBytes = std::size_t{4} << 30U;
    inline constexpr std::size_t emuMaxPitch = 0x7fffffff;
    inline constexpr std::size_t emuMultiProcessors = 8;
    inline constexpr std::size_t emuThreadsPerMultiProcessor = 1024;
    inline constexpr std::size_t emuDefaultSharedBytes = 48 * std::size_t{1024};
    inline constexpr Limits emuLimits{
        .multiProcessors = emuMultiProcessors,
        .gridBlocks = {0x7fffffff, 65535, 65535},
        .blockThreads = {1024, 1024, 64},
        .blockThreadCount = 1024,
        .sharedBytes = 96 * std::size_t{1024}};

    constexpr auto emuWarpSize(int device) -> std::uint32_t
    {
        return device == 0 ? 32 : 64;
    }

    inline auto emuFacts(int index) -> DeviceFacts
    {
        return {
            .name = message("Emulated GPU with warps of ", emuWarpSize(index)),
            .memBytes = emuDeviceBytes,
            .warpSize = emuWarpSize(index),
            .residentThreads = emuMultiProcessors * emuThreadsPerMultiProcessor,
            .maxCopyPitch = emuMaxPitch,
            .defaultSharedBytes = emuDefaultSharedBytes,
            .hasMemoryPools = true,
            .canPrefetch = true,
            .maxTexture = {{131072}, {131072, 65536}, {16384, 16384, 16384}},
            .limits = emuLimits};
    }

} // namespace alpaka::detail

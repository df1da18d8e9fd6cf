#include "machine/Memory.hpp"
#include "runtime/Allocations.hpp"
#include "runtime/Capture.hpp"
#include "runtime/Limits.hpp"
#include "runtime/Registry.hpp"
#include "runtime/Stream.hpp"

#include <algorithm>
#include <set>
#include <string_view>

namespace ptxrun
{
    namespace
    {
        //! So that a malformed variable is reported even by a program that would never come to need it.
        [[gnu::constructor]] void checkSettings()
        {
            settings();
        }

        //! Each device that has asked for access to another, with that one.
        auto peers() -> std::set<std::pair<int, int>>&
        {
            return lasting<std::set<std::pair<int, int>>>();
        }

        auto describeDevice() -> cudaDeviceProp
        {
            cudaDeviceProp device{};
            std::ranges::copy(std::string_view("PTX interpreter"), device.name);
            device.major = limits::architecture / 10;
            device.minor = limits::architecture % 10;
            device.multiProcessorCount = settings().multiProcessors;
            device.warpSize = warpLanes;

            device.maxThreadsPerBlock = limits::blockThreads;
            std::ranges::copy(limits::blockSize, device.maxThreadsDim);
            std::ranges::copy(limits::gridSize, device.maxGridSize);
            device.maxThreadsPerMultiProcessor = limits::multiProcessorThreads;
            device.maxBlocksPerMultiProcessor = limits::multiProcessorBlocks;
            device.regsPerBlock = device.regsPerMultiprocessor = 65536;

            device.totalGlobalMem = Memory::capacity;
            device.totalConstMem = 65536;
            device.sharedMemPerBlock = limits::defaultSharedBytes;
            device.sharedMemPerBlockOptin = limits::optInSharedBytes;
            device.reservedSharedMemPerBlock = limits::reservedSharedBytes;
            device.sharedMemPerMultiprocessor = limits::multiProcessorSharedBytes;
            device.memPitch = limits::pitchBytes;

            device.maxTexture1D = limits::texture1D[0];
            std::ranges::copy(limits::texture2D, device.maxTexture2D);
            std::ranges::copy(limits::texture3D, device.maxTexture3D);
            std::ranges::copy(limits::alternativeTexture3D, device.maxTexture3DAlt);

            device.canMapHostMemory = device.unifiedAddressing = device.memoryPoolsSupported = 1;
            device.managedMemory = device.concurrentManagedAccess = device.concurrentKernels = 1;
            return device;
        }

        auto attributeOf(cudaDeviceProp const& device, cudaDeviceAttr attribute) -> int
        {
            std::pair<cudaDeviceAttr, int> const values[] = {
                {cudaDevAttrComputeCapabilityMajor, device.major},
                {cudaDevAttrComputeCapabilityMinor, device.minor},
                {cudaDevAttrMultiProcessorCount, device.multiProcessorCount},
                {cudaDevAttrWarpSize, device.warpSize},
                {cudaDevAttrMaxThreadsPerBlock, device.maxThreadsPerBlock},
                {cudaDevAttrMaxBlockDimX, device.maxThreadsDim[0]},
                {cudaDevAttrMaxBlockDimY, device.maxThreadsDim[1]},
                {cudaDevAttrMaxBlockDimZ, device.maxThreadsDim[2]},
                {cudaDevAttrMaxGridDimX, device.maxGridSize[0]},
                {cudaDevAttrMaxGridDimY, device.maxGridSize[1]},
                {cudaDevAttrMaxGridDimZ, device.maxGridSize[2]},
                {cudaDevAttrMaxThreadsPerMultiProcessor, device.maxThreadsPerMultiProcessor},
                {cudaDevAttrMaxSharedMemoryPerBlock, device.sharedMemPerBlock},
                {cudaDevAttrMaxSharedMemoryPerBlockOptin, device.sharedMemPerBlockOptin},
                {cudaDevAttrMaxSharedMemoryPerMultiprocessor, device.sharedMemPerMultiprocessor},
                {cudaDevAttrMemoryPoolsSupported, device.memoryPoolsSupported},
                {cudaDevAttrConcurrentManagedAccess, device.concurrentManagedAccess},
            };
            for(auto const& [known, value] : values)
                if(known == attribute)
                    return value;
            notImplemented(formatted("the cudaDeviceAttr %d", attribute));
        }
    } // namespace
} // namespace ptxrun

using namespace ptxrun;

auto cudaGetDeviceCount(int* count) -> cudaError_t
{
    // The count is also set when the call fails for want of a device.
    if(count != nullptr)
        *count = settings().devices;
    return callDespiteFault([&] { require(count != nullptr); });
}

auto cudaGetDevice(int* device) -> cudaError_t
{
    return callDespiteFault([&] { output(device) = hostThread.device; });
}

auto cudaSetDevice(int device) -> cudaError_t
{
    return callDespiteFault(
        [&]
        {
            requireDevice(device);
            hostThread.device = device;
            startContext();
        });
}

auto cudaGetDeviceProperties(cudaDeviceProp* prop, int device) -> cudaError_t
{
    return callDespiteFault(
        [&]
        {
            requireDevice(device);
            output(prop) = describeDevice();
        });
}

auto cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) -> cudaError_t
{
    return callDespiteFault(
        [&]
        {
            requireDevice(device);
            output(value) = attributeOf(describeDevice(), attr);
        });
}

auto cudaDeviceSynchronize() -> cudaError_t
{
    return call(
        []
        {
            requireNoCaptureOn(hostThread.device);
            requireUnsafeCallsAllowed();
            awaitDevice(hostThread.device);
            requireHealthy(hostThread.device);
        });
}

auto cudaDeviceCanAccessPeer(int* canAccessPeer, int device, int peerDevice) -> cudaError_t
{
    return callDespiteFault(
        [&]
        {
            requireDevice(device);
            requireDevice(peerDevice);
            output(canAccessPeer) = device != peerDevice ? 1 : 0;
        });
}

auto cudaDeviceEnablePeerAccess(int peerDevice, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            requireDevice(peerDevice);
            require(flags == 0);
            require(peerDevice != hostThread.device, cudaErrorInvalidDevice);
            require(peers().emplace(hostThread.device, peerDevice).second, cudaErrorPeerAccessAlreadyEnabled);
        });
}

auto cudaDeviceReset() -> cudaError_t
{
    return callDespiteFault(
        []
        {
            auto const device = hostThread.device;
            requireNoCaptureOn(device);
            awaitDevice(device);
            destroyStreams(device);
            destroyEvents(device);
            destroyArrays(device);
            unloadModules(device);
            memory().reset(device);
            std::erase_if(peers(), [&](auto const& pair) { return pair.first == device || pair.second == device; });
            faultOf(device) = cudaSuccess;
        });
}

auto cudaRuntimeGetVersion(int* runtimeVersion) -> cudaError_t
{
    return callDespiteFault([&] { output(runtimeVersion) = CUDART_VERSION; });
}

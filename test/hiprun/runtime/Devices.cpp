#include "machine/Machine.hpp"
#include "machine/Memory.hpp"
#include "runtime/Allocations.hpp"
#include "runtime/Kernels.hpp"
#include "runtime/Stream.hpp"

#include <algorithm>
#include <limits>

namespace hiprun
{
    namespace
    {
        auto deviceProperties() -> hipDeviceProp_t
        {
            constexpr int largestInt = std::numeric_limits<int>::max();
            hipDeviceProp_t device{};
            std::string_view("hiprun").copy(device.name, sizeof(device.name));
            settings().architecture.copy(device.gcnArchName, sizeof(device.gcnArchName));
            device.totalGlobalMem = memoryBytes;
            device.sharedMemPerBlock = sharedLimit;
            device.maxSharedMemoryPerMultiProcessor = sharedLimit;
            device.warpSize = static_cast<int>(settings().waveSize);
            device.maxThreadsPerBlock = maxBlockThreads;
            device.maxThreadsPerMultiProcessor = threadsPerMultiProcessor;
            device.multiProcessorCount = 2;
            device.memPitch = largestInt;
            device.canMapHostMemory = 1;
            device.managedMemory = 1;
            device.concurrentManagedAccess = 1;
            std::ranges::fill(device.maxThreadsDim, maxBlockThreads);
            std::ranges::fill(device.maxGridSize, largestInt);
            return device;
        }

        auto deviceAttribute(hipDeviceAttribute_t attribute) -> int
        {
            switch(attribute)
            {
            case hipDeviceAttributeMemoryPoolsSupported:
                return 1;
            case hipDeviceAttributeImageSupport:
                return 0;
            default:
                notImplemented(formatted("the hipDeviceAttribute_t %d", attribute));
            }
        }
    } // namespace
} // namespace hiprun

using namespace hiprun;

auto hipGetDeviceCount(int* count) -> hipError_t
{
    if(count != nullptr)
        *count = settings().devices;
    return call([&] { require(count != nullptr); });
}

auto hipGetDevice(int* deviceId) -> hipError_t
{
    return call([&] { output(deviceId) = currentDevice; });
}

auto hipSetDevice(int deviceId) -> hipError_t
{
    return call(
        [&]
        {
            requireDevice(deviceId);
            currentDevice = deviceId;
        });
}

auto hipGetDeviceProperties(hipDeviceProp_t* prop, int deviceId) -> hipError_t
{
    return call(
        [&]
        {
            requireDevice(deviceId);
            output(prop) = deviceProperties();
        });
}

auto hipDeviceGetAttribute(int* pi, hipDeviceAttribute_t attr, int deviceId) -> hipError_t
{
    return call(
        [&]
        {
            requireDevice(deviceId);
            output(pi) = deviceAttribute(attr);
        });
}

auto hipDeviceCanAccessPeer(int* canAccessPeer, int deviceId, int peerDeviceId) -> hipError_t
{
    return call(
        [&]
        {
            requireDevice(deviceId);
            requireDevice(peerDeviceId);
            output(canAccessPeer) = deviceId != peerDeviceId ? 1 : 0;
        });
}

auto hipDeviceEnablePeerAccess(int peerDeviceId, unsigned flags) -> hipError_t
{
    return call(
        [&]
        {
            require(flags == 0);
            requireDevice(peerDeviceId);
            require(peerDeviceId != currentDevice, hipErrorInvalidDevice);
            require(!peerAccess(currentDevice, peerDeviceId).exchange(true), hipErrorPeerAccessAlreadyEnabled);
        });
}

auto hipDeviceSynchronize() -> hipError_t
{
    return call(
        []
        {
            requireNoCaptureAtAll(hipErrorStreamCaptureUnsupported);
            awaitDevice(currentDevice);
        });
}

auto hipDeviceReset() -> hipError_t
{
    return call(
        []
        {
            requireNoCaptureAtAll(hipErrorStreamCaptureUnsupported);
            awaitDevice(currentDevice);
            destroyEvents(currentDevice);
            destroyStreams(currentDevice);
            freeAllOf(currentDevice);
        });
}

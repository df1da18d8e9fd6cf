#include "Abi.hpp"
#include "machine/Memory.hpp"
#include "runtime/Allocations.hpp"
#include "runtime/Stream.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

namespace hiprun
{
    namespace
    {
        auto usedBytes(int device) -> std::atomic<std::size_t>&
        {
            static std::array<std::atomic<std::size_t>, maxDevices> used{};
            return used[static_cast<std::size_t>(device)];
        }

        //! One byte more, so that the address behind an allocation is never in the next one.
        auto mappedBytes(std::size_t bytes) -> std::size_t
        {
            return bytes + 1;
        }

        void allocate(void** result, std::size_t bytes, Space space, int device)
        {
            output(result) = nullptr;
            if(bytes == 0)
                return;
            require(bytes <= memoryBytes - usedBytes(device), hipErrorOutOfMemory);
            int const flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
            void* const first = mmap(nullptr, mappedBytes(bytes), PROT_READ | PROT_WRITE, flags, -1, 0);
            require(first != MAP_FAILED, hipErrorOutOfMemory);
            std::memset(first, static_cast<unsigned char>(garbage), std::min<std::size_t>(bytes, 64 << 20));
            memoryMap().add({static_cast<char*>(first), bytes, space, device});
            usedBytes(device) += bytes;
            *result = first;
        }

        auto allocationAt(void const* first) -> Region
        {
            auto const region = memoryMap().find(first);
            if(!region || region->first != first || region->space == Space::variable)
                undefinedBehaviour(formatted("%p is freed, but no allocation starts there", first));
            return *region;
        }

        //! Returns whether it was still allocated.
        auto releaseIfAllocated(Region const& region) -> bool
        {
            if(!memoryMap().remove(region))
                return false;
            usedBytes(region.device) -= region.bytes;
            munmap(region.first, mappedBytes(region.bytes));
            return true;
        }

        void release(Region const& region)
        {
            if(!releaseIfAllocated(region))
                undefinedBehaviour(formatted("%p is freed twice", static_cast<void*>(region.first)));
        }

        auto freeWhenIdle(void* first, bool isPinned) -> hipError_t
        {
            return call(
                [&]
                {
                    if(first == nullptr)
                        return;
                    auto const region = allocationAt(first);
                    require((region.space == Space::pinned) == isPinned);
                    awaitDevice(region.device);
                    release(region);
                });
        }

        //! What a graph frees is needed by its next run, and so lasts as long as the graph.
        auto keepForGraph(Region const& region) -> Work
        {
            std::shared_ptr<void> const memory(region.first, [region](void*) { releaseIfAllocated(region); });
            return [memory] {};
        }

        //! The addresses of its elements are the handles of the devices' pools.
        constexpr std::array<char, maxDevices> pools{};

        void requirePool(hipMemPool_t pool)
        {
            require(liesWithin(pool, 1, pools.data(), pools.size()));
        }
    } // namespace

    void freeAllOf(int device)
    {
        for(auto const& [first, region] : memoryMap().snapshot())
            if(region.device == device && region.space != Space::variable)
                releaseIfAllocated(region);
    }
} // namespace hiprun

using namespace hiprun;

auto hipMalloc(void** ptr, std::size_t size) -> hipError_t
{
    return call([&] { allocate(ptr, size, Space::device, currentDevice); });
}

auto hipMallocAsync(void** dev_ptr, std::size_t size, hipStream_t stream) -> hipError_t
{
    return call([&] { allocate(dev_ptr, size, Space::pool, streamOf(stream)->device); });
}

auto hipMallocManaged(void** dev_ptr, std::size_t size, unsigned /*flags*/) -> hipError_t
{
    return call(
        [&]
        {
            require(size != 0);
            allocate(dev_ptr, size, Space::managed, currentDevice);
        });
}

auto hipHostMalloc(void** ptr, std::size_t size, unsigned /*flags*/) -> hipError_t
{
    return call([&] { allocate(ptr, size, Space::pinned, currentDevice); });
}

auto hipFree(void* ptr) -> hipError_t
{
    return freeWhenIdle(ptr, false);
}

auto hipHostFree(void* ptr) -> hipError_t
{
    return freeWhenIdle(ptr, true);
}

auto hipFreeAsync(void* dev_ptr, hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            auto const target = streamOf(stream);
            if(dev_ptr == nullptr)
                return;
            auto const region = allocationAt(dev_ptr);
            submit(target, target->capture != nullptr ? keepForGraph(region) : [region] { release(region); });
        });
}

auto hipMemGetInfo(std::size_t* free, std::size_t* total) -> hipError_t
{
    return call(
        [&]
        {
            output(free) = memoryBytes - usedBytes(currentDevice);
            output(total) = memoryBytes;
        });
}

auto hipDeviceGetMemPool(hipMemPool_t* mem_pool, int device) -> hipError_t
{
    return call(
        [&]
        {
            requireDevice(device);
            output(mem_pool) = std::bit_cast<hipMemPool_t>(pools.data() + device);
        });
}

//! A pool keeps no memory, so its threshold has no effect and there is nothing to trim.
auto hipMemPoolSetAttribute(hipMemPool_t mem_pool, hipMemPoolAttr attr, void* value) -> hipError_t
{
    if(attr != hipMemPoolAttrReleaseThreshold)
        notImplemented(formatted("the hipMemPoolAttr %d", attr));
    return call(
        [&]
        {
            requirePool(mem_pool);
            require(value != nullptr);
        });
}

auto hipMemPoolGetAttribute(hipMemPool_t mem_pool, hipMemPoolAttr attr, void* value) -> hipError_t
{
    if(attr != hipMemPoolAttrUsedMemCurrent && attr != hipMemPoolAttrReservedMemCurrent)
        notImplemented(formatted("the hipMemPoolAttr %d", attr));
    return call(
        [&]
        {
            requirePool(mem_pool);
            auto const device = std::bit_cast<char const*>(mem_pool) - pools.data();
            auto& bytes = output(static_cast<std::uint64_t*>(value)) = 0;
            for(auto const& [first, region] : memoryMap().snapshot())
                bytes += region.space == Space::pool && region.device == device ? region.bytes : 0;
        });
}

auto hipMemPoolTrimTo(hipMemPool_t mem_pool, std::size_t /*min_bytes_to_hold*/) -> hipError_t
{
    return call([&] { requirePool(mem_pool); });
}

auto hipMemPrefetchAsync(void const* dev_ptr, std::size_t count, int device, hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            streamOf(stream);
            if(device != hipCpuDeviceId)
                requireDevice(device);
            auto const region = memoryMap().find(dev_ptr);
            require(region && region->space == Space::managed && region->holds(dev_ptr, count));
        });
}

auto hipHostGetDevicePointer(void** devPtr, void* hstPtr, unsigned /*flags*/) -> hipError_t
{
    return call(
        [&]
        {
            auto const region = memoryMap().find(hstPtr);
            require(region && region->isHostAccessible());
            output(devPtr) = hstPtr;
        });
}

//! As before ROCm 6, pageable memory is an error.
auto hipPointerGetAttributes(hipPointerAttribute_t* attributes, void const* ptr) -> hipError_t
{
    return call(
        [&]
        {
            output(attributes) = {};
            auto const region = memoryMap().find(ptr);
            if(!region)
                throw FailedCall<hipError_t>{hipErrorInvalidValue};
            attributes->memoryType = region->isHostAccessible() ? hipMemoryTypeHost : hipMemoryTypeDevice;
            attributes->isManaged = region->space == Space::managed ? 1 : 0;
            attributes->device = region->device;
            attributes->devicePointer = const_cast<void*>(ptr);
        });
}

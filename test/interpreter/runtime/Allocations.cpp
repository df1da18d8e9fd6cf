#include "runtime/Allocations.hpp"
#include "runtime/Stream.hpp"

#include <cstring>

namespace ptxrun
{
    namespace
    {
        auto addAllocationNode(Word bytes, Stream& stream) -> Word
        {
            if(bytes == 0)
                return 0;
            auto const allocation = std::make_shared<GraphMemory>(bytes, stream.device);
            stream.capture->add(stream, allocation->allocating());
            stream.capture->graph.allocations.push_back(allocation);
            return allocation->address();
        }

        void addFreeNode(Word address, Stream& stream)
        {
            auto& capture = *stream.capture;
            auto const own = std::ranges::find(capture.graph.allocations, address, &GraphMemory::address);
            if(own == capture.graph.allocations.end())
            {
                if(auto const other = memory().find(address);
                   other != nullptr && other->origin == Origin::graph && other->address == address)
                    notImplemented("cudaFreeAsync in a capture of memory that another graph allocates");
                capture.fail(cudaErrorInvalidValue);
            }
            if(std::exchange((*own)->isFreedByItsGraph, true))
                capture.fail(cudaErrorInvalidValue);
            capture.add(stream, (*own)->freeing());
        }

        //! The work that frees an allocation outside a graph.
        auto freeing(Allocation const& allocation) -> Work
        {
            if(allocation.origin != Origin::graph)
                return [address = allocation.address] { memory().release(address); };
            auto const entry = unfreedGraphMemory().extract(allocation.address);
            require(!entry.empty());
            return entry.mapped()->freeing();
        }

        void awaitAllDevices()
        {
            for(int device = 0; device != settings().devices; ++device)
                awaitDevice(device);
        }

        //! Managed memory never moves, so a prefetch has only its arguments and its place in the stream.
        void prefetch(void const* first, size_t bytes, cudaStream_t stream)
        {
            auto const allocation = memory().find(addressOf(first));
            require(allocation != nullptr && allocation->origin == Origin::managed);
            require(bytes != 0 && allocation->contains(addressOf(first), bytes));
            auto const target = streamOf(stream);
            if(target->capture != nullptr)
                notImplemented("cudaMemPrefetchAsync in a capture");
            submit(target, nullptr);
        }

        auto describePointer(void const* pointer) -> cudaPointerAttributes
        {
            cudaPointerAttributes attributes{};
            attributes.type = cudaMemoryTypeUnregistered;
            attributes.device = cudaInvalidDeviceId;
            attributes.hostPointer = const_cast<void*>(pointer);
            auto const allocation = memory().find(addressOf(pointer));
            if(allocation == nullptr)
                return attributes;
            attributes.device = allocation->device;
            attributes.devicePointer = attributes.hostPointer;
            if(allocation->isDeviceOnly())
            {
                attributes.type = cudaMemoryTypeDevice;
                attributes.hostPointer = nullptr;
            }
            else
                attributes.type = allocation->origin == Origin::pinned ? cudaMemoryTypeHost : cudaMemoryTypeManaged;
            return attributes;
        }
    } // namespace
} // namespace ptxrun

using namespace ptxrun;

auto cudaMalloc(void** devPtr, size_t size) -> cudaError_t
{
    return call([&] { output(devPtr) = pointerTo(allocate(size, Origin::plain, hostThread.device)); });
}

auto cudaMallocManaged(void** devPtr, size_t size, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            // With concurrent managed access, every stream reaches the memory under either flag.
            require(size != 0 && (flags == cudaMemAttachGlobal || flags == cudaMemAttachHost));
            output(devPtr) = pointerTo(allocate(size, Origin::managed, hostThread.device));
        });
}

auto cudaFree(void* devPtr) -> cudaError_t
{
    return call(
        [&]
        {
            requireUnsafeCallsAllowed();
            if(devPtr == nullptr)
                return;
            auto const allocation
                = allocationAt(addressOf(devPtr), {Origin::plain, Origin::managed, Origin::pool, Origin::graph});
            if(!allocation->isStreamOrdered())
                awaitDevice(allocation->device);
            freeing (*allocation)();
        });
}

auto cudaHostAlloc(void** pHost, size_t size, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            // With unified addressing, all pinned memory is portable and mapped.
            require((flags & ~unsigned{cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined}) == 0);
            output(pHost) = pointerTo(allocate(size, Origin::pinned, hostThread.device));
        });
}

auto cudaMallocHost(void** ptr, size_t size) -> cudaError_t
{
    return cudaHostAlloc(ptr, size, cudaHostAllocDefault);
}

auto cudaFreeHost(void* ptr) -> cudaError_t
{
    return call(
        [&]
        {
            requireUnsafeCallsAllowed();
            if(ptr == nullptr)
                return;
            auto const allocation = allocationAt(addressOf(ptr), {Origin::pinned});
            awaitAllDevices();
            memory().release(allocation->address);
        });
}

auto cudaHostGetDevicePointer(void** pDevice, void* pHost, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            require(flags == 0 && describePointer(pHost).type == cudaMemoryTypeHost);
            output(pDevice) = pHost;
        });
}

auto cudaMallocAsync(void** devPtr, size_t size, cudaStream_t hStream) -> cudaError_t
{
    return call(
        [&]
        {
            auto& block = output(devPtr);
            auto const stream = streamOf(hStream);
            block = pointerTo(
                stream->capture != nullptr ? addAllocationNode(size, *stream)
                                           : allocate(size, Origin::pool, stream->device));
        });
}

auto cudaFreeAsync(void* devPtr, cudaStream_t hStream) -> cudaError_t
{
    return call(
        [&]
        {
            auto const stream = streamOf(hStream);
            if(stream->capture == nullptr)
                requireUnsafeCallsAllowed();
            if(devPtr == nullptr)
                return;
            if(stream->capture != nullptr)
                return addFreeNode(addressOf(devPtr), *stream);
            submit(stream, freeing(*allocationAt(addressOf(devPtr), {Origin::pool, Origin::plain, Origin::graph})));
        });
}

#if CUDART_VERSION >= 13000
auto cudaMemPrefetchAsync(
    void const* devPtr,
    size_t count,
    cudaMemLocation location,
    unsigned flags,
    cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(flags == 0);
            if(location.type == cudaMemLocationTypeDevice)
                requireDevice(location.id);
            else if(location.type != cudaMemLocationTypeHost)
                notImplemented(formatted("a prefetch to the cudaMemLocationType %d", location.type));
            prefetch(devPtr, count, stream);
        });
}
#else
auto cudaMemPrefetchAsync(void const* devPtr, size_t count, int dstDevice, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            if(dstDevice != cudaCpuDeviceId)
                requireDevice(dstDevice);
            prefetch(devPtr, count, stream);
        });
}
#endif

auto cudaMemGetInfo(size_t* free, size_t* total) -> cudaError_t
{
    return call(
        [&]
        {
            output(free) = memory().freeBytes();
            output(total) = Memory::capacity;
        });
}

auto cudaPointerGetAttributes(cudaPointerAttributes* attributes, void const* ptr) -> cudaError_t
{
    return call([&] { output(attributes) = describePointer(ptr); });
}

//! The handle tells allocations apart, but no other process can open it.
auto cudaIpcGetMemHandle(cudaIpcMemHandle_t* handle, void* devPtr) -> cudaError_t
{
    return call(
        [&]
        {
            auto const allocation = memory().find(addressOf(devPtr));
            require(allocation != nullptr && allocation->origin == Origin::plain);
            output(handle) = {};
            std::memcpy(handle->reserved, &allocation->address, sizeof(Word));
        });
}

// Each device has only its default pool, which holds no memory beyond what is in use.

#include "runtime/Capture.hpp"
#include "runtime/Pools.hpp"

#include <set>
#include <span>

namespace ptxrun
{
    namespace
    {
        struct Pools
        {
            //! The device of each pool that has been opened to another, with that one.
            std::set<std::pair<int, int>> opened;
        };

        auto poolOf(int device) -> cudaMemPool_t
        {
            return static_cast<cudaMemPool_t>(pointerTo(static_cast<Word>(device) + 1));
        }

        auto ownerOf(cudaMemPool_t pool) -> int
        {
            require(addressOf(pool) - 1 < static_cast<Word>(settings().devices));
            return static_cast<int>(addressOf(pool) - 1);
        }

        auto deviceAt(cudaMemLocation location) -> int
        {
            if(location.type != cudaMemLocationTypeDevice)
                notImplemented(formatted("access to a pool from the cudaMemLocationType %d", location.type));
            require(location.id >= 0 && location.id < settings().devices);
            return location.id;
        }

        auto isOpen(int owner, int device) -> bool
        {
            return owner == device || lasting<Pools>().opened.contains({owner, device});
        }

        void setAccess(int owner, cudaMemAccessDesc const& access)
        {
            auto const device = deviceAt(access.location);
            if(access.flags == cudaMemAccessFlagsProtRead)
                notImplemented("cudaMemAccessFlagsProtRead");
            if(access.flags == cudaMemAccessFlagsProtReadWrite)
                lasting<Pools>().opened.emplace(owner, device);
            else
            {
                require(access.flags == cudaMemAccessFlagsProtNone && device != owner);
                lasting<Pools>().opened.erase({owner, device});
            }
        }
    } // namespace

    auto isPoolClosedTo(Allocation const& allocation, int device) -> bool
    {
        return allocation.isStreamOrdered() && !isOpen(allocation.device, device);
    }
} // namespace ptxrun

using namespace ptxrun;

auto cudaDeviceGetDefaultMemPool(cudaMemPool_t* memPool, int device) -> cudaError_t
{
    return call(
        [&]
        {
            requireDevice(device);
            output(memPool) = poolOf(device);
        });
}

auto cudaDeviceGetMemPool(cudaMemPool_t* memPool, int device) -> cudaError_t
{
    return cudaDeviceGetDefaultMemPool(memPool, device);
}

auto cudaMemPoolSetAttribute(cudaMemPool_t memPool, cudaMemPoolAttr attr, void* value) -> cudaError_t
{
    return call(
        [&]
        {
            ownerOf(memPool);
            require(value != nullptr);
            if(attr != cudaMemPoolAttrReleaseThreshold)
                notImplemented(formatted("the cudaMemPoolAttr %d", attr));
        });
}

auto cudaMemPoolGetAttribute(cudaMemPool_t memPool, cudaMemPoolAttr attr, void* value) -> cudaError_t
{
    return call(
        [&]
        {
            if(attr != cudaMemPoolAttrUsedMemCurrent && attr != cudaMemPoolAttrReservedMemCurrent)
                notImplemented(formatted("the cudaMemPoolAttr %d", attr));
            output(static_cast<std::uint64_t*>(value)) = memory().bytesInPoolOf(ownerOf(memPool));
        });
}

auto cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t /*minBytesToKeep*/) -> cudaError_t
{
    return call(
        [&]
        {
            ownerOf(memPool);
            requireUnsafeCallsAllowed();
        });
}

auto cudaMemPoolSetAccess(cudaMemPool_t memPool, cudaMemAccessDesc const* descList, size_t count) -> cudaError_t
{
    return call(
        [&]
        {
            auto const owner = ownerOf(memPool);
            require(descList != nullptr || count == 0);
            for(auto const& access : std::span(descList, count))
                setAccess(owner, access);
        });
}

auto cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t memPool, cudaMemLocation* location) -> cudaError_t
{
    return call(
        [&]
        {
            output(flags) = isOpen(ownerOf(memPool), deviceAt(output(location))) ? cudaMemAccessFlagsProtReadWrite
                                                                                 : cudaMemAccessFlagsProtNone;
        });
}

// Copies and memsets. As in ROCm, the addresses tell the direction.

#include "machine/Memory.hpp"
#include "runtime/Stream.hpp"

#include <cstring>

namespace hiprun
{
    namespace
    {
        //! One side of a copy.
        struct Rows
        {
            Rows(void const* start, std::size_t rowBytes, std::size_t sliceBytes = 0)
                : first(static_cast<char*>(const_cast<void*>(start)))
                , rowPitch(rowBytes)
                , slicePitch(sliceBytes)
                , region(memoryMap().find(start))
            {
            }

            [[nodiscard]] auto at(std::size_t row, std::size_t slice) const -> char*
            {
                return first + row * rowPitch + slice * slicePitch;
            }

            void requireRoomFor(hipExtent size) const
            {
                auto const span = (size.height - 1) * rowPitch + (size.depth - 1) * slicePitch + size.width;
                require(first != nullptr && size.width <= rowPitch && (!region || region->holds(first, span)));
            }

            //! For when the work runs.
            void requireAlive() const
            {
                if(auto const current = memoryMap().find(first);
                   region && (!current || current->serial != region->serial))
                    undefinedBehaviour(
                        formatted("a copy or memset reaches %p after it is freed", static_cast<void*>(first)));
            }

            char* first;
            std::size_t rowPitch;
            std::size_t slicePitch;
            //! None for pageable memory.
            std::optional<Region> region;
        };

        auto isEmpty(hipExtent size) -> bool
        {
            return size.width == 0 || size.height == 0 || size.depth == 0;
        }

        //! With pageable memory on either side, the call waits for the copy.
        auto copy(Rows const& to, Rows const& from, hipExtent size, hipStream_t handle) -> Position
        {
            auto const stream = streamOf(handle);
            if(isEmpty(size))
                return {};
            to.requireRoomFor(size);
            from.requireRoomFor(size);
            auto const work = [=]
            {
                to.requireAlive();
                from.requireAlive();
                for(std::size_t slice = 0; slice != size.depth; ++slice)
                    for(std::size_t row = 0; row != size.height; ++row)
                        std::memcpy(to.at(row, slice), from.at(row, slice), size.width);
            };
            auto end = submit(stream, work);
            if(!to.region || !from.region)
                await(end);
            return end;
        }

        auto copyBytes(void* to, void const* from, std::size_t bytes, hipStream_t stream) -> Position
        {
            return copy({to, bytes}, {from, bytes}, {bytes, 1, 1}, stream);
        }

        auto set(Rows const& to, int byte, hipExtent size, hipStream_t handle) -> Position
        {
            auto const stream = streamOf(handle);
            if(isEmpty(size))
                return {};
            require(to.region.has_value());
            to.requireRoomFor(size);
            return submit(
                stream,
                [=]
                {
                    to.requireAlive();
                    for(std::size_t row = 0; row != size.height; ++row)
                        std::memset(to.at(row, 0), byte, size.width);
                });
        }

        auto rowsOf(hipPitchedPtr const& memory, hipPos const& start) -> Rows
        {
            auto const slicePitch = memory.pitch * memory.ysize;
            auto const offset = start.x + start.y * memory.pitch + start.z * slicePitch;
            return {static_cast<char*>(memory.ptr) + offset, memory.pitch, slicePitch};
        }

        void requireOwner(void const* address, int device)
        {
            requireDevice(device);
            auto const region = memoryMap().find(address);
            if(region && !region->isHostAccessible() && region->device != device)
                undefinedBehaviour(
                    formatted("a peer copy names device %d for memory of device %d", device, region->device));
        }
    } // namespace
} // namespace hiprun

using namespace hiprun;

auto hipMemcpyAsync(void* dst, void const* src, std::size_t sizeBytes, hipMemcpyKind /*kind*/, hipStream_t stream)
    -> hipError_t
{
    return call([&] { copyBytes(dst, src, sizeBytes, stream); });
}

auto hipMemcpyWithStream(void* dst, void const* src, std::size_t sizeBytes, hipMemcpyKind /*kind*/, hipStream_t stream)
    -> hipError_t
{
    return call(
        [&]
        {
            requireNoCaptureAtAll(hipErrorStreamCaptureImplicit);
            await(copyBytes(dst, src, sizeBytes, stream));
        });
}

auto hipMemcpy(void* dst, void const* src, std::size_t sizeBytes, hipMemcpyKind kind) -> hipError_t
{
    return hipMemcpyWithStream(dst, src, sizeBytes, kind, nullptr);
}

auto hipMemcpyPeerAsync(
    void* dst,
    int dstDeviceId,
    void const* src,
    int srcDevice,
    std::size_t sizeBytes,
    hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            requireOwner(dst, dstDeviceId);
            requireOwner(src, srcDevice);
            copyBytes(dst, src, sizeBytes, stream);
        });
}

auto hipMemcpy2DAsync(
    void* dst,
    std::size_t dpitch,
    void const* src,
    std::size_t spitch,
    std::size_t width,
    std::size_t height,
    hipMemcpyKind /*kind*/,
    hipStream_t stream) -> hipError_t
{
    return call([&] { copy({dst, dpitch}, {src, spitch}, {width, height, 1}, stream); });
}

auto hipMemcpy3DAsync(hipMemcpy3DParms const* p, hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            require(p != nullptr);
            if(p->srcArray != nullptr || p->dstArray != nullptr)
                notImplemented("a copy with an array");
            copy(rowsOf(p->dstPtr, p->dstPos), rowsOf(p->srcPtr, p->srcPos), p->extent, stream);
        });
}

auto hipMemsetAsync(void* dst, int value, std::size_t sizeBytes, hipStream_t stream) -> hipError_t
{
    return call([&] { set({dst, sizeBytes}, value, {sizeBytes, 1, 1}, stream); });
}

auto hipMemset(void* dst, int value, std::size_t sizeBytes) -> hipError_t
{
    return call(
        [&]
        {
            requireNoCaptureAtAll(hipErrorStreamCaptureImplicit);
            await(set({dst, sizeBytes}, value, {sizeBytes, 1, 1}, nullptr));
        });
}

auto hipMemset2DAsync(
    void* dst,
    std::size_t pitch,
    int value,
    std::size_t width,
    std::size_t height,
    hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            require(streamOf(stream)->capture == nullptr); // Before ROCm 6.2.
            Rows const to(dst, pitch);
            if(height > 1 && to.region && to.region->isHostAccessible())
                unreliable("a 2-D memset of pinned or managed memory sets only the first row");
            set(to, value, {width, height, 1}, stream);
        });
}

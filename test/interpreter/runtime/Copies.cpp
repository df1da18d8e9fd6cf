// Copies and fills. The host waits only where the runtime promises that it does.

#include "runtime/Allocations.hpp"
#include "runtime/Limits.hpp"
#include "runtime/Pools.hpp"
#include "runtime/Region.hpp"
#include "runtime/Registry.hpp"
#include "runtime/Stream.hpp"

namespace ptxrun
{
    namespace
    {
        //! How the call's name ends: plainly, in Async, or in PeerAsync.
        enum class Variant : std::uint8_t
        {
            synchronous,
            asynchronous,
            betweenPeers
        };

        //! Pinned and managed memory pass for either side.
        void requireDirection(cudaMemcpyKind kind, Region const& to, Region const& from)
        {
            require(kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
            auto const contradicts
                = [](Region const& side, bool onDevice) { return onDevice ? side.isPageable() : side.isDeviceOnly(); };
            bool const toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
            bool const fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
            if(kind != cudaMemcpyDefault && (contradicts(to, toDevice) || contradicts(from, fromDevice)))
                undefinedBehaviour(formatted("the cudaMemcpyKind %d does not match the pointers of a copy", kind));
        }

        //! Only the calls that name both devices reach into a pool that is closed to the other side.
        void requireOpenPools(Region const& to, Region const& from)
        {
            if(to.isDeviceOnly() && from.isDeviceOnly())
                require(
                    !isPoolClosedTo(*to.allocation(), from.allocation()->device)
                    && !isPoolClosedTo(*from.allocation(), to.allocation()->device));
        }

        //! For a call that names the device of the memory at `pointer`.
        void requireOwner(int device, void const* pointer)
        {
            requireDevice(device);
            auto const allocation = memory().find(addressOf(pointer));
            require(allocation != nullptr);
            if(allocation->isDeviceOnly() && allocation->device != device)
                undefinedBehaviour(
                    formatted("a copy names device %d for memory of device %d", device, allocation->device));
        }

        //! Pageable memory is read at once, whatever the stream still has to do.
        auto stagedCopy(Region const& to, Region const& from) -> Work
        {
            auto const shape = from.shape();
            auto const buffer = std::make_shared<std::vector<std::byte>>(shape.rowBytes * shape.rows * shape.slices);
            Region const staged(addressOf(buffer->data()), shape, shape.rowBytes, shape.rowBytes * shape.rows);
            staged.copyFrom(from);
            return [to, staged, keptAlive = buffer] { to.copyFrom(staged); };
        }

        void copy(Region const& to, Region const& from, cudaMemcpyKind kind, cudaStream_t handle, Variant variant)
        {
            requireDirection(kind, to, from);
            auto const stream = streamOf(handle);
            // No kind of node takes the arguments of a copy between peers, and the header promises no capture of one.
            if(variant == Variant::betweenPeers)
                requireNotCapturing(*stream);
            else
                requireOpenPools(to, from);
            bool hostWaits = to.isPageable() || (to.isOnHost() && from.isOnHost());
            if(variant == Variant::synchronous)
            {
                requireLegacyStreamUsable(stream->device);
                requireUnsafeCallsAllowed();
                hostWaits = !to.isDeviceOnly() || !from.isDeviceOnly();
            }

            bool const stages = from.isPageable() && !hostWaits && stream->capture == nullptr;
            auto const end = submit(stream, stages ? stagedCopy(to, from) : Work([to, from] { to.copyFrom(from); }));
            if(!hostWaits)
                return;
            await(end);
            requireHealthy(stream->device);
        }

        void copyBytes(Word to, Word from, Word bytes, cudaMemcpyKind kind, cudaStream_t stream, Variant variant)
        {
            if(bytes != 0)
                copy({to, {bytes}}, {from, {bytes}}, kind, stream, variant);
        }

        auto insideVariable(void const* symbol, Word offset, Word bytes) -> Word
        {
            auto const variable = variableOf(symbol);
            require(offset <= variable.bytes && bytes <= variable.bytes - offset);
            return variable.offset + offset;
        }

        void copyToSymbol(
            void const* symbol,
            void const* from,
            Slot range,
            cudaMemcpyKind kind,
            cudaStream_t stream,
            Variant variant)
        {
            require(kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost, cudaErrorInvalidMemcpyDirection);
            copyBytes(
                insideVariable(symbol, range.offset, range.bytes),
                addressOf(from),
                range.bytes,
                kind,
                stream,
                variant);
        }

        void copyFromSymbol(
            void* to,
            void const* symbol,
            Slot range,
            cudaMemcpyKind kind,
            cudaStream_t stream,
            Variant variant)
        {
            require(kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice, cudaErrorInvalidMemcpyDirection);
            copyBytes(
                addressOf(to),
                insideVariable(symbol, range.offset, range.bytes),
                range.bytes,
                kind,
                stream,
                variant);
        }

        auto pitchedRegion(cudaPitchedPtr const& pitched, cudaPos position, Shape shape) -> Region
        {
            require(
                position.x + shape.rowBytes <= pitched.pitch && pitched.pitch <= limits::pitchBytes,
                cudaErrorInvalidPitchValue);
            require((shape.slices == 1 && position.z == 0) || position.y + shape.rows <= pitched.ysize);
            auto const slicePitch = pitched.pitch * pitched.ysize;
            auto const offset = position.z * slicePitch + position.y * pitched.pitch + position.x;
            return {addressOf(pitched.ptr) + offset, shape, pitched.pitch, slicePitch};
        }

        auto arrayRegion(Array const& array, cudaPos position, Shape shape) -> Region
        {
            auto const rowPitch = array.extents[0] * array.texelBytes();
            position.x *= array.texelBytes();
            require(position.x + shape.rowBytes <= rowPitch && position.y + shape.rows <= array.extents[1]);
            return pitchedRegion({pointerTo(array.texels), rowPitch, rowPitch, array.extents[1]}, position, shape);
        }

        void copy3D(cudaMemcpy3DParms const& order, cudaStream_t stream)
        {
            // With an array on either side, the width counts its texels.
            auto const eitherArray = order.dstArray != nullptr ? order.dstArray : order.srcArray;
            auto const unit = eitherArray != nullptr ? arrayOf(eitherArray).texelBytes() : 1;
            Shape const shape{order.extent.width * unit, order.extent.height, order.extent.depth};
            if(shape.isEmpty())
                return;
            auto const side = [&](cudaArray_t array, cudaPitchedPtr const& pitched, cudaPos position)
            {
                require((array == nullptr) != (pitched.ptr == nullptr));
                if(array == nullptr)
                    return pitchedRegion(pitched, position, shape);
                require(arrayOf(array).texelBytes() == unit);
                return arrayRegion(arrayOf(array), position, shape);
            };
            auto const to = side(order.dstArray, order.dstPtr, order.dstPos);
            copy(to, side(order.srcArray, order.srcPtr, order.srcPos), order.kind, stream, Variant::asynchronous);
        }

        void fill(void* first, Word pitch, int byte, Shape shape, cudaStream_t stream, Variant variant)
        {
            if(shape.isEmpty())
                return;
            Region const target(addressOf(first), shape, pitch);
            require(!target.isPageable() && (shape.rows == 1 || shape.rowBytes <= pitch));
            auto const end = submit(streamOf(stream), [target, byte] { target.fill(byte); });
            if(variant == Variant::synchronous && target.isOnHost())
                await(end);
        }
    } // namespace
} // namespace ptxrun

using namespace ptxrun;

auto cudaMemcpy(void* dst, void const* src, size_t count, cudaMemcpyKind kind) -> cudaError_t
{
    return call([&] { copyBytes(addressOf(dst), addressOf(src), count, kind, nullptr, Variant::synchronous); });
}

auto cudaMemcpyAsync(void* dst, void const* src, size_t count, cudaMemcpyKind kind, cudaStream_t stream) -> cudaError_t
{
    return call([&] { copyBytes(addressOf(dst), addressOf(src), count, kind, stream, Variant::asynchronous); });
}

auto cudaMemcpy2DAsync(
    void* dst,
    size_t dpitch,
    void const* src,
    size_t spitch,
    size_t width,
    size_t height,
    cudaMemcpyKind kind,
    cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(
                width <= std::min(dpitch, spitch) && std::max(dpitch, spitch) <= limits::pitchBytes,
                cudaErrorInvalidPitchValue);
            if(Shape const shape{width, height}; !shape.isEmpty())
                copy(
                    {addressOf(dst), shape, dpitch},
                    {addressOf(src), shape, spitch},
                    kind,
                    stream,
                    Variant::asynchronous);
        });
}

auto cudaMemcpy3DAsync(cudaMemcpy3DParms const* p, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(p != nullptr);
            copy3D(*p, stream);
        });
}

auto cudaMemcpyPeerAsync(void* dst, int dstDevice, void const* src, int srcDevice, size_t count, cudaStream_t stream)
    -> cudaError_t
{
    return call(
        [&]
        {
            if(count == 0)
                return;
            requireOwner(dstDevice, dst);
            requireOwner(srcDevice, src);
            copyBytes(addressOf(dst), addressOf(src), count, cudaMemcpyDefault, stream, Variant::betweenPeers);
        });
}

auto cudaMemcpy3DPeerAsync(cudaMemcpy3DPeerParms const* p, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(p != nullptr);
            if(p->dstArray != nullptr || p->srcArray != nullptr)
                notImplemented("cudaMemcpy3DPeerAsync with an array");
            Shape const shape{p->extent.width, p->extent.height, p->extent.depth};
            if(shape.isEmpty())
                return;
            requireOwner(p->dstDevice, p->dstPtr.ptr);
            requireOwner(p->srcDevice, p->srcPtr.ptr);
            auto const to = pitchedRegion(p->dstPtr, p->dstPos, shape);
            copy(to, pitchedRegion(p->srcPtr, p->srcPos, shape), cudaMemcpyDefault, stream, Variant::betweenPeers);
        });
}

auto cudaMemcpyToSymbol(void const* symbol, void const* src, size_t count, size_t offset, cudaMemcpyKind kind)
    -> cudaError_t
{
    return call([&] { copyToSymbol(symbol, src, {offset, count}, kind, nullptr, Variant::synchronous); });
}

auto cudaMemcpyToSymbolAsync(
    void const* symbol,
    void const* src,
    size_t count,
    size_t offset,
    cudaMemcpyKind kind,
    cudaStream_t stream) -> cudaError_t
{
    return call([&] { copyToSymbol(symbol, src, {offset, count}, kind, stream, Variant::asynchronous); });
}

auto cudaMemcpyFromSymbol(void* dst, void const* symbol, size_t count, size_t offset, cudaMemcpyKind kind)
    -> cudaError_t
{
    return call([&] { copyFromSymbol(dst, symbol, {offset, count}, kind, nullptr, Variant::synchronous); });
}

auto cudaMemcpyFromSymbolAsync(
    void* dst,
    void const* symbol,
    size_t count,
    size_t offset,
    cudaMemcpyKind kind,
    cudaStream_t stream) -> cudaError_t
{
    return call([&] { copyFromSymbol(dst, symbol, {offset, count}, kind, stream, Variant::asynchronous); });
}

auto cudaMemset(void* devPtr, int value, size_t count) -> cudaError_t
{
    return call([&] { fill(devPtr, count, value, {count}, nullptr, Variant::synchronous); });
}

auto cudaMemsetAsync(void* devPtr, int value, size_t count, cudaStream_t stream) -> cudaError_t
{
    return call([&] { fill(devPtr, count, value, {count}, stream, Variant::asynchronous); });
}

auto cudaMemset2DAsync(void* devPtr, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream)
    -> cudaError_t
{
    return call([&] { fill(devPtr, pitch, value, {width, height}, stream, Variant::asynchronous); });
}

// Arrays of one channel, and texture objects on them.

#include "runtime/Allocations.hpp"
#include "runtime/Handles.hpp"
#include "runtime/Limits.hpp"
#include "runtime/Stream.hpp"

#include <algorithm>
#include <cstring>

namespace ptxrun
{
    namespace
    {
        struct Arrays
        {
            Handles<cudaArray_t, Array> created{"array"};
        };

        auto texelTypeOf(cudaChannelFormatDesc const& format) -> Type
        {
            if(format.y != 0 || format.z != 0 || format.w != 0)
                notImplemented("an array of several channels");
            require(format.x == 8 || format.x == 16 || format.x == 32, cudaErrorInvalidChannelDescriptor);
            auto const bits = static_cast<unsigned>(format.x);
            if(format.f == cudaChannelFormatKindSigned)
                return {Type::Kind::signedInteger, bits};
            if(format.f == cudaChannelFormatKindUnsigned)
                return {Type::Kind::unsignedInteger, bits};
            if(format.f != cudaChannelFormatKindFloat || bits != 32)
                notImplemented(formatted("an array of the cudaChannelFormatKind %d with %u bits", format.f, bits));
            return {Type::Kind::floating, bits};
        }

        //! Fails the call unless the extent is within the limits for so many dimensions.
        auto dimensionsOf(cudaExtent extent) -> unsigned
        {
            std::array<Word, 3> const extents{extent.width, extent.height, extent.depth};
            if(extent.depth != 0)
            {
                require(
                    limits::fits(extents, limits::texture3D) || limits::fits(extents, limits::alternativeTexture3D));
                return 3;
            }
            require(
                extent.height != 0 ? limits::fits(extents, limits::texture2D)
                                   : limits::fits(extents, limits::texture1D));
            return extent.height != 0 ? 2 : 1;
        }

        auto createArray(cudaChannelFormatDesc const& format, cudaExtent extent) -> Array
        {
            Array array;
            array.device = hostThread.device;
            array.texelType = texelTypeOf(format);
            array.dimensions = dimensionsOf(extent);
            array.extents = {extent.width, std::max<Word>(extent.height, 1), std::max<Word>(extent.depth, 1)};
            auto const bytes = array.extents[0] * array.extents[1] * array.extents[2] * array.texelBytes();
            array.texels = allocate(bytes, Origin::array, array.device);
            return array;
        }

        auto addressModeOf(cudaTextureDesc const& rules, unsigned axis) -> cudaTextureAddressMode
        {
            auto const mode = rules.addressMode[axis];
            require(mode >= cudaAddressModeWrap && mode <= cudaAddressModeBorder);
            if(mode == cudaAddressModeBorder && rules.borderColor[0] != 0)
                notImplemented("a border colour other than zero");
            if(rules.normalizedCoords == 0 && mode != cudaAddressModeBorder)
                return cudaAddressModeClamp;
            if(mode == cudaAddressModeMirror)
                notImplemented("cudaAddressModeMirror");
            return mode;
        }

        //! The rules for mipmaps, cube maps and anisotropy have no effect on a plain array.
        auto describeTexture(Array const& array, cudaTextureDesc const& rules) -> Texture
        {
            if(rules.readMode != cudaReadModeElementType)
                notImplemented("cudaReadModeNormalizedFloat");
            if(rules.sRGB != 0)
                notImplemented("a texture with sRGB");
            Texture texture{array, {}, rules.filterMode == cudaFilterModeLinear, rules.normalizedCoords != 0};
            require(texture.isLinear || rules.filterMode == cudaFilterModePoint);
            require(!texture.isLinear || array.texelType.isFloating(), cudaErrorInvalidFilterSetting);
            for(unsigned axis = 0; axis != array.dimensions; ++axis)
                texture.addressModes[axis] = addressModeOf(rules, axis);
            return texture;
        }
    } // namespace

    auto arrayOf(cudaArray_t handle) -> Array
    {
        return *lasting<Arrays>().created.at(handle);
    }

    void destroyArrays(int device)
    {
        lasting<Arrays>().created.removeAllOf(device);
    }
} // namespace ptxrun

using namespace ptxrun;

auto cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind f) -> cudaChannelFormatDesc
{
    return {x, y, z, w, f};
}

auto cudaMalloc3DArray(cudaArray_t* array, cudaChannelFormatDesc const* desc, cudaExtent extent, unsigned flags)
    -> cudaError_t
{
    return call(
        [&]
        {
            if(flags != cudaArrayDefault)
                notImplemented(formatted("cudaMalloc3DArray with the flags %#x", flags));
            require(array != nullptr && desc != nullptr);
            *array = lasting<Arrays>().created.add(std::make_shared<Array>(createArray(*desc, extent)));
        });
}

auto cudaFreeArray(cudaArray_t array) -> cudaError_t
{
    return call(
        [&]
        {
            requireUnsafeCallsAllowed();
            if(array == nullptr)
                return;
            auto const freed = lasting<Arrays>().created.remove(array);
            awaitDevice(freed->device);
            memory().release(freed->texels);
        });
}

auto cudaCreateTextureObject(
    cudaTextureObject_t* pTexObject,
    cudaResourceDesc const* pResDesc,
    cudaTextureDesc const* pTexDesc,
    cudaResourceViewDesc const* pResViewDesc) -> cudaError_t
{
    return call(
        [&]
        {
            require(pTexObject != nullptr && pResDesc != nullptr && pTexDesc != nullptr);
            if(pResDesc->resType != cudaResourceTypeArray || pResViewDesc != nullptr)
                notImplemented("a texture on anything but an array, or with a cudaResourceViewDesc");
            auto const texture = describeTexture(arrayOf(pResDesc->res.array.array), *pTexDesc);
            auto const address = allocate(sizeof(texture), Origin::texture, hostThread.device);
            std::memcpy(memory().find(address)->storageAt(address), &texture, sizeof(texture));
            *pTexObject = address;
        });
}

auto cudaDestroyTextureObject(cudaTextureObject_t texObject) -> cudaError_t
{
    return call(
        [&]
        {
            requireUnsafeCallsAllowed();
            if(texObject != 0)
                memory().release(allocationAt(texObject, {Origin::texture})->address);
        });
}

// Copies, device variables, pools and textures.

#include "Support.hpp"

#include <array>

namespace test::memory
{
    __constant__ int factors[3] = {2, 3, 5};
    __device__ int product;

    __global__ void multiplyFactors()
    {
        product = factors[0] * factors[1] * factors[2];
    }

    //! For the texels {0, 4} in the first row and {8, 12} in the second.
    __global__ void sample(Findings* findings, cudaTextureObject_t clampsLinearly, cudaTextureObject_t wraps)
    {
        EXPECT(tex2D<float>(clampsLinearly, 1.5F, 0.5F), 4.0F);
        EXPECT(tex2D<float>(clampsLinearly, 0.75F, 1.0F), 5.0F);
        EXPECT(tex2D<float>(clampsLinearly, -3.0F, 9.0F), 8.0F);
        EXPECT(tex2D<float>(wraps, -0.25F, 1.25F), 4.0F);
    }

    auto createTexture(cudaArray_t array, cudaTextureAddressMode mode, cudaTextureFilterMode filter)
        -> cudaTextureObject_t
    {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = array;
        cudaTextureDesc rules{};
        rules.addressMode[0] = rules.addressMode[1] = mode;
        rules.filterMode = filter;
        rules.normalizedCoords = mode == cudaAddressModeWrap ? 1 : 0;
        cudaTextureObject_t texture = 0;
        REQUIRE_SUCCESS(cudaCreateTextureObject(&texture, &resource, &rules, nullptr));
        return texture;
    }

    DEVICE_TEST("the host reads and writes device variables", "[memory]")
    {
        int value = 7;
        REQUIRE_SUCCESS(cudaMemcpyToSymbol(factors, &value, sizeof(int), sizeof(int)));
        multiplyFactors<<<1, 1>>>();
        REQUIRE_SUCCESS(cudaMemcpyFromSymbol(&value, product, sizeof(int)));
        CHECK(value == 2 * 7 * 5);
        CHECK(cudaMemcpyToSymbol(factors, &value, sizeof(int), sizeof(factors)) == cudaErrorInvalidValue);
        CHECK(cudaMemcpyToSymbol(value, &value, sizeof(int)) == cudaErrorInvalidSymbol);
    }

    DEVICE_TEST("pitched copies and fills leave the gaps between rows alone", "[memory]")
    {
        std::array<char, 4> const dense{1, 2, 3, 4};
        Managed<char> const rows(8);
        REQUIRE_SUCCESS(cudaMemcpy2DAsync(rows.data(), 4, dense.data(), 2, 2, 2, cudaMemcpyDefault));
        REQUIRE_SUCCESS(cudaMemset2DAsync(rows.data() + 3, 4, 9, 1, 2));
        CHECK(rows.values() == std::vector<char>{1, 2, 0, 9, 3, 4, 0, 9});
        CHECK(
            cudaMemcpy2DAsync(rows.data(), 1, dense.data(), 2, 2, 2, cudaMemcpyDefault) == cudaErrorInvalidPitchValue);
    }

    DEVICE_TEST("only the memory of cudaMalloc has an interprocess handle", "[memory]")
    {
        void* plain = nullptr;
        void* pooled = nullptr;
        void* pinned = nullptr;
        Managed<char> const managed;
        REQUIRE_SUCCESS(cudaMalloc(&plain, 8));
        REQUIRE_SUCCESS(cudaMallocAsync(&pooled, 8, nullptr));
        REQUIRE_SUCCESS(cudaMallocHost(&pinned, 8));
        cudaIpcMemHandle_t handle{};
        CHECK(cudaIpcGetMemHandle(&handle, plain) == cudaSuccess);
        CHECK(cudaIpcGetMemHandle(&handle, pooled) == cudaErrorInvalidValue);
        CHECK(cudaIpcGetMemHandle(&handle, pinned) == cudaErrorInvalidValue);
        CHECK(cudaIpcGetMemHandle(&handle, managed.data()) == cudaErrorInvalidValue);
        REQUIRE_SUCCESS(cudaFree(plain));
        REQUIRE_SUCCESS(cudaFreeAsync(pooled, nullptr));
        REQUIRE_SUCCESS(cudaFreeHost(pinned));
    }

    DEVICE_TEST("trimming a pool spares the memory in use", "[memory]")
    {
        void* pooled = nullptr;
        int value = 42;
        REQUIRE_SUCCESS(cudaMallocAsync(&pooled, sizeof(int), nullptr));
        REQUIRE_SUCCESS(cudaMemcpy(pooled, &value, sizeof(int), cudaMemcpyHostToDevice));
        cudaMemPool_t pool = nullptr;
        REQUIRE_SUCCESS(cudaDeviceGetDefaultMemPool(&pool, 0));
        REQUIRE_SUCCESS(cudaMemPoolTrimTo(pool, 0));
        value = 0;
        REQUIRE_SUCCESS(cudaMemcpy(&value, pooled, sizeof(int), cudaMemcpyDeviceToHost));
        CHECK(value == 42);
        REQUIRE_SUCCESS(cudaFreeAsync(pooled, nullptr));
    }

    DEVICE_TEST("an array may be as large as the device's limits, and no larger", "[memory]")
    {
        cudaDeviceProp device{};
        REQUIRE_SUCCESS(cudaGetDeviceProperties(&device, 0));
        std::size_t const excess = GENERATE(0, 1);
        auto const format = cudaCreateChannelDesc<float>();
        for(auto const extent :
            {cudaExtent{device.maxTexture1D + excess, 0, 0},
             cudaExtent{1, device.maxTexture2D[1] + excess, 0},
             cudaExtent{device.maxTexture3D[0] + excess, 1, 1}})
        {
            cudaArray_t array = nullptr;
            CHECK(cudaMalloc3DArray(&array, &format, extent) == (excess == 0 ? cudaSuccess : cudaErrorInvalidValue));
            REQUIRE_SUCCESS(cudaFreeArray(array));
        }
    }

    DEVICE_TEST("textures filter, clamp and wrap", "[memory]")
    {
        std::array<float, 4> texels{0, 4, 8, 12};
        auto const format = cudaCreateChannelDesc<float>();
        cudaMemcpy3DParms copy{};
        REQUIRE_SUCCESS(cudaMalloc3DArray(&copy.dstArray, &format, {2, 2, 0}));
        copy.srcPtr = {texels.data(), 2 * sizeof(float), 2, 2};
        copy.extent = {2, 2, 1};
        copy.kind = cudaMemcpyHostToDevice;
        REQUIRE_SUCCESS(cudaMemcpy3DAsync(&copy));
        auto const clampsLinearly = createTexture(copy.dstArray, cudaAddressModeClamp, cudaFilterModeLinear);
        auto const wraps = createTexture(copy.dstArray, cudaAddressModeWrap, cudaFilterModePoint);
        checkKernel(sample, 1, clampsLinearly, wraps);
        REQUIRE_SUCCESS(cudaDestroyTextureObject(clampsLinearly));
        REQUIRE_SUCCESS(cudaDestroyTextureObject(wraps));
        REQUIRE_SUCCESS(cudaFreeArray(copy.dstArray));
    }
} // namespace test::memory

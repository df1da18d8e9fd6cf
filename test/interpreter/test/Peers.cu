// Copies between two devices. CMakeLists.txt runs these with that many.

#include "Support.hpp"

namespace test::peers
{
    //! Four bytes from the pool of device 1, which hold 7, and four plain ones on device 0.
    struct TwoDevices : WithDevice
    {
        void* pooled = nullptr;
        void* plain = nullptr;
        cudaMemPool_t pool = nullptr;

        TwoDevices()
        {
            REQUIRE_SUCCESS(cudaSetDevice(1));
            REQUIRE_SUCCESS(cudaDeviceGetDefaultMemPool(&pool, 1));
            REQUIRE_SUCCESS(cudaMallocAsync(&pooled, 4, nullptr));
            REQUIRE_SUCCESS(cudaMemset(pooled, 7, 4));
            REQUIRE_SUCCESS(cudaDeviceSynchronize());
            REQUIRE_SUCCESS(cudaSetDevice(0));
            REQUIRE_SUCCESS(cudaMalloc(&plain, 4));
        }

        TwoDevices(TwoDevices const&) = delete;
        auto operator=(TwoDevices const&) -> TwoDevices& = delete;

        ~TwoDevices()
        {
            cudaFree(pooled);
            cudaFree(plain);
        }

        [[nodiscard]] auto hasArrived() const -> bool
        {
            int value = 0;
            REQUIRE_SUCCESS(cudaMemcpy(&value, plain, 4, cudaMemcpyDeviceToHost));
            return value == 0x0707'0707;
        }

        //! For the parameters of either kind of 3-D copy.
        template<typename TParameters>
        [[nodiscard]] auto inThreeDimensions() const -> TParameters
        {
            TParameters copy{};
            copy.dstPtr = {plain, 2, 2, 1};
            copy.srcPtr = {pooled, 2, 2, 1};
            copy.extent = {2, 1, 2};
            return copy;
        }
    };

    TEST_CASE_METHOD(TwoDevices, "a plain copy between devices needs an open pool", "[.][peers]")
    {
        int canAccess = 0;
        REQUIRE_SUCCESS(cudaDeviceCanAccessPeer(&canAccess, 0, 1));
        CHECK(canAccess == 1);
        auto const flags = GENERATE(cudaMemAccessFlagsProtReadWrite, cudaMemAccessFlagsProtNone);
        cudaMemAccessDesc access{{cudaMemLocationTypeDevice, 0}, flags};
        REQUIRE_SUCCESS(cudaMemPoolSetAccess(pool, &access, 1));
        auto granted = cudaMemAccessFlagsProtRead;
        REQUIRE_SUCCESS(cudaMemPoolGetAccess(&granted, pool, &access.location));
        CHECK(granted == flags);

        bool const isOpen = flags == cudaMemAccessFlagsProtReadWrite;
        auto const expected = isOpen ? cudaSuccess : cudaErrorInvalidValue;
        auto copy = inThreeDimensions<cudaMemcpy3DParms>();
        copy.kind = cudaMemcpyDefault;
        CHECK(cudaMemcpyAsync(plain, pooled, 4, cudaMemcpyDefault) == expected);
        CHECK(cudaMemcpy2DAsync(pooled, 2, plain, 2, 2, 2, cudaMemcpyDefault) == expected);
        CHECK(cudaMemcpy3DAsync(&copy) == expected);
        CHECK(hasArrived() == isOpen);
    }

    TEST_CASE_METHOD(TwoDevices, "a copy between peers reaches a closed pool", "[.][peers]")
    {
        auto copy = inThreeDimensions<cudaMemcpy3DPeerParms>();
        copy.srcDevice = 1;
        bool const isFlat = GENERATE(true, false);
        REQUIRE_SUCCESS(isFlat ? cudaMemcpyPeerAsync(plain, 0, pooled, 1, 4) : cudaMemcpy3DPeerAsync(&copy));
        CHECK(hasArrived());
    }

    TEST_CASE_METHOD(TwoDevices, "a copy between peers cannot be captured", "[.][peers]")
    {
        Stream const stream;
        REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        CHECK(cudaMemcpyPeerAsync(plain, 0, pooled, 1, 4, stream) == cudaErrorStreamCaptureUnsupported);
        cudaGraph_t graph = nullptr;
        CHECK(cudaStreamEndCapture(stream, &graph) == cudaErrorStreamCaptureInvalidated);
    }
} // namespace test::peers

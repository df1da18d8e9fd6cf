// Planted mistakes. A GPU lets most of them pass, so these cases are hidden unless their tag is named.

#include "Support.hpp"

#undef NDEBUG
#include <cassert>

namespace test::faults
{
    __global__ void storeAt(int* target)
    {
        *target = 1;
    }

    __global__ void overrunShared(int index)
    {
        __shared__ int volatile slots[4];
        slots[index] = slots[0];
    }

    __global__ void overrunLocal(int index)
    {
        int volatile slots[4] = {};
        slots[index] = slots[0];
    }

    __global__ void waitAtTwoBarriers()
    {
        asm volatile("bar.sync %0;" : : "r"(threadIdx.x / 32));
    }

    __global__ void waitForAbsentLane()
    {
        if(threadIdx.x == 0)
            __syncwarp();
        else
            __syncthreads();
    }

    __global__ void shuffleOutsideMask(int* result)
    {
        *result = __shfl_sync(1, *result, 0);
    }

    __global__ void assertPositive(int value)
    {
        assert(value > 0);
    }

    //! How the work so far has ended. A fault outlasts the call that reports it, until the device is reset.
    auto outcome() -> cudaError_t
    {
        auto const status = cudaDeviceSynchronize();
        CHECK(cudaFree(nullptr) == status);
        REQUIRE_SUCCESS(cudaDeviceReset());
        CHECK(cudaFree(nullptr) == cudaSuccess);
        return status;
    }

    auto storeInto(void* target) -> cudaError_t
    {
        storeAt<<<1, 1>>>(static_cast<int*>(target));
        return outcome();
    }

    auto allocate(std::size_t bytes) -> char*
    {
        char* memory = nullptr;
        REQUIRE_SUCCESS(cudaMalloc(&memory, bytes));
        return memory;
    }

    DEVICE_TEST("a kernel reaches live allocations and nothing else", "[.][faults]")
    {
        CHECK(storeInto(allocate(8) + 4) == cudaSuccess);
        CHECK(storeInto(allocate(8) + 8) == cudaErrorIllegalAddress);
        CHECK(storeInto(allocate(7) + 4) == cudaErrorIllegalAddress);
        CHECK(storeInto(allocate(8) - 4) == cudaErrorIllegalAddress);
        CHECK(storeInto(allocate(8) + 2) == cudaErrorMisalignedAddress);
        int onHost = 0;
        CHECK(storeInto(&onHost) == cudaErrorIllegalAddress);

        auto* const freed = allocate(8);
        REQUIRE_SUCCESS(cudaFree(freed));
        CHECK(storeInto(freed) == cudaErrorIllegalAddress);
        auto* const lostInReset = allocate(8);
        REQUIRE_SUCCESS(cudaDeviceReset());
        CHECK(storeInto(lostInReset) == cudaErrorIllegalAddress);
    }

    DEVICE_TEST("shared variables and local memory have bounds", "[.][faults]")
    {
        auto const kernel = GENERATE(&overrunShared, &overrunLocal);
        auto const index = GENERATE(-1, 3, 4);
        kernel<<<1, 1>>>(index);
        CHECK((outcome() == cudaSuccess) == (index == 3));
    }

    DEVICE_TEST("threads that cannot meet are a fault", "[.][faults]")
    {
        waitAtTwoBarriers<<<1, 64>>>();
        CHECK(outcome() == cudaErrorLaunchTimeout);
        waitForAbsentLane<<<1, 2>>>();
        CHECK(outcome() == cudaErrorLaunchTimeout);
        shuffleOutsideMask<<<1, 2>>>(reinterpret_cast<int*>(allocate(4)));
        CHECK(outcome() == cudaErrorIllegalInstruction);
    }

    DEVICE_TEST("after a failed assertion, callbacks run and host functions do not", "[.][faults]")
    {
        auto seen = cudaSuccess;
        bool ran = false;
        {
            Gate const gate(nullptr);
            assertPositive<<<1, 1>>>(0);
            auto const callback
                = [](cudaStream_t, cudaError_t status, void* to) { *static_cast<cudaError_t*>(to) = status; };
            REQUIRE_SUCCESS(cudaStreamAddCallback(nullptr, callback, &seen, 0));
            REQUIRE_SUCCESS(cudaLaunchHostFunc(nullptr, [](void* flag) { *static_cast<bool*>(flag) = true; }, &ran));
        }
        CHECK(outcome() == cudaErrorAssert);
        CHECK(seen == cudaErrorAssert);
        CHECK(!ran);
    }

    DEVICE_TEST("fresh memory holds junk, and a copy stays within its allocation", "[.][faults]")
    {
        auto* const memory = allocate(4);
        unsigned values[2] = {};
        REQUIRE_SUCCESS(cudaMemcpy(values, memory, 4, cudaMemcpyDeviceToHost));
        CHECK(values[0] == 0xCDCD'CDCD);
        CHECK(cudaMemcpy(values, memory, 5, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
        REQUIRE_SUCCESS(cudaFree(memory));
        CHECK(cudaMemcpy(values, memory, 4, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
    }

    DEVICE_TEST("a launch stays within the limits of the device and the kernel", "[.][faults]")
    {
        auto const launch = [](unsigned threads, std::size_t sharedBytes)
        {
            assertPositive<<<1, threads, sharedBytes>>>(1);
            return cudaGetLastError();
        };
        CHECK(launch(1024, 48 << 10) == cudaSuccess);
        CHECK(launch(1025, 0) == cudaErrorInvalidConfiguration);
        CHECK(launch(1, (48 << 10) + 1) == cudaErrorInvalidValue);
        REQUIRE_SUCCESS(cudaFuncSetAttribute(assertPositive, cudaFuncAttributeMaxDynamicSharedMemorySize, 100 << 10));
        CHECK(launch(1, 100 << 10) == cudaSuccess);
        REQUIRE_SUCCESS(cudaFuncSetAttribute(assertPositive, cudaFuncAttributeMaxDynamicSharedMemorySize, 0));
        CHECK(launch(1, 1) == cudaErrorInvalidValue);
        CHECK(outcome() == cudaSuccess);
    }
} // namespace test::faults

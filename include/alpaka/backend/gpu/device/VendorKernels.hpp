#pragma once

// The GPU's entry points, for nvcc and hipcc.

#include "alpaka/backend/gpu/Launcher.hpp"
#include "alpaka/backend/gpu/device/GlobalCopies.hpp"
#include "alpaka/backend/gpu/device/HostAlgorithms.hpp"
#include "alpaka/backend/gpu/device/HostBuiltins.hpp"

#if ALPAKA_DEVICE_COMPILER
#    if defined(__HIP__)
#        define ALPAKA_VENDOR(name) hip##name
#        define ALPAKA_GRID_CONSTANT
#    else
#        define ALPAKA_VENDOR(name) cuda##name
// Lets a kernel take the address of an argument without a copy in local memory. CUDA 12 compiles for 5.2 by default,
// and clang 19 warns that it ignores the attribute.
#        if (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700) || (!defined(__NVCC__) && __clang_major__ < 20)
#            define ALPAKA_GRID_CONSTANT
#        else
#            define ALPAKA_GRID_CONSTANT __grid_constant__
#        endif
#    endif

namespace alpaka::detail
{
#    if !defined(__HIP__)
    //! A template, so that a file that never uses it reserves no constant memory.
    template<typename TFile>
    static __constant__ ConstantPool deviceConstantPool;
#    endif

    template<typename TApi>
    struct DeviceHardware
    {
#    define ALPAKA_AXIS_OF(name, builtin)                                               \
        __device__ ALPAKA_FN_INLINE static auto name(std::size_t axis) -> std::uint32_t \
        {                                                                               \
            return axis == 0 ? +builtin.x : axis == 1 ? +builtin.y : +builtin.z;        \
        }
        ALPAKA_AXIS_OF(blockIndex, blockIdx)
        ALPAKA_AXIS_OF(threadIndex, threadIdx)
        ALPAKA_AXIS_OF(blockSize, blockDim)
        ALPAKA_AXIS_OF(gridSize, gridDim)
#    undef ALPAKA_AXIS_OF

        __device__ static auto block() -> typename TApi::Block
        {
            return {};
        }

        template<typename TJob, typename TAt>
        __device__ ALPAKA_FN_INLINE static void run(TJob const& job, TAt const& at, ThreadResources const& resources)
        {
            job.run(at, resources);
        }

        //! On AMD GPUs any read-only memory may be cast to the constant address space, which allows scalar loads.
        __device__ ALPAKA_FN_INLINE static auto readOnly(std::byte const* memory) -> std::byte const*
        {
#    if defined(__HIP__)
            using InConstantSpace = std::byte const __attribute__((address_space(4)))*;
            // Through an integer: the compiler would fold a cast there and back.
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            return (std::byte const*)reinterpret_cast<InConstantSpace>(addressOf(memory));
#    else
            return memory;
#    endif
        }

#    if !defined(__HIP__)
        template<typename TFile>
        __device__ ALPAKA_FN_INLINE static auto constantPool() -> std::byte const*
        {
            return deviceConstantPool<TFile>.bytes;
        }
#    endif
    };

    template<typename TApi, typename TParameter>
    __device__ ALPAKA_FN_INLINE void runProgram(TParameter const& parameter)
    {
        // Checked here too: if host and device lay the job out differently, the thread may never reach its kernel.
        requireHostLayout<typename TParameter::Program::Job>();
#    if ALPAKA_DEVICE_PASS
        if constexpr(isLabelled<typename TParameter::Program::Job>)
            detail::announceLabel(parameter.program.job.label);
        else if constexpr(TParameter::Program::Job::checked)
            announceKernel<typename TParameter::Program::Job::Kernel>();
#    endif
        parameter.program(DeviceHardware<TApi>{}, parameter.resources(DeviceHardware<TApi>{}));
    }

    template<typename TApi, typename TParameter>
    __global__ void kernel(ALPAKA_GRID_CONSTANT TParameter const parameter)
    {
        detail::runProgram<TApi>(parameter);
    }

    //! An entry point of its own, because HIP refuses a bound of 0.
    template<typename TApi, typename TParameter>
    __global__ void __launch_bounds__(TParameter::Program::maxThreads)
        boundedKernel(ALPAKA_GRID_CONSTANT TParameter const parameter)
    {
        detail::runProgram<TApi>(parameter);
    }

    template<typename TApi>
    struct KernelCalls<TApi, std::enable_if_t<std::is_same_v<typename TApi::Status, ALPAKA_VENDOR(Error_t)>>>
    {
        using Status = typename TApi::Status;

#    if defined(__HIP__)
        static constexpr bool hasConstantPool = false;
        static constexpr std::size_t maxParameterBytes = 4096;
#    else
        static constexpr bool hasConstantPool = true;
        static constexpr std::size_t maxParameterBytes = 32764;

        template<typename TFile>
        static auto constantPool(void** address) -> Status
        {
            return cudaGetSymbolAddress(address, deviceConstantPool<TFile>);
        }
#    endif

        template<typename TParameter>
        static auto launch(TParameter& parameter, LaunchSizes const& sizes, typename TApi::Stream stream) -> Status
        {
            LateGlobals<TApi>::beforeLaunch();
            void* parameters[] = {&parameter};
            dim3 const blocks(sizes.blocks[0], sizes.blocks[1], sizes.blocks[2]);
            dim3 const threads(sizes.threads[0], sizes.threads[1], sizes.threads[2]);
            return ALPAKA_VENDOR(LaunchKernel)(
                entryPoint<TParameter>(),
                blocks,
                threads,
                parameters,
                roundUp(sizes.sharedBytes, 4),
                stream);
        }

        template<typename TParameter>
        static auto attributes(KernelFunctionAttributes& result) -> Status
        {
            ALPAKA_VENDOR(FuncAttributes) native{};
            auto const status = ALPAKA_VENDOR(FuncGetAttributes)(&native, entryPoint<TParameter>());
            result.constSizeBytes = native.constSizeBytes;
            result.localSizeBytes = native.localSizeBytes;
            result.sharedSizeBytes = native.sharedSizeBytes;
            result.numRegs = native.numRegs;
            result.asmVersion = native.ptxVersion;
            result.maxThreadsPerBlock = native.maxThreadsPerBlock;
            return status;
        }

        template<typename TParameter>
        static auto allowShared(int bytes) -> Status
        {
            return ALPAKA_VENDOR(FuncSetAttribute)(
                entryPoint<TParameter>(),
                ALPAKA_VENDOR(FuncAttributeMaxDynamicSharedMemorySize),
                bytes);
        }

        template<typename TParameter>
        static auto residentBlocks(int* perMultiProcessor, LaunchSizes const& sizes) -> Status
        {
            return ALPAKA_VENDOR(OccupancyMaxActiveBlocksPerMultiprocessor)(
                perMultiProcessor,
                entryPoint<TParameter>(),
                static_cast<int>(sizes.threads[0]),
                sizes.sharedBytes);
        }

    private:
        template<typename TParameter>
        static auto entryPoint() -> void const*
        {
            void (*function)(TParameter) = nullptr;
            if constexpr(TParameter::Program::maxThreads == 0)
                function = &kernel<TApi, TParameter>;
            else
                function = &boundedKernel<TApi, TParameter>;
            return reinterpret_cast<void const*>(function);
        }
    };
} // namespace alpaka::detail

#    undef ALPAKA_VENDOR
#    undef ALPAKA_GRID_CONSTANT
#endif

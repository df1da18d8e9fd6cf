// Launches of kernels, and their attributes.

#include "machine/Launch.hpp"
#include "runtime/Limits.hpp"
#include "runtime/Registry.hpp"
#include "runtime/Stream.hpp"

#include <algorithm>
#include <cstring>

namespace ptxrun
{
    namespace
    {
        std::atomic<std::uint64_t> launchCount{0};
        std::atomic<std::uint64_t> kernelCount{0};
        std::atomic<std::uint64_t> instructionCount{0};

        [[gnu::destructor]] void reportStatistics()
        {
            if(settings().statistics)
                report(formatted(
                    "%lu launches of %lu kernels, %lu instructions",
                    launchCount.load(),
                    kernelCount.load(),
                    instructionCount.load()));
        }

        //! What stands between <<< and >>>. It is a stack because the arguments of a launch may launch too.
        struct Configuration
        {
            dim3 gridSize;
            dim3 blockSize;
            size_t sharedBytes = 0;
            cudaStream_t stream = nullptr;
            Configuration const* below = nullptr;
        };

        //! No container: the thread's own would be destroyed before the static destructors, which may launch.
        thread_local Configuration const* topConfiguration = nullptr;

        auto dynamicSharedLimitOf(Kernel const& kernel) -> Word
        {
            return kernel.maxDynamicSharedBytes.value_or(limits::defaultSharedBytes - kernel.staticSharedBytes);
        }

        void requireLaunchable(Kernel const& kernel, dim3 grid, dim3 block, Word sharedBytes)
        {
            auto const threads = Word{block.x} * block.y * block.z;
            require(
                limits::fits({grid.x, grid.y, grid.z}, limits::gridSize)
                    && limits::fits({block.x, block.y, block.z}, limits::blockSize) && threads <= limits::blockThreads,
                cudaErrorInvalidConfiguration);
            require(threads <= kernel.function->maxThreads && sharedBytes <= dynamicSharedLimitOf(kernel));
        }

        auto copyArguments(Function const& kernel, void** arguments) -> std::vector<std::byte>
        {
            require(arguments != nullptr || kernel.parameters.empty());
            std::vector<std::byte> bytes(kernel.parameterBytes, junkByte);
            for(auto const& parameter : kernel.parameters)
                std::memcpy(bytes.data() + parameter.offset, *arguments++, parameter.bytes);
            return bytes;
        }

        void runKernel(Launch const& launch)
        {
            if(faultOf(launch.device) != cudaSuccess)
                return;
            ++launchCount;
            try
            {
                instructionCount += runGrid(launch);
            }
            catch(KernelFault const& failure)
            {
                report(std::string(failure.what()).append(", in ").append(launch.kernel->name));
                faultOf(launch.device) = failure.status;
            }
        }

        auto residentBlocks(Kernel const& kernel, Word threads, Word dynamicSharedBytes) -> Word
        {
            if(threads > kernel.function->maxThreads || dynamicSharedBytes > dynamicSharedLimitOf(kernel))
                return 0;
            auto const sharedBytes = kernel.staticSharedBytes + dynamicSharedBytes + limits::reservedSharedBytes;
            return std::min<Word>(
                {limits::multiProcessorBlocks,
                 limits::multiProcessorThreads / roundUp(threads, warpLanes),
                 limits::multiProcessorSharedBytes / sharedBytes});
        }

        void setAttribute(Kernel& kernel, cudaFuncAttribute attribute, int value)
        {
            if(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize)
            {
                require(value >= 0 && static_cast<Word>(value) + kernel.staticSharedBytes <= limits::optInSharedBytes);
                kernel.maxDynamicSharedBytes = value;
            }
            else if(attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
            {
                require(value >= -1 && value <= 100);
                kernel.preferredCarveout = value;
            }
            else
                notImplemented(formatted("the cudaFuncAttribute %d", attribute));
        }
    } // namespace
} // namespace ptxrun

using namespace ptxrun;

auto cudaLaunchKernel(void const* func, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem, cudaStream_t stream)
    -> cudaError_t
{
    return call(
        [&]
        {
            auto& kernel = kernelOf(func);
            auto const target = streamOf(stream);
            require(target->device == hostThread.device, cudaErrorInvalidResourceHandle);
            requireLaunchable(kernel, gridDim, blockDim, sharedMem);
            auto arguments = copyArguments(*kernel.function, args);
            Launch launch{
                kernel.module,
                kernel.function,
                target->device,
                gridDim,
                blockDim,
                sharedMem,
                std::move(arguments)};
            submit(target, [launch = std::move(launch)] { runKernel(launch); });
            if(!std::exchange(kernel.hasBeenLaunched, true))
                ++kernelCount;
        });
}

auto cudaLaunchKernelExC(cudaLaunchConfig_t const* config, void const* func, void** args) -> cudaError_t
{
    if(config == nullptr)
        return hostThread.lastError = cudaErrorInvalidValue;
    for(unsigned index = 0; index != config->numAttrs; ++index)
    {
        // The second lets a kernel start before its predecessor has finished, but does not make it.
        auto const id = config->attrs[index].id;
        if(id != cudaLaunchAttributeIgnore && id != cudaLaunchAttributeProgrammaticStreamSerialization)
            notImplemented(formatted("the cudaLaunchAttributeID %d", id));
    }
    return cudaLaunchKernel(func, config->gridDim, config->blockDim, args, config->dynamicSmemBytes, config->stream);
}

// What nvcc turns <<< >>> into. The signatures are those in crt/device_functions.h and crt/host_runtime.h.
// NOLINTBEGIN(clang-diagnostic-reserved-*)
extern "C" auto __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem, cudaStream_t stream)
    -> unsigned
{
    topConfiguration = new Configuration{gridDim, blockDim, sharedMem, stream, topConfiguration};
    return 0;
}

extern "C" auto __cudaPopCallConfiguration(dim3* gridDim, dim3* blockDim, size_t* sharedMem, void* stream)
    -> cudaError_t
{
    std::unique_ptr<Configuration const> const top(topConfiguration);
    if(top == nullptr)
        return hostThread.lastError = cudaErrorMissingConfiguration;
    topConfiguration = top->below;
    *gridDim = top->gridSize;
    *blockDim = top->blockSize;
    *sharedMem = top->sharedBytes;
    *static_cast<cudaStream_t*>(stream) = top->stream;
    return cudaSuccess;
}

extern "C" auto __cudaGetKernel(cudaKernel_t* kernel, void const* stub) -> cudaError_t
{
    *kernel = static_cast<cudaKernel_t>(const_cast<void*>(stub));
    return cudaSuccess;
}

extern "C" auto __cudaLaunchKernel(
    cudaKernel_t kernel,
    dim3 gridDim,
    dim3 blockDim,
    void** args,
    size_t sharedMem,
    cudaStream_t stream) -> cudaError_t
{
    return cudaLaunchKernel(kernel, gridDim, blockDim, args, sharedMem, stream);
}

// NOLINTEND(clang-diagnostic-reserved-*)

auto cudaFuncGetAttributes(cudaFuncAttributes* attr, void const* func) -> cudaError_t
{
    return call(
        [&]
        {
            auto const& kernel = kernelOf(func);
            output(attr) = {};
            attr->sharedSizeBytes = kernel.staticSharedBytes;
            attr->localSizeBytes = kernel.function->frameBytes;
            attr->maxThreadsPerBlock = static_cast<int>(kernel.function->maxThreads);
            attr->numRegs = 32; // The most that never limits the occupancy.
            attr->ptxVersion = kernel.module->architecture;
            attr->binaryVersion = limits::architecture;
            attr->maxDynamicSharedSizeBytes = static_cast<int>(dynamicSharedLimitOf(kernel));
            attr->preferredShmemCarveout = kernel.preferredCarveout;
        });
}

auto cudaFuncSetAttribute(void const* func, cudaFuncAttribute attr, int value) -> cudaError_t
{
    return call([&] { setAttribute(kernelOf(func), attr, value); });
}

auto cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* numBlocks,
    void const* func,
    int blockSize,
    size_t dynamicSMemSize,
    unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            require(blockSize > 0 && (flags == cudaOccupancyDefault || flags == cudaOccupancyDisableCachingOverride));
            output(numBlocks)
                = static_cast<int>(residentBlocks(kernelOf(func), static_cast<Word>(blockSize), dynamicSMemSize));
        });
}

auto cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int* numBlocks,
    void const* func,
    int blockSize,
    size_t dynamicSMemSize) -> cudaError_t
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        numBlocks,
        func,
        blockSize,
        dynamicSMemSize,
        cudaOccupancyDefault);
}

#include "machine/Machine.hpp"
#include "runtime/Kernels.hpp"
#include "runtime/Stream.hpp"

#include <algorithm>
#include <cstring>

namespace hiprun
{
    namespace
    {
        //! What stands between <<< and >>>.
        struct Configuration
        {
            dim3 blocks;
            dim3 threads;
            std::size_t sharedBytes;
            hipStream_t stream;
        };

        //! The arguments of a launch may launch kernels too. Trivially destructible, for launches at exit.
        struct Configurations
        {
            std::array<Configuration, 8> pushed;
            std::size_t count = 0;
        };

        thread_local Configurations configurations;

        void requireValidShape(Launch const& launch)
        {
            std::uint64_t blockThreads = 1;
            for(std::size_t axis = 0; axis != 3; ++axis)
            {
                auto const gridThreads = std::uint64_t{launch.blocks[axis]} * launch.threads[axis];
                blockThreads *= launch.threads[axis];
                require(gridThreads != 0 && gridThreads >> 32 == 0, hipErrorInvalidConfiguration);
                require(blockThreads <= maxBlockThreads, hipErrorInvalidConfiguration);
            }
            require(blockThreads <= launch.kernel->maxThreads, hipErrorLaunchFailure);
            require(launch.dynamicSharedBytes <= sharedLimit - launch.kernel->sharedBytes);
        }

        auto packArguments(Kernel const& kernel, void* const* values) -> std::vector<char>
        {
            if(kernel.argumentBytes > maxArgumentBytes)
                notImplemented(formatted("more than %zu bytes of arguments", maxArgumentBytes));
            std::vector<char> block(kernel.argumentBytes);
            for(auto const& argument : kernel.arguments)
                std::memcpy(block.data() + argument.offset, *values++, argument.bytes);
            return block;
        }
    } // namespace
} // namespace hiprun

using namespace hiprun;

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): clang's generated code calls these.
auto __hipPushCallConfiguration(dim3 gridDim, dim3 blockDim, std::size_t sharedMem, hipStream_t stream) -> hipError_t
{
    configurations.pushed.at(configurations.count++) = {gridDim, blockDim, sharedMem, stream};
    return hipSuccess;
}

auto __hipPopCallConfiguration(dim3* gridDim, dim3* blockDim, std::size_t* sharedMem, hipStream_t* stream) -> hipError_t
{
    auto const& last = configurations.pushed.at(--configurations.count);
    *gridDim = last.blocks;
    *blockDim = last.threads;
    *sharedMem = last.sharedBytes;
    *stream = last.stream;
    return hipSuccess;
}

// NOLINTEND(clang-diagnostic-reserved-identifier)

auto hipLaunchKernel(
    void const* function_address,
    dim3 numBlocks,
    dim3 dimBlocks,
    void** args,
    std::size_t sharedMemBytes,
    hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            auto const target = streamOf(stream);
            auto const& kernel = kernelOf(function_address, target->device);
            Launch launch{
                &kernel,
                target->device,
                {numBlocks.x, numBlocks.y, numBlocks.z},
                {dimBlocks.x, dimBlocks.y, dimBlocks.z},
                sharedMemBytes,
                packArguments(kernel, args)};
            requireValidShape(launch);
            submit(target, [launch = std::move(launch)] { run(launch); });
        });
}

auto hipFuncGetAttributes(hipFuncAttributes* attr, void const* func) -> hipError_t
{
    return call(
        [&]
        {
            auto const& kernel = kernelOf(func, currentDevice);
            output(attr) = {};
            attr->sharedSizeBytes = kernel.sharedBytes;
            attr->maxDynamicSharedSizeBytes = static_cast<int>(sharedLimit - kernel.sharedBytes);
            attr->maxThreadsPerBlock = static_cast<int>(kernel.maxThreads);
            attr->numRegs = 32;
        });
}

//! A kernel may use all shared memory anyway.
auto hipFuncSetAttribute(void const* func, hipFuncAttribute /*attr*/, int /*value*/) -> hipError_t
{
    return call([&] { kernelOf(func, currentDevice); });
}

auto hipOccupancyMaxActiveBlocksPerMultiprocessor(
    int* numBlocks,
    void const* f,
    int blockSize,
    std::size_t dynSharedMemPerBlk) -> hipError_t
{
    return call(
        [&]
        {
            require(blockSize > 0);
            auto const width = static_cast<int>(settings().waveSize);
            int const byWaves = threadsPerMultiProcessor / width / ((blockSize + width - 1) / width);
            auto const sharedBytes = kernelOf(f, currentDevice).sharedBytes + dynSharedMemPerBlk;
            output(numBlocks)
                = std::min(byWaves, static_cast<int>(sharedLimit / std::max<std::size_t>(sharedBytes, 1)));
        });
}

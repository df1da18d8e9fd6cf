#pragma once

// The emulated GPU: the half of its table that launches kernels, and its public names.

#include "alpaka/backend/emu/Api.hpp"
#include "alpaka/backend/emu/Grid.hpp"
#include "alpaka/backend/emu/PointerCheck.hpp"
#include "alpaka/backend/gpu/GpuBackend.hpp"

namespace alpaka::detail
{
    template<>
    struct KernelCalls<ApiEmu>
    {
        static constexpr bool hasConstantPool = true;
        static constexpr std::size_t maxParameterBytes = 32764;

        template<typename TFile>
        static auto constantPool(void** address) -> EmuStatus
        {
            ALPAKA_EMU_CALL(*address = ApiEmu::symbolAddress(emuConstantPools<TFile>[EmuCalls::thisThread().device]));
        }

        template<typename TParameter>
        static auto launch(
            TParameter const& parameter,
            LaunchSizes const& grid,
            EmuStream* stream,
            GpuRecorder<ApiEmu>* recorder = nullptr) -> EmuStatus
        {
            EmuLaunch step{
                [parameter](EmuHardware const& hardware)
                { parameter.program(hardware, parameter.resources(hardware)); },
                {},
                EmuMemory::instance().reachedFrom(std::addressof(parameter), sizeof parameter),
                grid,
                EmuCalls::thisThread().device};
            if constexpr(requires { parameter.program.job; })
            {
                step.kernel = KernelFacts::of(parameter.program.job);
                PointerCheck{step.kernel.name, step.device}.checkJob(parameter.program.job);
                if(recorder != nullptr && recorder->isInPromisedStep() && !step.kernel.hasBlocks)
                    step.promised = PromisedLaunch::join(*recorder->promise, recorder->position(), step.kernel);
                if constexpr((TParameter::needs & need::slots) != 0)
                    for(auto const& buffer : step.buffers)
                        if(auto const range = AddressRange::of(buffer->first(), buffer->bytes());
                           range.contains(detail::addressOf(parameter.memory.scratch)))
                            step.promised.scratch = range;
            }
            else
                step.kernel.name = typeName<typename TParameter::Program>();
            return launch(std::move(step), stream, maxThreads<TParameter>, allowedShared<TParameter>());
        }

        template<typename TParameter>
        static auto attributes(KernelFunctionAttributes& result) -> EmuStatus
        {
            ALPAKA_EMU_CALL(result.maxThreadsPerBlock = static_cast<int>(maxThreads<TParameter>));
        }

        template<typename TParameter>
        static auto allowShared(int bytes) -> EmuStatus
        {
            auto const wanted = static_cast<std::size_t>(bytes);
            ALPAKA_EMU_CALL(require(wanted <= emuLimits.sharedBytes, "too much shared memory");
                            allowedShared<TParameter>() = wanted);
        }

        template<typename TParameter>
        static auto residentBlocks(int* perMultiProcessor, LaunchSizes const& grid) -> EmuStatus
        {
            auto const byThreads = emuThreadsPerMultiProcessor / grid.threads[0];
            auto const byMemory = emuLimits.sharedBytes / larger<std::size_t>(grid.sharedBytes, 1);
            auto const blocks = smaller<std::size_t>(smaller(byThreads, byMemory), 32);
            ALPAKA_EMU_CALL(*perMultiProcessor = static_cast<int>(blocks));
        }

    private:
        template<typename TParameter>
        static constexpr std::size_t maxThreads
            = TParameter::Program::maxThreads == 0 ? emuLimits.blockThreadCount : TParameter::Program::maxThreads;

        template<typename TParameter>
        static auto allowedShared() -> std::atomic<std::size_t>&
        {
            static std::atomic<std::size_t> bytes{emuDefaultSharedBytes};
            return bytes;
        }

        static auto launch(EmuLaunch step, EmuStream* stream, std::size_t mostThreads, std::size_t mostShared)
            -> EmuStatus
        {
            ALPAKA_EMU_CALL(requireValidGrid(step.grid, mostThreads, mostShared); std::move(step).enqueueOn(stream));
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    ALPAKA_GPU_BACKEND(ApiEmu, Emu);
}

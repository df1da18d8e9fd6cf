#pragma once

// What each GPU thread runs: from the hardware's indices to a call of the kernel.
// `THardware` has `blockIndex`, `threadIndex`, `blockSize` and `gridSize` of an axis, `block`, `run`, `readOnly` and,
// where there is one, `constantPool`.

#include "alpaka/launch/Job.hpp"
#include "alpaka/launch/Limits.hpp"

namespace alpaka::detail
{
    //! The threads in a block of `forEach`.
    inline constexpr std::uint32_t forEachThreads = 256;

    //! Runs the kernel once for each thread of the work division. With slots, only the resident blocks are launched,
    //! and they loop over the blocks of the work division.
    template<typename TJob>
    struct GridProgram
    {
        using Job = TJob;
        //! For the launch bounds; 0 if it is known only at run time.
        static constexpr std::size_t staticThreads = staticCount<typename TJob::Acc::BlockThreads>();
        static constexpr std::size_t maxThreads = staticThreads == dynamic ? 0 : staticThreads;
        static constexpr bool linear = Dim<typename TJob::Acc>::value > 3 || (TJob::needs & need::slots) != 0;

        TJob job;

        template<typename THardware>
        ALPAKA_FN_HOT void operator()(THardware const& hardware, ThreadResources resources) const
        {
            constexpr auto rank = Dim<typename TJob::Acc>::value;
            using TIdx = Idx<typename TJob::Acc>;
            auto place = job.origin();
            if constexpr(!linear)
                for(std::size_t d = 0; d != rank; ++d)
                {
                    place.block[d] = static_cast<TIdx>(hardware.blockIndex(axisOf(d, rank)));
                    place.thread[d] = static_cast<TIdx>(hardware.threadIndex(axisOf(d, rank)));
                }
            else
            {
                place.block = unflatten(hardware.blockIndex(0), place.gridBlocks);
                place.thread = unflatten(hardware.threadIndex(0), place.blockThreads);
            }
            if constexpr((TJob::needs & need::slots) == 0)
                hardware.run(job, typename TJob::Acc(place, hardware.block()), resources);
            else
            {
                auto const blocks = castVec<std::size_t>(place.gridBlocks).prod();
                resources.slot = hardware.blockIndex(0) * castVec<std::size_t>(place.blockThreads).prod()
                    + hardware.threadIndex(0);
                for(std::size_t block = hardware.blockIndex(0); block < blocks; block += hardware.gridSize(0))
                {
                    place.block = unflatten(block, place.gridBlocks);
                    typename TJob::Acc const acc(place, hardware.block());
                    hardware.run(job, acc, resources);
                    // The next block reuses the shared memory.
                    alpaka::syncBlockThreads(acc);
                }
            }
        }
    };

    //! Runs one index of a `forEach` in each thread. A grid-stride loop would double the registers, so the host splits
    //! large index spaces into several grids.
    template<typename TJob>
    struct TileProgram
    {
        using Job = TJob;
        using TDim = Dim<typename TJob::Acc>;
        static constexpr std::size_t maxThreads = forEachThreads;

        TJob job;
        typename TJob::Index origin;
        Vec<TDim, std::uint32_t> counts;

        template<typename THardware>
        ALPAKA_FN_HOT void operator()(THardware const& hardware, ThreadResources const& resources) const
        {
            Vec<TDim, std::uint32_t> step;
            bool inside = true;
            for(std::size_t d = 0; d != TDim::value; ++d)
            {
                auto const axis = axisOf(d, TDim::value);
                auto const threads = TDim::value == 1 ? forEachThreads : hardware.blockSize(axis);
                step[d] = hardware.blockIndex(axis) * threads + hardware.threadIndex(axis);
                inside = inside && step[d] < counts[d];
            }
            using TIdx = Idx<typename TJob::Acc>;
            using Wrapped = std::make_unsigned_t<TIdx>;
            if(inside)
                hardware.run(job, castVec<TIdx>(castVec<Wrapped>(origin) + castVec<Wrapped>(step)), resources);
        }
    };

    //! A grid-stride loop over the row-major positions of a `forEach`, for more than three dimensions and for slots.
    template<typename TJob>
    struct LinearProgram
    {
        using Job = TJob;
        static constexpr std::size_t maxThreads = forEachThreads;

        TJob job;
        std::size_t count;

        template<typename THardware>
        ALPAKA_FN_HOT void operator()(THardware const& hardware, ThreadResources resources) const
        {
            resources.slot = std::size_t{hardware.blockIndex(0)} * forEachThreads + hardware.threadIndex(0);
            auto const stride = std::size_t{hardware.gridSize(0)} * forEachThreads;
            for(auto position = resources.slot; position < count; position += stride)
                hardware.run(job, job.indexAt(detail::unflattenQuickly(position, job.extents)), resources);
        }
    };

    //! What a launch has set aside in device memory.
    struct LaunchMemory
    {
        std::byte* scratch = nullptr;
        std::size_t slotCount = 0;
        std::byte const* constants = nullptr;
        std::size_t poolOffset = 0;
    };

    //! A GPU kernel's one parameter. `TFile` names the ConstantPool that holds its constant data, or is void.
    template<typename TProgram, typename TFile = void>
    struct KernelParameter
    {
        using Program = TProgram;
        static constexpr unsigned needs = TProgram::Job::needs;

        TProgram program;
        std::conditional_t<(needs & (need::slots | need::constants)) != 0, LaunchMemory, Nothing> memory;

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename THardware>
        ALPAKA_FN_HOT auto resources([[maybe_unused]] THardware const& hardware) const -> ThreadResources
        {
            ThreadResources result;
            if constexpr((needs & need::shared) != 0)
                result.shared = static_cast<std::byte*>(hardware.block().dynShared());
            if constexpr((needs & need::slots) != 0)
            {
                result.scratch = memory.scratch;
                result.slotCount = memory.slotCount;
            }
            if constexpr(!std::is_void_v<TFile>)
                result.constants = hardware.template constantPool<TFile>() + memory.poolOffset;
            else if constexpr((needs & need::constants) != 0)
                result.constants = hardware.readOnly(memory.constants);
            return result;
        }
    };
} // namespace alpaka::detail

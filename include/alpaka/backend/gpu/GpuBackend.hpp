#pragma once

// The back-end that CUDA, HIP and the emulator share.

#include "alpaka/backend/gpu/Launcher.hpp"
#include "alpaka/backend/gpu/device/GlobalCopies.hpp"
#include "alpaka/backend/gpu/queue/Graph.hpp"
#include "alpaka/mem/buffer/Buffer.hpp"

namespace alpaka
{
    //! The accelerator of CUDA, HIP and the emulator. `TagToAcc` gives it for their tags.
    template<typename TApi, typename TDim, typename TIdx>
    class AccGpuUniformCudaHipRt : public detail::AccBase<typename TApi::Tag, TDim, TIdx, typename TApi::Block>
    {
    public:
        using detail::AccBase<typename TApi::Tag, TDim, TIdx, typename TApi::Block>::AccBase;
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! The block sizes of a `forEach`, with at most `forEachThreads` threads. It is as wide as the rows allow up to
    //! 128, two AMD waves, and then grows over further rows, which stencils reuse.
    template<typename TDim>
    auto blockThreadsOfForEach(Sizes<TDim> const& extents, Limits const& limits) -> Sizes<TDim>
    {
        if constexpr(TDim::value == 1)
            return forEachThreads;
        auto threads = Sizes<TDim>::ones();
        for(std::size_t const widest : {std::size_t{128}, std::size_t{forEachThreads}})
            for(std::size_t d = TDim::value; d-- != 0;)
                while(threads.prod() < forEachThreads && threads[d] < extents[d]
                      && 2 * threads[d] <= smaller(widest, limits.blockThreads[axisOf(d, TDim::value)]))
                    threads[d] *= 2;
        return threads;
    }

    //! The fewest grids that cover an IndexJob with one index for each thread.
    template<typename TJob>
    class TileCover
    {
        using TDim = Dim<typename TJob::Acc>;

    public:
        TileCover(TJob const& job, Limits const& limits)
            : m_job(job)
            , m_threads(detail::blockThreadsOfForEach(job.extents, limits))
        {
            for(std::size_t d = 0; d != TDim::value; ++d)
            {
                // At most 2^31 threads along an axis: thread indices have 32 bits, and HIP's limit is below 2^32.
                m_perGrid[d] = smaller(limits.gridBlocks[axisOf(d, TDim::value)] * m_threads[d], std::size_t{1} << 31U);
                m_grids[d] = core::divCeil(job.extents[d], m_perGrid[d]);
            }
        }

        [[nodiscard]] auto size() const -> std::size_t
        {
            return m_grids.prod();
        }

        auto operator[](std::size_t grid) const -> GridOf<TileProgram<TJob>>
        {
            auto const first = unflatten(grid, m_grids) * m_perGrid;
            auto const counts = alpaka::elementwise_min(m_perGrid, m_job.extents - first);
            LaunchSizes sizes;
            for(std::size_t d = 0; d != TDim::value; ++d)
            {
                sizes.blocks[axisOf(d, TDim::value)]
                    = static_cast<std::uint32_t>(core::divCeil(counts[d], m_threads[d]));
                sizes.threads[axisOf(d, TDim::value)] = static_cast<std::uint32_t>(m_threads[d]);
            }
            return {{m_job, m_job.indexAt(first), castVec<std::uint32_t>(counts)}, sizes};
        }

    private:
        TJob const& m_job;
        Sizes<TDim> m_threads;
        Sizes<TDim> m_perGrid;
        Sizes<TDim> m_grids;
    };

    template<typename TApi>
    struct GpuBackend
    {
        template<typename TDim, typename TIdx>
        using Acc = AccGpuUniformCudaHipRt<TApi, TDim, TIdx>;
        using Device = DevGpu<TApi>;
        static constexpr std::size_t maxBlockThreads = 1024;
        static constexpr bool runsDeviceCode = !TApi::emulated;
        static constexpr bool threadsTakeTurns = TApi::emulated;
        static constexpr bool blocksTakeTurns = false;
        static constexpr bool interleavesScratch = true;
        static constexpr std::size_t widestLoadBytes = 16;

        static auto limits(Device const& dev) -> Limits const&
        {
            return dev.facts().limits;
        }

        template<typename TJob>
        static auto attributes(Device const& dev) -> KernelFunctionAttributes
        {
            auto result = detail::kernelAttributes<TApi, KernelParameter<GridProgram<TJob>>>(dev);
            // A kernel with constant data has two variants, for the constant pool and for global memory. A launch may
            // use either.
            if constexpr((TJob::needs & need::constants) != 0 && KernelCalls<TApi>::hasConstantPool)
                result.maxThreadsPerBlock = smaller(
                    result.maxThreadsPerBlock,
                    detail::kernelAttributes<TApi, KernelParameter<GridProgram<TJob>, ThisFile>>(dev)
                        .maxThreadsPerBlock);
            return result;
        }

        //! How many blocks of a GridJob's kernel the device runs at once.
        template<typename TJob>
        static auto residentBlocks(Device const& dev, std::size_t threads, std::size_t sharedBytes) -> std::size_t
        {
            LaunchSizes sizes{.sharedBytes = sharedBytes};
            sizes.threads[0] = static_cast<std::uint32_t>(threads);
            return detail::residentBlocks<TApi, KernelParameter<GridProgram<TJob>>>(dev, sizes);
        }

        static auto slotCount(Device const& dev) -> std::size_t
        {
            return dev.facts().residentThreads;
        }

        template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
        static void launchGrid(TQueue const& queue, TJob const& job, TLaunch& launch, TCaptured&& captured)
        {
            constexpr auto rank = Dim<typename TJob::Acc>::value;
            LaunchSizes sizes;
            for(std::size_t d = 0; d != rank; ++d)
            {
                auto const axis = GridProgram<TJob>::linear ? 0 : axisOf(d, rank);
                // This can overflow only with slots, and then the grid is cut to the far fewer resident blocks.
                sizes.blocks[axis]
                    = saturate<std::uint32_t>(sizes.blocks[axis] * static_cast<std::size_t>(job.blocks.extent(d)));
                sizes.threads[axis] *= static_cast<std::uint32_t>(job.threads.extent(d));
            }
            std::array<GridOf<GridProgram<TJob>>, 1> const grids{{{{job}, sizes}}};
            Launcher(queue, launch).submit(grids, std::forward<TCaptured>(captured));
        }

        template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
        static void launchIndices(TQueue const& queue, TJob const& job, TLaunch& launch, TCaptured&& captured)
        {
            Launcher launcher(queue, launch);
            if constexpr(Dim<typename TJob::Acc>::value <= 3 && (TJob::needs & need::slots) == 0)
                launcher.submit(TileCover(job, limits(launch.device)), std::forward<TCaptured>(captured));
            else
            {
                auto const count = countOf(job.extents);
                LaunchSizes sizes;
                sizes.threads[0] = forEachThreads;
                sizes.blocks[0] = smaller(
                    saturate<std::uint32_t>(core::divCeil(count, forEachThreads)),
                    (1U << 31U) / forEachThreads);
                std::array<GridOf<LinearProgram<TJob>>, 1> const grids{{{{job, count}, sizes}}};
                launcher.submit(grids, std::forward<TCaptured>(captured));
            }
        }
    };
} // namespace alpaka::detail

//! Declares the back-end of the table `TApi`, and the public names that end in `Suffix`.
#define ALPAKA_GPU_BACKEND(TApi, Suffix)                             \
    template<>                                                       \
    struct trait::Backend<TApi::Tag> : detail::GpuBackend<TApi>      \
    {                                                                \
    };                                                               \
    /** This back-end's `TagToAcc`. */                               \
    template<typename TDim, typename TIdx>                           \
    using AccGpu##Suffix = AccGpuUniformCudaHipRt<TApi, TDim, TIdx>; \
    /** This back-end's `Platform`. */                               \
    using Platform##Suffix = PlatformGpu<TApi>;                      \
    /** This back-end's `Dev`. */                                    \
    using Dev##Suffix = DevGpu<TApi>;                                \
    /** This back-end's blocking `Queue`. */                         \
    using Queue##Suffix##Blocking = QueueGpu<TApi, Blocking>;        \
    /** This back-end's non-blocking `Queue`. */                     \
    using Queue##Suffix##NonBlocking = QueueGpu<TApi, NonBlocking>;  \
    /** This back-end's `Event`. */                                  \
    using Event##Suffix = EventGpu<TApi>;                            \
    /** This back-end's `Buf`. */                                    \
    template<typename TElem, typename TDim, typename TIdx>           \
    using Buf##Suffix = DeviceBuf<DevGpu<TApi>, TElem, TDim, TIdx>

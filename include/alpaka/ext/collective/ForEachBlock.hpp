#pragma once

// To a back-end, `forEachBlock` is a 1-D grid with a static number of threads.

#include "alpaka/launch/Exec.hpp"
#include "alpaka/launch/IndexSpace.hpp"
#include "alpaka/launch/Parts.hpp"

namespace alpaka::detail
{
    //! The accelerator of `forEachBlock`.
    template<typename TAcc, bool Checked, typename = KernelInstructionSet>
    struct ForEachBlockAcc : TAcc
    {
        static constexpr bool isChecked = Checked;
        static constexpr bool givesIndices = true;

        ALPAKA_FN_HOT ForEachBlockAcc(Place<Dim<TAcc>, Idx<TAcc>> const& place, typename TAcc::AccBlock const& block)
            : TAcc(place, block)
        {
        }
    };

    //! A GridJob whose blocks stand for the positions of an IndexSpace from `firstPosition` on.
    template<typename TJob, typename TSpace>
    struct BlockJob : TJob
    {
        using Acc = typename TJob::Acc;
        static constexpr bool isBalanced = TSpace::isBalanced;

        TSpace space;
        std::size_t firstPosition = 0;

        ALPAKA_FN_AROUND_USER void run(Acc const& acc, ThreadResources const& resources) const
        {
            auto const index = space.indexAt(stepsAt(firstPosition + static_cast<std::size_t>(acc.m_place.block[0])));
            if constexpr(TSpace::scalar)
                detail::callWithArgs<Acc>(this->kernel, resources, this->args, acc, index[0]);
            else
                detail::callWithArgs<Acc>(this->kernel, resources, this->args, acc, index);
        }

    private:
        //! The offset, from the space's first index, of the index at `position`.
        [[nodiscard]] ALPAKA_FN_HOT auto stepsAt(std::size_t position) const
        {
            if constexpr(TSpace::isTiled && optimizer != Optimizer::gpu)
            {
                auto steps = space.extents;
                detail::forEachBoxOf(space, position, position + 1, [&](auto const& box) { steps = box.first; });
                return steps;
            }
            else
                return detail::unflattenQuickly(position, space.extents);
        }
    };
} // namespace alpaka::detail

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename TTag, std::size_t Threads, bool Checked, typename TSpace>
    struct BlockCoverage
    {
        using TIdx = std::common_type_t<Idx<typename TSpace::Index>, int>;
        using WorkDiv = WorkDivExtents<Extents<TIdx, dynamic>, Extents<TIdx, Threads>, Extents<TIdx, 1>>;
        using Plain = TagToAcc<TTag, DimInt<1>, TIdx>;
        using Acc = ForEachBlockAcc<typename AccOfLaunch<Plain, WorkDiv>::type, Checked>;
        using Grid = GridCoverage<Plain, WorkDiv, Acc>;

        TSpace space;
        //! The most blocks in one grid; a larger launch takes several. HIP counts a grid's threads in 32 bits.
        std::size_t mostBlocks = smaller<std::size_t>(maxOf<int>, maxOf<std::uint32_t> / Threads);

        template<typename TSetup, typename TLaunch, typename TKernel, typename TCaptured>
        auto stage(TLaunch& launch, TKernel const& kernel, TCaptured const& captured) const
        {
            auto const job = firstGrid().template stage<TSetup>(launch, kernel, captured);
            return BlockJob<std::remove_const_t<decltype(job)>, TSpace>{job, space};
        }

        template<typename TJob, typename TLaunch>
        void check(TLaunch const& launch) const
        {
            firstGrid().template check<TJob>(launch);
        }

        template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
        static void start(TQueue const& queue, TJob job, TLaunch& launch, TCaptured&& captured)
        {
            auto const perGrid = static_cast<std::size_t>(job.blocks.extent(0));
            auto left = job.space.count();
            for(; left > perGrid; left -= perGrid, job.firstPosition += perGrid)
            {
                auto own = launch;
                Grid::start(queue, job, own, Bare<TCaptured>(captured));
            }
            job.blocks = Extents<TIdx, dynamic>(left);
            Grid::start(queue, job, launch, std::forward<TCaptured>(captured));
        }

    private:
        [[nodiscard]] auto firstGrid() const -> Grid
        {
            return {{Extents<TIdx, dynamic>(smaller(space.count(), mostBlocks)), {}, {}}};
        }
    };

    //! Four warps: enough to hide a load's latency in a few blocks, and few enough for rows of a hundred entries.
    inline constexpr std::size_t defaultBlockThreads = 128;

    template<typename TTag, std::size_t Threads, bool Checked, typename TExtent>
    auto blockCoverageOf(TExtent const& extent)
    {
        static_assert(Threads >= 1 && Threads <= 1024, "The blocks of alpaka::forEachBlock have 1 to 1024 threads.");
        constexpr auto threads = isSingleThreadAcc<TTag> || HasSerialBlocks<TTag> ? 1 : Threads;
        return BlockCoverage<TagOf<TTag>, threads, Checked, decltype(detail::indexSpaceOf(extent))>{
            detail::indexSpaceOf(extent)};
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Queues a launch in which all threads of a block call `kernel(acc, index, args...)`, one block for each index.
    //!
    //! On GPUs and the emulator a block has `Threads` threads, from 1 to 1024 and by default 128. On every CPU back-end
    //! it has one. The extent, the arguments and the errors are those of `forEach`, and there may be any number of
    //! indices. Shared memory works as in `exec`. To `getIdx`, and in error messages, the grid is 1-D.
    template<
        typename TTag,
        std::size_t Threads = detail::defaultBlockThreads,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TExtent,
        typename TKernel,
        typename... TArgs>
    void forEachBlock(TQueue const& queue, TExtent const& extent, TKernel const& kernel, TArgs&&... args)
    {
        detail::makeLaunch<Checked>(
            detail::blockCoverageOf<TTag, Threads, Checked>(extent),
            kernel,
            std::forward<TArgs>(args)...)
            .enqueueOn(queue);
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

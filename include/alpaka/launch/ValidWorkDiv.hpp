#pragma once

// Finding and testing work divisions within the limits of a device and a kernel.

#include "alpaka/launch/Exec.hpp"

namespace alpaka
{
    //! The shape of block that getValidWorkDiv chooses.
    enum class GridBlockExtentSubDivRestrictions
    {
        EqualExtent, //!< The same number of threads along each dimension.
        CloseToEqualExtent, //!< As nearly the same number as the sizes allow.
        Unrestricted //!< As many threads as fit, along the last dimension first.
    };

    //! The problem for which getValidWorkDiv finds a work division.
    template<typename TAcc>
    struct KernelCfg
    {
        //! The elements of the whole problem.
        Vec<Dim<TAcc>, Idx<TAcc>> gridElemExtent = Vec<Dim<TAcc>, Idx<TAcc>>::ones();
        //! The elements of each thread.
        Vec<Dim<TAcc>, Idx<TAcc>> threadElemExtent = Vec<Dim<TAcc>, Idx<TAcc>>::ones();
        //! If true, no thread is left over, so a prime extent may get blocks of one thread. If false, the grid is
        //! rounded up, and the kernel must test its index.
        bool blockThreadMustDivideGridThreadExtent = true;
        //! The shape of a block.
        GridBlockExtentSubDivRestrictions gridBlockExtentSubDivRestrictions
            = GridBlockExtentSubDivRestrictions::Unrestricted;
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! What limits the threads of a block, by dimension.
    template<typename TDim>
    struct BlockLimits
    {
        Sizes<TDim> gridBlocks;
        Sizes<TDim> blockThreads;
        std::size_t blockThreadCount;
    };

    //! Chooses the threads of a block for a grid of `gridThreads`. No search goes past the threads of one block.
    template<typename TDim>
    class BlockFitter
    {
    public:
        BlockFitter(Sizes<TDim> const& gridThreads, BlockLimits<TDim> const& limits, bool exact, std::size_t lastIndex)
            : m_gridThreads(gridThreads)
            , m_maxThreads(limits.blockThreads)
            , m_maxThreadCount(limits.blockThreadCount)
            , m_lastIndex(lastIndex)
            , m_exact(exact)
        {
            // Start from the fewest threads that keep the grid within its limits.
            for(std::size_t d = 0; d != TDim::value; ++d)
                while(core::divCeil(gridThreads[d], m_threads[d]) > limits.gridBlocks[d] && grow(d))
                {
                }
        }

        //! As many threads as fit, the last dimension first, because that one coalesces.
        auto widest() -> Sizes<TDim>
        {
            for(std::size_t d = TDim::value; d-- != 0;)
                while(grow(d))
                {
                }
            return m_threads;
        }

        auto closeToEqual() -> Sizes<TDim>
        {
            // Always grow the smallest dimension. One that cannot grow gets the size `dynamic`, so that it is not
            // chosen again.
            for(auto sizes = alpaka::reverseVec(m_threads); TDim::value != 0 && sizes.min() != dynamic;)
            {
                auto const d = TDim::value - 1 - sizes.minElem();
                sizes[sizes.minElem()] = grow(d) ? m_threads[d] : dynamic;
            }
            return m_threads;
        }

        [[nodiscard]] auto equal() const -> Sizes<TDim>
        {
            auto best = Sizes<TDim>::ones();
            for(std::size_t side = 2;
                side <= m_gridThreads.max() && countOf(Sizes<TDim>::all(side)) <= m_maxThreadCount;
                ++side)
            {
                bool allowed = true;
                for(std::size_t d = 0; d != TDim::value; ++d)
                    allowed = allowed && allows(d, side);
                best = allowed ? Sizes<TDim>::all(side) : best;
            }
            return best;
        }

    private:
        [[nodiscard]] auto allows(std::size_t d, std::size_t threads) const -> bool
        {
            // The indices of surplus threads must fit the index type too, or they would wrap and pass the kernel's
            // bounds check.
            auto const spare = (threads - m_gridThreads[d] % threads) % threads;
            return threads <= m_maxThreads[d]
                && (spare == 0 || (!m_exact && spare - 1 <= m_lastIndex - m_gridThreads[d]));
        }

        //! Raises dimension `d` to its next allowed size, if the block has room for it.
        auto grow(std::size_t d) -> bool
        {
            auto const room = smaller(m_maxThreadCount / (countOf(m_threads) / m_threads[d]), m_gridThreads[d]);
            for(auto threads = m_threads[d] + 1; threads <= room; ++threads)
                if(allows(d, threads))
                {
                    m_threads[d] = threads;
                    return true;
                }
            return false;
        }

        Sizes<TDim> m_gridThreads;
        Sizes<TDim> m_maxThreads;
        std::size_t m_maxThreadCount;
        std::size_t m_lastIndex;
        bool m_exact;
        Sizes<TDim> m_threads = Sizes<TDim>::ones();
    };

    //! The best work division for `config`. It may still have too many blocks.
    template<bool ManyThreads, typename TAcc, typename TDim>
    auto bestWorkDiv(KernelCfg<TAcc> const& config, [[maybe_unused]] BlockLimits<TDim> const& limits)
        -> WorkDivMembers<TDim, Idx<TAcc>>
    {
        auto const grid = detail::toExtents<std::size_t>(config.gridElemExtent).toVec();
        auto const asked = detail::toExtents<std::size_t>(config.threadElemExtent).toVec();
        if(!asked.all())
            fail("a thread needs at least one element in each dimension, not ", asked);
        auto const elems = alpaka::elementwise_max(alpaka::elementwise_min(asked, grid), Sizes<TDim>::ones());
        auto const perUnit = [](Sizes<TDim> count, Sizes<TDim> const& unit)
        {
            for(std::size_t d = 0; d != TDim::value; ++d)
                count[d] = core::divCeil(count[d], unit[d]);
            return count;
        };
        auto const gridThreads = perUnit(grid, elems);
        auto threads = Sizes<TDim>::ones();
        if constexpr(ManyThreads)
        {
            using Rule = GridBlockExtentSubDivRestrictions;
            BlockFitter fitter(gridThreads, limits, config.blockThreadMustDivideGridThreadExtent, maxOf<Idx<TAcc>>);
            auto const rule = config.gridBlockExtentSubDivRestrictions;
            threads = rule == Rule::EqualExtent    ? fitter.equal()
                : rule == Rule::CloseToEqualExtent ? fitter.closeToEqual()
                                                   : fitter.widest();
        }
        return {perUnit(gridThreads, threads), threads, elems};
    }

    template<typename TAcc>
    auto divideWork(KernelCfg<TAcc> const& config, Limits const& limits) -> WorkDivMembers<Dim<TAcc>, Idx<TAcc>>
    {
        BlockLimits<Dim<TAcc>> const blockLimits{
            detail::byDimension<Dim<TAcc>>(limits.gridBlocks),
            detail::byDimension<Dim<TAcc>>(limits.blockThreads),
            limits.blockThreadCount};
        auto const workDiv = detail::bestWorkDiv<isMultiThreadAcc<TAcc>>(config, blockLimits);
        detail::checkLimits(workDiv, 0, limits);
        return workDiv;
    }

    template<typename TAcc, bool Checked, typename TKernel, typename... TArgs>
    using TaskOf = decltype(alpaka::createTaskKernel<TAcc, Checked>(
        WorkDivMembers<Dim<TAcc>, Idx<TAcc>>{},
        std::declval<TKernel const&>(),
        std::declval<TArgs>()...));

    template<typename TTask>
    using JobOf = decltype(std::declval<TTask const&>().stage(std::declval<typename TTask::Setup&>()));

    template<typename TTask, typename TDev>
    auto limitsOfTask(TDev const& dev) -> Limits
    {
        return decltype(TTask::coverage)::template limits<JobOf<TTask>>(dev);
    }

    template<typename TWorkDiv>
    auto hasNegativeSize(TWorkDiv const& workDiv) -> bool
    {
        auto const least = alpaka::elementwise_min(
            alpaka::getWorkDiv<Grid, Blocks>(workDiv),
            alpaka::getWorkDiv<Block, Threads>(workDiv),
            alpaka::getWorkDiv<Thread, Elems>(workDiv));
        return isNegative(least.min());
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns a work division for `config` within the limits of the device and the kernel.
    //! The kernel and its arguments are given for their types, and nothing runs. It throws Error if there is no such
    //! work division, if a size is negative, or if a thread has no element.
    template<typename TAcc, bool Checked = ALPAKA_CHECKED, typename TKernel, typename... TArgs>
    [[nodiscard]] auto getValidWorkDiv(KernelCfg<TAcc> const& config, Dev<TAcc> const& dev, TKernel const&, TArgs&&...)
        -> WorkDivMembers<Dim<TAcc>, Idx<TAcc>>
    {
        return detail::divideWork(config, detail::limitsOfTask<detail::TaskOf<TAcc, Checked, TKernel, TArgs...>>(dev));
    }

    //! Returns the registers, memory and limits that a kernel with these arguments has in exec. Nothing runs.
    template<typename TAcc, bool Checked = ALPAKA_CHECKED, typename TKernel, typename... TArgs>
    [[nodiscard]] auto getFunctionAttributes(Dev<TAcc> const& dev, TKernel const&, TArgs&&...)
        -> KernelFunctionAttributes
    {
        using Job = detail::JobOf<detail::TaskOf<TAcc, Checked, TKernel, TArgs...>>;
        return detail::BackendOf<TAcc>::template attributes<Job>(dev);
    }

    //! Returns whether the work division is within the device's limits.
    template<typename TAcc, concepts::WorkDiv TWorkDiv>
    [[nodiscard]] auto isValidWorkDiv(TWorkDiv const& workDiv, Dev<TAcc> const& dev) -> bool
    {
        return !detail::hasNegativeSize(workDiv)
            && detail::findExcess(workDiv, detail::BackendOf<TAcc>::limits(dev)).what == nullptr;
    }

    //! Returns whether the work division is also within this kernel's limits of threads and shared memory.
    //! It throws Error for arguments that a launch would refuse.
    template<
        typename TAcc,
        bool Checked = ALPAKA_CHECKED,
        concepts::WorkDiv TWorkDiv,
        typename TKernel,
        typename... TArgs>
    [[nodiscard]] auto isValidWorkDiv(
        TWorkDiv const& workDiv,
        Dev<TAcc> const& dev,
        TKernel const& kernel,
        TArgs&&... args) -> bool
    {
        if(detail::hasNegativeSize(workDiv))
            return false;
        auto const task = alpaka::createTaskKernel<TAcc, Checked>(workDiv, kernel, args...);
        typename decltype(task)::Setup launch(dev);
        static_cast<void>(task.stage(launch));
        auto const limits = detail::limitsOfTask<detail::Bare<decltype(task)>>(dev);
        return detail::findExcess(workDiv, limits).what == nullptr && launch.shared.bytes <= limits.sharedBytes;
    }
} // namespace alpaka

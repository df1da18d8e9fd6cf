#pragma once

// What a device and a kernel allow.

#include "alpaka/model/Acc.hpp"

namespace alpaka
{
    //! The limits of a device for any kernel, from getAccDevProps.
    template<typename TDim, typename TIdx>
    struct AccDevProps
    {
        TIdx m_multiProcessorCount; //!< A GPU's multiprocessors, or the threads that a CPU back-end uses.
        Vec<TDim, TIdx> m_gridBlockExtentMax; //!< The most blocks along each dimension of a grid.
        TIdx m_gridBlockCountMax; //!< The most blocks in a grid.
        Vec<TDim, TIdx> m_blockThreadExtentMax; //!< The most threads along each dimension of a block.
        TIdx m_blockThreadCountMax; //!< The most threads in a block.
        Vec<TDim, TIdx> m_threadElemExtentMax; //!< The most elements along each dimension of a thread.
        TIdx m_threadElemCountMax; //!< The most elements of a thread.
        std::size_t m_sharedMemSizeBytes; //!< The most dynamic shared memory of a block.
        std::size_t m_globalMemSizeBytes; //!< The size of the device's memory.
    };

    //! What one kernel takes and allows on a device, from getFunctionAttributes.
    //! A CPU sets only the two limits, and leaves the rest at 0.
    struct KernelFunctionAttributes
    {
        std::size_t constSizeBytes = 0; //!< The constant memory that it uses.
        std::size_t localSizeBytes = 0; //!< The local memory of each thread.
        std::size_t sharedSizeBytes = 0; //!< The shared variables of each block.
        int maxDynamicSharedSizeBytes = 0; //!< The most dynamic shared memory that a block can have.
        int numRegs = 0; //!< The registers of each thread.
        int asmVersion = 0; //!< The version of PTX that it was compiled for.
        int maxThreadsPerBlock = 0; //!< The most threads that a block can have.
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! The hardware axis of dimension `d`. Up to three dimensions each have their own; more are all flattened onto axis
    //! 0.
    constexpr auto axisOf(std::size_t d, std::size_t rank) -> std::size_t
    {
        return rank <= 3 ? rank - 1 - d : 0;
    }

    template<typename TDim>
    auto byDimension(std::size_t const (&byAxis)[3]) -> Sizes<TDim>
    {
        Sizes<TDim> limits;
        for(std::size_t d = 0; d != TDim::value; ++d)
            limits[d] = byAxis[axisOf(d, TDim::value)];
        return limits;
    }

    constexpr auto maxBlockCount(Limits const& limits, std::size_t rank) -> std::size_t
    {
        return rank <= 3 ? limits.gridBlockCount : limits.gridBlocks[0];
    }

    //! The first limit that a launch exceeds. `what` is null if there is none.
    template<typename TDim>
    struct Excess
    {
        char const* what = nullptr;
        Sizes<TDim> sizes;
        std::size_t wanted = 0;
        std::size_t limit = 0;
    };

    template<typename TWorkDiv>
    auto findExcess(TWorkDiv const& workDiv, Limits const& limits) -> Excess<Dim<TWorkDiv>>
    {
        constexpr auto rank = Dim<TWorkDiv>::value;
        auto const blocks = castVec<std::size_t>(alpaka::getWorkDiv<Grid, Blocks>(workDiv));
        auto const threads = castVec<std::size_t>(alpaka::getWorkDiv<Block, Threads>(workDiv));
        auto const elems = castVec<std::size_t>(alpaka::getWorkDiv<Thread, Elems>(workDiv));
        if(countOf(threads) > limits.blockThreadCount)
            return {"threads in a block", threads, countOf(threads), limits.blockThreadCount};
        // The largest size_t stands for a count that overflowed.
        if(auto const most = smaller(detail::maxBlockCount(limits, rank), dynamic - 1); countOf(blocks) > most)
            return {"blocks", blocks, countOf(blocks), most};
        for(std::size_t d = 0; d != rank; ++d)
        {
            auto const axis = axisOf(d, rank);
            if(threads[d] > limits.blockThreads[axis])
                return {"threads along one dimension of a block", threads, threads[d], limits.blockThreads[axis]};
            if(blocks[d] > limits.gridBlocks[axis])
                return {"blocks along one dimension", blocks, blocks[d], limits.gridBlocks[axis]};
            auto const alongAxis = rank <= 3 ? saturatingProduct(blocks[d], threads[d])
                                             : saturatingProduct(countOf(blocks), countOf(threads));
            if(alongAxis > limits.gridThreadsPerAxis)
                return {"threads along one axis of the grid", blocks, alongAxis, limits.gridThreadsPerAxis};
            if(saturatingProduct(saturatingProduct(blocks[d], threads[d]), elems[d]) == dynamic)
                return {"or more elements along one dimension", elems, dynamic, dynamic - 1};
        }
        return {};
    }

    //! Throws, with the values and the limit, if the launch exceeds one.
    template<typename TWorkDiv>
    void checkLimits(TWorkDiv const& workDiv, std::size_t sharedBytes, Limits const& limits)
    {
        if(auto const excess = detail::findExcess(workDiv, limits); excess.what != nullptr)
            fail(
                "the sizes ",
                excess.sizes,
                " ask for ",
                excess.wanted,
                " ",
                excess.what,
                "; the limit is ",
                excess.limit);
        if(sharedBytes > limits.sharedBytes)
            fail(
                "the launch asks for ",
                sharedBytes,
                " bytes of dynamic shared memory; the limit is ",
                limits.sharedBytes);
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns the limits of a device for any kernel. A value beyond the index type is cut to that type's maximum.
    template<concepts::Acc TAcc>
    [[nodiscard]] auto getAccDevProps(Dev<TAcc> const& dev) -> AccDevProps<Dim<TAcc>, Idx<TAcc>>
    {
        using TDim = Dim<TAcc>;
        using TIdx = Idx<TAcc>;
        auto const limits = detail::BackendOf<TAcc>::limits(dev);
        auto const saturated = [](std::size_t const(&byAxis)[3])
        {
            auto const most = detail::Sizes<TDim>::all(detail::maxOf<TIdx>);
            return castVec<TIdx>(alpaka::elementwise_min(detail::byDimension<TDim>(byAxis), most));
        };
        return {
            detail::saturate<TIdx>(limits.multiProcessors),
            saturated(limits.gridBlocks),
            detail::saturate<TIdx>(detail::maxBlockCount(limits, TDim::value)),
            saturated(limits.blockThreads),
            detail::saturate<TIdx>(limits.blockThreadCount),
            Vec<TDim, TIdx>::all(detail::maxOf<TIdx>),
            detail::maxOf<TIdx>,
            limits.sharedBytes,
            dev.memBytes()};
    }
} // namespace alpaka

#pragma once

// Work divisions without a kernel: within a device's limits, or within limits that the program states.

#include "alpaka/launch/ValidWorkDiv.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TDim, typename TIdx>
        auto isWithin(Vec<TDim, TIdx> const& sizes, Vec<TDim, TIdx> const& most, TIdx mostInAll) -> bool
        {
            return (sizes >= Vec<TDim, TIdx>::zeros() && sizes <= most).all() && !isNegative(mostInAll)
                && countOf(sizes) <= smaller(static_cast<std::size_t>(mostInAll), dynamic - 1);
        }
    } // namespace detail

    //! Whether the work division is within these limits.
    template<concepts::WorkDiv TWorkDiv, typename TDim, typename TIdx>
    [[nodiscard]] auto isValidWorkDiv(TWorkDiv const& workDiv, AccDevProps<TDim, TIdx> const& props) -> bool
    {
        auto const blocks = alpaka::getWorkDiv<Grid, Blocks>(workDiv);
        auto const threads = alpaka::getWorkDiv<Block, Threads>(workDiv);
        auto const elems = alpaka::getWorkDiv<Thread, Elems>(workDiv);
        return detail::isWithin(blocks, props.m_gridBlockExtentMax, props.m_gridBlockCountMax)
            && detail::isWithin(threads, props.m_blockThreadExtentMax, props.m_blockThreadCountMax)
            && detail::isWithin(elems, props.m_threadElemExtentMax, props.m_threadElemCountMax);
    }

    //! Whether it is also within the threads per block that a kernel with these attributes allows.
    template<concepts::WorkDiv TWorkDiv, typename TDim, typename TIdx>
    [[nodiscard]] auto isValidWorkDiv(
        TWorkDiv const& workDiv,
        AccDevProps<TDim, TIdx> const& props,
        KernelFunctionAttributes const& attributes) -> bool
    {
        return alpaka::isValidWorkDiv(workDiv, props)
            && std::cmp_less_equal(
                   detail::countOf(alpaka::getWorkDiv<Block, Threads>(workDiv)),
                   attributes.maxThreadsPerBlock);
    }

    //! Whether the limits allow one block of one thread with one element.
    template<typename TDim, typename TIdx>
    [[nodiscard]] auto isValidAccDevProps(AccDevProps<TDim, TIdx> const& props) -> bool
    {
        auto const one = Vec<TDim, TIdx>::ones();
        return alpaka::isValidWorkDiv(WorkDivMembers<TDim, TIdx>(one, one, one), props);
    }

    //! `getValidWorkDiv` within `props`, with at most `threadLimit` threads in a block unless that is 0. Throws if
    //! there is no such work division.
    template<typename TDim, typename TIdx>
    [[nodiscard]] auto subDivideGridElems(
        std::type_identity_t<Vec<TDim, TIdx>> const& gridElems,
        std::type_identity_t<Vec<TDim, TIdx>> const& threadElems,
        AccDevProps<TDim, TIdx> const& props,
        std::type_identity_t<TIdx> threadLimit = 0,
        bool exactCover = true,
        GridBlockExtentSubDivRestrictions rule = GridBlockExtentSubDivRestrictions::Unrestricted)
        -> WorkDivMembers<TDim, TIdx>
    {
        if(detail::isNegative(threadLimit))
            detail::fail("the limit of ", threadLimit, " threads in a block is negative");
        auto const threads = props.m_blockThreadCountMax;
        detail::BlockLimits<TDim> const blockLimits{
            alpaka::castVec<std::size_t>(props.m_gridBlockExtentMax),
            alpaka::castVec<std::size_t>(props.m_blockThreadExtentMax),
            static_cast<std::size_t>(threadLimit == 0 ? threads : detail::smaller(threadLimit, threads))};
        if(!alpaka::isValidAccDevProps(props))
            detail::fail("these AccDevProps allow no work division: each count and extent must be at least 1");
        KernelCfg<Vec<TDim, TIdx>> const config{gridElems, threadElems, exactCover, rule};
        auto const workDiv = detail::bestWorkDiv<true>(config, blockLimits);
        if(!detail::isWithin(workDiv.m_threadElemExtent, props.m_threadElemExtentMax, props.m_threadElemCountMax))
            detail::fail(
                "a thread would have ",
                workDiv.m_threadElemExtent,
                " elements; the limits are ",
                props.m_threadElemExtentMax,
                " and ",
                props.m_threadElemCountMax,
                " in all");
        if(!alpaka::isValidWorkDiv(workDiv, props))
            detail::fail(
                "the grid would have ",
                workDiv.m_gridBlockExtent,
                " blocks; the limits are ",
                props.m_gridBlockExtentMax,
                " and ",
                props.m_gridBlockCountMax,
                " in all");
        return workDiv;
    }

    //! `getValidWorkDiv` without a kernel. It knows only the device's limits, so a launch of a kernel that needs many
    //! registers may reject the result.
    template<typename TAcc, typename TGrid = Vec<Dim<TAcc>, Idx<TAcc>>, typename TElems = Vec<Dim<TAcc>, Idx<TAcc>>>
    [[nodiscard]] auto getValidWorkDiv(
        Dev<TAcc> const& dev,
        TGrid const& gridElems,
        TElems const& threadElems,
        bool exactCover = true,
        GridBlockExtentSubDivRestrictions rule = GridBlockExtentSubDivRestrictions::Unrestricted)
        -> WorkDivMembers<Dim<TAcc>, Idx<TAcc>>
    {
        KernelCfg<TAcc> const config{
            detail::toExtents<Idx<TAcc>>(gridElems).toVec(),
            detail::toExtents<Idx<TAcc>>(threadElems).toVec(),
            exactCover,
            rule};
        return detail::divideWork(config, detail::BackendOf<TAcc>::limits(dev));
    }
} // namespace alpaka

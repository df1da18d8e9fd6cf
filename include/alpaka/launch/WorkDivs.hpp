#pragma once

// The library's work divisions.

#include "alpaka/model/Acc.hpp"

namespace alpaka
{
    //! A work division whose sizes are three Vecs: `WorkDivMembers{blocks, threads, elems}`.
    template<typename TDim, typename TIdx>
    class WorkDivMembers
    {
        using Sizes = Vec<TDim, TIdx>;

        template<typename TExtent>
        ALPAKA_FN_HOST_ACC static constexpr auto lastOf(TExtent const& extent) -> Sizes
        {
            static_assert(Dim<TExtent>::value >= TDim::value, "A work division needs a size for each dimension.");
            return detail::toExtents<TIdx>(alpaka::subVecEnd<TDim>(alpaka::getExtents(extent))).toVec();
        }

    public:
        constexpr WorkDivMembers() = default;

        //! Each argument is a braced list, or an extent of which the last `TDim` components are used. Throws if a size
        //! is negative or does not fit `TIdx`.
        template<typename TBlocks = Sizes, typename TThreads = Sizes, typename TElems = Sizes>
        ALPAKA_FN_HOST_ACC constexpr WorkDivMembers(TBlocks const& blocks, TThreads const& threads, TElems const& elems)
            : m_gridBlockExtent(lastOf(blocks))
            , m_blockThreadExtent(lastOf(threads))
            , m_threadElemExtent(lastOf(elems))
        {
        }

        //! Copies the sizes of any work division.
        template<concepts::WorkDiv TWorkDiv>
        ALPAKA_FN_HOST_ACC constexpr explicit WorkDivMembers(TWorkDiv const& other)
            : WorkDivMembers(
                  alpaka::getWorkDiv<Grid, Blocks>(other),
                  alpaka::getWorkDiv<Block, Threads>(other),
                  alpaka::getWorkDiv<Thread, Elems>(other))
        {
        }

        ALPAKA_FN_HOST_ACC friend constexpr auto operator==(WorkDivMembers const& a, WorkDivMembers const& b) -> bool
        {
            return a.m_gridBlockExtent == b.m_gridBlockExtent && a.m_blockThreadExtent == b.m_blockThreadExtent
                && a.m_threadElemExtent == b.m_threadElemExtent;
        }

        template<typename TCharTraits>
        friend auto operator<<(std::basic_ostream<char, TCharTraits>& out, WorkDivMembers const& workDiv)
            -> std::basic_ostream<char, TCharTraits>&
        {
            return out << "{gridBlockExtent: " << workDiv.m_gridBlockExtent
                       << ", blockThreadExtent: " << workDiv.m_blockThreadExtent
                       << ", threadElemExtent: " << workDiv.m_threadElemExtent << '}';
        }

        Sizes m_gridBlockExtent; //!< The blocks of the grid.
        Sizes m_blockThreadExtent; //!< The threads of a block.
        Sizes m_threadElemExtent; //!< The elements of a thread.
    };

    template<typename TBlocks, typename TThreads, typename TElems>
    ALPAKA_FN_GUIDE WorkDivMembers(TBlocks, TThreads, TElems) -> WorkDivMembers<Dim<TBlocks>, Idx<TBlocks>>;

    //! A work division whose three `Extents` may hold static sizes. Make one with `makeWorkDiv` or `tileWorkDiv`.
    template<typename TBlocks, typename TThreads, typename TElems>
    struct WorkDivExtents
    {
        TBlocks m_gridBlockExtent; //!< The blocks of the grid.
        TThreads m_blockThreadExtent; //!< The threads of a block.
        TElems m_threadElemExtent; //!< The elements of a thread.
    };

    namespace detail
    {
        template<typename TUnit>
        struct GetWorkDivMember
        {
            template<typename TWorkDiv>
            ALPAKA_FN_HOT constexpr auto operator()(TWorkDiv const& workDiv) const
            {
                if constexpr(std::is_same_v<TUnit, Blocks>)
                    return workDiv.m_gridBlockExtent;
                else if constexpr(std::is_same_v<TUnit, Threads>)
                    return workDiv.m_blockThreadExtent;
                else
                    return workDiv.m_threadElemExtent;
            }
        };
    } // namespace detail

    template<typename TDim, typename TIdx, typename TOrigin, typename TUnit>
    struct trait::GetWorkDiv<WorkDivMembers<TDim, TIdx>, TOrigin, TUnit> : detail::GetWorkDivMember<TUnit>
    {
    };

    template<typename TBlocks, typename TThreads, typename TElems, typename TOrigin, typename TUnit>
    struct trait::GetWorkDiv<WorkDivExtents<TBlocks, TThreads, TElems>, TOrigin, TUnit>
        : detail::GetWorkDivMember<TUnit>
    {
    };

    //! Returns a work division with these blocks in the grid, threads in a block and elements in a thread.
    //! Each argument is an integer, a Vec, an Extents or a `std::extents`. All have one rank, and `blocks` gives the
    //! index type. Static sizes become constants in the kernel's getWorkDiv, getIdx and ranges, and launch bounds on a
    //! GPU. A launch with more static threads than its back-end has does not compile.
    //!
    //! It throws Error if a size is negative or does not fit the index type.
    template<typename TBlocks, typename TThreads, typename TElems>
    [[nodiscard]] constexpr auto makeWorkDiv(TBlocks const& blocks, TThreads const& threads, TElems const& elems)
    {
        static_assert(
            Dim<TBlocks>::value == Dim<TThreads>::value && Dim<TBlocks>::value == Dim<TElems>::value,
            "Blocks, threads and elements need the same number of dimensions.");
        using TIdx = Idx<TBlocks>;
        using Result = WorkDivExtents<
            detail::ExtentsOf<TBlocks>,
            detail::ExtentsOf<TThreads, TIdx>,
            detail::ExtentsOf<TElems, TIdx>>;
        return Result{
            detail::toExtents<TIdx>(blocks),
            detail::toExtents<TIdx>(threads),
            detail::toExtents<TIdx>(elems)};
    }

    namespace detail
    {
        struct AllOne
        {
            static constexpr auto static_extent(std::size_t) -> std::size_t
            {
                return 1;
            }
        };

        //! Any work division as a WorkDivExtents. Throws if a size is negative.
        template<typename TWorkDiv>
        constexpr auto toWorkDivExtents(TWorkDiv const& workDiv)
        {
            return alpaka::makeWorkDiv(
                detail::toExtents<Idx<TWorkDiv>>(trait::GetWorkDiv<TWorkDiv, Grid, Blocks>{}(workDiv)),
                trait::GetWorkDiv<TWorkDiv, Block, Threads>{}(workDiv),
                trait::GetWorkDiv<TWorkDiv, Thread, Elems>{}(workDiv));
        }
    } // namespace detail

    //! Returns a work division that covers `extent` with one block for each `tile`.
    //! The tile becomes the block's threads, or the thread's elements on a back-end whose blocks have one thread. A
    //! tile of up to 1024 elements suits every back-end. The last tiles may reach beyond the extent. Static sizes and
    //! errors are as in makeWorkDiv, and it also throws Error if the tile is empty.
    template<typename TTag, typename TExtent, typename TTile>
    [[nodiscard]] constexpr auto tileWorkDiv(TExtent const& extent, TTile const& tile)
    {
        static_assert(Dim<TExtent>::value == Dim<TTile>::value, "The tile needs one size for each dimension.");
        using TIdx = Idx<TExtent>;
        auto const sizes = detail::toExtents<TIdx>(tile);
        if(!sizes.toVec().all())
            detail::fail("the tile ", sizes.toVec(), " covers nothing");
        auto blocks = detail::toExtents<TIdx>(extent).toVec();
        for(std::size_t d = 0; d != Dim<TExtent>::value; ++d)
            blocks[d] = core::divCeil(blocks[d], sizes.extent(d));
        detail::ExtentsLike<TIdx, detail::AllOne, Dim<TExtent>::value> const ones;
        if constexpr(isSingleThreadAcc<TTag>)
            return alpaka::makeWorkDiv(blocks, ones, sizes);
        else
            return alpaka::makeWorkDiv(blocks, sizes, ones);
    }
} // namespace alpaka

#pragma once

// The indices of a block's loop. The thread `p % threads` takes the position `p` in row-major order. A round is
// `threads` consecutive positions.

#include "alpaka/ext/collective/Threads.hpp"
#include "alpaka/launch/IndexSpace.hpp"

namespace alpaka::detail
{
    template<typename TDim, typename TIdx, bool Scalar, std::size_t StaticCount>
    struct LoopRange : Box<Vec<TDim, TIdx>>
    {
        using Index = Vec<TDim, TIdx>;
        using Count
            = std::conditional_t<TDim::value == 1, std::make_unsigned_t<std::common_type_t<TIdx, int>>, std::size_t>;
        static constexpr bool isStatic = StaticCount != dynamic;
        static_assert(TDim::value > 0, "A block's loop needs a dimension: for a single call, use block::once.");

        using Box<Index>::first;
        using Box<Index>::last;

        [[nodiscard]] ALPAKA_FN_HOT auto sizes() const -> Vec<TDim, Count>
        {
            Vec<TDim, Count> result;
            for(std::size_t d = 0; d != TDim::value; ++d)
                result[d] = first[d] < last[d] ? static_cast<Count>(last[d]) - static_cast<Count>(first[d]) : 0;
            return result;
        }

        //! An index as the user's function takes it.
        [[nodiscard]] ALPAKA_FN_HOT static auto userIndex(Index const& index)
        {
            if constexpr(Scalar)
                return index[0];
            else
                return index;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto at(Count position) const
        {
            return userIndex(castVec<TIdx>(castVec<Count>(first) + detail::unflattenQuickly(position, sizes())));
        }

        //! Calls `visit(index)` for the thread's own positions, in rising order.
        template<typename TAcc, typename TVisit>
        ALPAKA_FN_HOT void forEachOwn(TAcc const& acc, TVisit const& visit) const
        {
            auto const thread = detail::threadNumber(acc);
            auto const threads = detail::threadCount(acc);
            if constexpr(hasFewRounds<TAcc>)
            {
                constexpr auto rounds = core::divCeil(StaticCount, staticThreads<TAcc>);
                ALPAKA_UNROLL_ON_GPUS
                for(unsigned round = 0; round != rounds; ++round)
                    if(StaticCount % staticThreads<TAcc> == 0 || thread + round * threads < StaticCount)
                        visit(at(thread + round * threads));
            }
            else if(auto const count = sizes().prod(); thread < count)
            {
                Count position = thread;
                for(Count left = (count - 1 - thread) / threads + 1; left != 0; --left, position += threads)
                    visit(at(position));
            }
        }

        //! Calls `visit(start, count)` in all threads for each round, in which the first `count` threads have a
        //! position. `visit` must end with a barrier; an empty range gets one here.
        template<typename TAcc, typename TVisit>
        ALPAKA_FN_HOT void forEachRound(TAcc const& acc, TVisit const& visit, CallSite site) const
        {
            if(sizes().prod() == 0)
                detail::checkedBarrier(acc, site);
            Count const threads = detail::threadCount(acc);
            for(Count start = 0, left = sizes().prod(); left != 0; start += threads)
            {
                auto const count = smaller(left, threads);
                visit(start, static_cast<unsigned>(count));
                left -= count;
            }
        }

    private:
        //! Whether the loop has a static count of at most 32 rounds. It is then unrolled, which keeps the values of
        //! `perIndex` in registers.
        template<typename TAcc>
        static constexpr bool hasFewRounds
            = StaticCount != dynamic && staticThreads<TAcc> != dynamic && StaticCount <= 32 * staticThreads<TAcc>;
    };

    template<typename TExtent>
    ALPAKA_FN_HOT auto loopRangeOf(TExtent const& extent)
    {
        static_assert(requireExtent<TExtent>());
        constexpr bool scalar = std::integral<TExtent> || (isExtents<TExtent> && Dim<TExtent>::value == 1);
        constexpr auto count = staticCount<ExtentsOf<TExtent, std::size_t>>();
        return LoopRange<Dim<TExtent>, Idx<TExtent>, scalar, count>{{{}, alpaka::getExtents(extent)}};
    }

    template<typename TFirst, typename TLast>
    ALPAKA_FN_HOT auto loopRangeOf(Box<TFirst, TLast> const& box)
    {
        static_assert(Dim<TFirst>::value == Dim<TLast>::value, "The corners of a Box need the same dimensions.");
        using TIdx = std::common_type_t<Idx<TFirst>, Idx<TLast>>;
        auto const first = alpaka::getExtents(box.first);
        auto const last = alpaka::getExtents(box.last);
        LoopRange<Dim<TLast>, TIdx, std::integral<TLast>, dynamic> range{{castVec<TIdx>(first), castVec<TIdx>(last)}};
        if constexpr(!holdsEvery<TIdx, Idx<TFirst>> || !holdsEvery<TIdx, Idx<TLast>>)
            for(std::size_t d = 0; d != Dim<TLast>::value; ++d)
            {
                auto const bounds = detail::boundsAs<TIdx>(first[d], last[d]);
                range.first[d] = bounds.first;
                range.last[d] = bounds.last;
            }
        return range;
    }

    template<HasOrigin TExtent>
    ALPAKA_FN_HOT auto loopRangeOf(TExtent const& shifted)
    {
        return detail::loopRangeOf(detail::boxFromOrigin(shifted));
    }
} // namespace alpaka::detail

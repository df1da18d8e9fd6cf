#pragma once

// Ranges that share a problem among the threads of a launch of any size.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/kernel/Box.hpp"
#include "alpaka/kernel/CountedRuns.hpp"
#include "alpaka/mem/accessor/Wrappers.hpp"

namespace alpaka
{
    //! What a loop over uniformGroupElements gives for each element.
    template<typename TIdx>
    struct ElementIndex
    {
        TIdx global; //!< Its index in the whole problem.
        TIdx local; //!< Its index within the group.
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! A thread's place along one dimension, in `size_t` because a grid may outgrow its index type.
    template<typename TIdx>
    struct Along
    {
        template<typename TAcc>
        ALPAKA_FN_HOT Along(TAcc const& acc, std::size_t d)
            : elems(alpaka::getWorkDiv<Thread, Elems>(acc)[d])
            , blocks(static_cast<std::size_t>(alpaka::getWorkDiv<Grid, Blocks>(acc)[d]))
            , block(static_cast<std::size_t>(alpaka::getIdx<Grid, Blocks>(acc)[d]))
            , blockElems(
                  static_cast<std::size_t>(alpaka::getWorkDiv<Block, Threads>(acc)[d])
                  * static_cast<std::size_t>(elems))
            , offsetInBlock(
                  static_cast<std::size_t>(alpaka::getIdx<Block, Threads>(acc)[d]) * static_cast<std::size_t>(elems))
        {
            if constexpr(requires { acc.m_block.endsWithOneIndex; })
                if(acc.m_block.endsWithOneIndex != nullptr)
                    endWithOneIndex = acc.m_block.endsWithOneIndex + d;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto gridEnd() const -> TIdx
        {
            return saturate<TIdx>(blocks * blockElems);
        }

        TIdx elems;
        std::size_t blocks;
        std::size_t block;
        std::size_t blockElems;
        std::size_t offsetInBlock;
        //! Null, or an end for which the launch has checked that a range from 0 has only the index `block`.
        std::size_t const* endWithOneIndex = nullptr;
    };

    template<std::size_t D, typename TAcc>
    ALPAKA_FN_HOT auto along(TAcc const& acc) -> Along<Idx<TAcc>>
    {
        static_assert(D < Dim<TAcc>::value, "The launch has no such dimension.");
        return {acc, D};
    }

    //! The pair (first, end) from a range's optional arguments: none, `end`, or `first, end`.
    template<typename TIdx, std::integral... TBounds>
    ALPAKA_FN_HOT auto boundsOf([[maybe_unused]] TIdx defaultEnd, TBounds... bounds) -> Box<TIdx>
    {
        static_assert(sizeof...(TBounds) <= 2, "A range takes at most a first and an end index.");
        if constexpr(sizeof...(TBounds) == 0)
            return {0, defaultEnd};
        else if constexpr(sizeof...(TBounds) == 1)
            return detail::boundsAs<TIdx>(TIdx{}, bounds...);
        else
            return detail::boundsAs<TIdx>(bounds...);
    }

    //! The optional number of elements that groups cover, which is not negative.
    template<typename TIdx, std::integral... TElements>
    ALPAKA_FN_HOT auto coveredOf(TIdx defaultEnd, TElements... elements) -> std::size_t
    {
        static_assert(sizeof...(TElements) <= 1, "Groups count from 0: give only the number of elements.");
        return static_cast<std::size_t>(detail::larger<TIdx>(detail::boundsOf(defaultEnd, elements...).last, 0));
    }

    //! A thread's static number of elements, if so few that a loop of run-time length would cost too much; else 0.
    template<typename TAcc, std::size_t D, std::size_t Elems = TAcc::ThreadElems::static_extent(D)>
    inline constexpr std::size_t shortRunOf = Elems > 1 && Elems <= 64 ? Elems : 0;

    template<typename TAcc, std::size_t D>
    inline constexpr RunLoop runLoopOf = optimizer == Optimizer::clang && shortRunOf<TAcc, D> != 0
        ? (splitsShortRuns ? RunLoop::split : RunLoop::counted)
        : RunLoop::general;

    template<typename TRuns, typename TIdx>
    ALPAKA_FN_HOT auto gridRuns(Along<TIdx> const& at, TIdx first, TIdx end) -> TRuns
    {
        if(at.endWithOneIndex != nullptr && first == 0 && static_cast<std::size_t>(end) == *at.endWithOneIndex)
            return TRuns(static_cast<TIdx>(at.block));
        return {first, end, at.block * at.blockElems + at.offsetInBlock, at.elems, at.blocks * at.blockElems};
    }

    //! One run of indices within a group, each given with its index in the problem.
    template<typename TIdx>
    struct GroupRun
    {
        using value_type = ElementIndex<TIdx>;
        using difference_type = std::ptrdiff_t;

        [[nodiscard]] ALPAKA_FN_HOT auto begin() const -> GroupRun
        {
            return *this;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto end() const -> RunsEnd
        {
            return {};
        }

        ALPAKA_FN_HOT auto operator*() const -> value_type
        {
            return {static_cast<TIdx>(origin + local), local};
        }

        ALPAKA_FN_HOT auto operator++() -> GroupRun&
        {
            ++local;
            return *this;
        }

        ALPAKA_FN_HOT auto operator==(RunsEnd) const -> bool
        {
            return local >= localEnd;
        }

        // clang would pack two of these into one register, and leave the loop scalar.
        alignas(8) TIdx origin;
        alignas(8) TIdx local;
        alignas(8) TIdx localEnd;
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns this thread's share of a range of indices, so that a grid of any size visits each index once.
    //! `bounds` is `first, end`, or `end` alone, or nothing; by default the range runs from 0 to the number of the
    //! grid's elements. The threads along dimension `D` share it. Each takes as many neighbouring indices as it has
    //! elements, and then strides on by the grid's size.
    //!
    //! This and the other ranges throw Error if the launch's index type cannot hold a bound of a range that is not
    //! empty. A GPU stops the kernel instead.
    template<std::size_t D, concepts::Acc TAcc, std::integral... TBounds>
    [[nodiscard]] ALPAKA_FN_HOT auto uniformElementsAlong(TAcc const& acc, TBounds... bounds)
    {
        auto const at = detail::along<D>(acc);
        auto const range = detail::boundsOf(at.gridEnd(), bounds...);
        using Runs = detail::IndexRuns<Idx<TAcc>, detail::runLoopOf<TAcc, D>>;
        return detail::elementRuns<detail::shortRunOf<TAcc, D>>(detail::gridRuns<Runs>(at, range.first, range.last));
    }

    //! Cuts the indices below `elements` into groups of a block's size, and returns the numbers of this block's groups.
    //! By default `elements` is the number of the grid's elements along dimension `D`. All threads of a block get the
    //! same groups, so a loop over them may contain barriers. Within it, loop over uniformGroupElements.
    template<std::size_t D, concepts::Acc TAcc, std::integral... TElements>
    [[nodiscard]] ALPAKA_FN_HOT auto uniformGroupsAlong(TAcc const& acc, TElements... elements)
    {
        auto const at = detail::along<D>(acc);
        auto const groups = core::divCeil(detail::coveredOf(at.gridEnd(), elements...), at.blockElems);
        return detail::IndexRuns<Idx<TAcc>>(0, static_cast<Idx<TAcc>>(groups), at.block, 1, at.blocks);
    }

    //! Returns this thread's share of a group from uniformGroupsAlong, as a range of ElementIndex.
    //! Pass the same `elements` to both.
    template<std::size_t D, concepts::Acc TAcc, std::integral TGroup, std::integral... TElements>
    [[nodiscard]] ALPAKA_FN_HOT auto uniformGroupElementsAlong(TAcc const& acc, TGroup group, TElements... elements)
    {
        using TIdx = Idx<TAcc>;
        auto const at = detail::along<D>(acc);
        auto const end = detail::coveredOf(at.gridEnd(), elements...);
        auto const origin = detail::smaller(static_cast<std::size_t>(group) * at.blockElems, end);
        auto const first = detail::smaller(at.offsetInBlock, end - origin);
        auto const last = detail::smaller(first + static_cast<std::size_t>(at.elems), end - origin);
        return detail::GroupRun<TIdx>{static_cast<TIdx>(origin), static_cast<TIdx>(first), static_cast<TIdx>(last)};
    }

    //! Returns this block's share of the numbers below `groups`, so that the blocks along `D` visit each once.
    //! By default `groups` is the number of those blocks. All threads of a block get the same numbers.
    template<std::size_t D, concepts::Acc TAcc, std::integral... TGroups>
    [[nodiscard]] ALPAKA_FN_HOT auto independentGroupsAlong(TAcc const& acc, TGroups... groups)
    {
        auto const at = detail::along<D>(acc);
        auto const range = detail::boundsOf(static_cast<Idx<TAcc>>(at.blocks), groups...);
        return detail::IndexRuns<Idx<TAcc>>(range.first, range.last, at.block, 1, at.blocks);
    }

    //! Returns this thread's share of a range of indices, so that each block visits each index once.
    //! `bounds` is `first, end`, or `end` alone, or nothing; by default the range runs from 0 to the number of a
    //! block's elements. The block's threads along dimension `D` share it.
    template<std::size_t D, concepts::Acc TAcc, std::integral... TBounds>
    [[nodiscard]] ALPAKA_FN_HOT auto independentGroupElementsAlong(TAcc const& acc, TBounds... bounds)
    {
        auto const at = detail::along<D>(acc);
        auto const range = detail::boundsOf(detail::saturate<Idx<TAcc>>(at.blockElems), bounds...);
        // If the block has one thread, its runs are adjacent and form a single one.
        if constexpr(isSingleThreadAcc<TAcc> || TAcc::BlockThreads::static_extent(D) == 1)
        {
            constexpr auto longest = detail::maxOf<Idx<TAcc>>;
            return detail::elementRuns(detail::IndexRuns<Idx<TAcc>>(range.first, range.last, 0, longest, longest));
        }
        else
            return detail::IndexRuns<Idx<TAcc>>(range.first, range.last, at.offsetInBlock, at.elems, at.blockElems);
    }

#define ALPAKA_RANGE_FORM(name, suffix, fromLast, applies)                                                            \
    /*! Calls the function that ends in `Along<D>`. `AlongX` takes the last dimension, `AlongY` the one before, */    \
    /*! and `AlongZ` the one before that. The plain form takes the only dimension of a 1-D launch. */                 \
    template<concepts::Acc TAcc, std::integral... TBounds>                                                            \
    [[nodiscard]] ALPAKA_FN_HOT auto name##suffix(TAcc const& acc, TBounds... bounds)                                 \
    {                                                                                                                 \
        static_assert(applies, "alpaka::" #name " is for 1-D launches: use " #name "Along<d> or uniformElementsND."); \
        return alpaka::name##Along<Dim<TAcc>::value - 1 - (fromLast)>(acc, bounds...);                                \
    }
#define ALPAKA_RANGE_FORMS(name)                        \
    ALPAKA_RANGE_FORM(name, , 0, Dim<TAcc>::value == 1) \
    ALPAKA_RANGE_FORM(name, AlongX, 0, true)            \
    ALPAKA_RANGE_FORM(name, AlongY, 1, true)            \
    ALPAKA_RANGE_FORM(name, AlongZ, 2, true)
    ALPAKA_RANGE_FORMS(uniformElements)
    ALPAKA_RANGE_FORMS(uniformGroups)
    ALPAKA_RANGE_FORMS(uniformGroupElements)
    ALPAKA_RANGE_FORMS(independentGroups)
    ALPAKA_RANGE_FORMS(independentGroupElements)
#undef ALPAKA_RANGE_FORMS
#undef ALPAKA_RANGE_FORM

    //! Returns this thread's share of the indices below `extent` as Vecs, so that a grid of any size visits each once.
    //! It is uniformElementsAlong in all dimensions. Without `extent`, it covers the grid's elements.
    template<concepts::Acc TAcc, typename TExtent = Vec<Dim<TAcc>, Idx<TAcc>>>
    [[nodiscard]] ALPAKA_FN_HOT auto uniformElementsND(TAcc const& acc, TExtent const& extent)
    {
        static_assert(
            Dim<TExtent>::value == Dim<TAcc>::value,
            "The extent needs one size for each dimension of the launch.");
        static_assert(
            !detail::HasOrigin<TExtent>,
            "alpaka::uniformElementsND counts from 0: loop over v.fromZero(), and index that.");
        using TIdx = Idx<TAcc>;
        auto const runsAlong = [&](auto d) __attribute__((always_inline))
        {
            auto const end = detail::boundsAs<TIdx>(TIdx{}, alpaka::getExtents(extent)[d.value]).last;
            return detail::gridRuns<detail::IndexRuns<TIdx>, TIdx>({acc, d.value}, 0, end);
        };
        Vec<Dim<TAcc>, detail::IndexRuns<TIdx>> const runs(runsAlong);
        // A thread often has many rows, and a nest vectorises them all.
        if constexpr(detail::nestsRuns || Dim<TAcc>::value == 0)
            return detail::IndexRunsND(runs);
        else
            return detail::elementRuns(detail::IndexRunsND(runs));
    }

    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto uniformElementsND(TAcc const& acc)
    {
        Vec<Dim<TAcc>, Idx<TAcc>> extent;
        for(std::size_t d = 0; d != Dim<TAcc>::value; ++d)
            extent[d] = detail::Along<Idx<TAcc>>(acc, d).gridEnd();
        return alpaka::uniformElementsND(acc, extent);
    }
} // namespace alpaka

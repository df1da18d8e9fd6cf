#pragma once

#include "alpaka/model/Extent.hpp"

namespace alpaka
{
    //! Where a count or an index starts.
    namespace origin
    {
        struct Grid
        {
        };

        struct Block
        {
        };

        struct Thread
        {
        };
    } // namespace origin

    //! What is counted.
    namespace unit
    {
        struct Blocks
        {
        };

        struct Threads
        {
        };

        struct Elems
        {
        };
    } // namespace unit

    using origin::Block;
    using origin::Grid;
    using origin::Thread;
    using unit::Blocks;
    using unit::Elems;
    using unit::Threads;

    namespace trait
    {
        //! Specialise with `Vec operator()(T const&) const` for `Grid, Blocks`, `Block, Threads` and `Thread, Elems`.
        //! A result of type `Extents` makes its static sizes known to the kernel.
        template<typename T, typename TOrigin, typename TUnit, typename TSfinae = void>
        struct GetWorkDiv
        {
        };
    } // namespace trait

    namespace detail
    {
        //! The type of the extent that a work division gives for one level, such as `Grid, Blocks`.
        template<typename T, typename TOrigin, typename TUnit>
        using Level = Bare<decltype(trait::GetWorkDiv<Bare<T>, TOrigin, TUnit>{}(std::declval<Bare<T> const&>()))>;
    } // namespace detail

    namespace concepts
    {
        //! Blocks in a grid, threads in a block and elements in a thread.
        template<typename T>
        concept WorkDiv = Extent<detail::Level<T, Grid, Blocks>> && Extent<detail::Level<T, Block, Threads>>
            && Extent<detail::Level<T, Thread, Elems>>;
    } // namespace concepts

    namespace detail
    {
        template<typename T>
            requires(!concepts::Extent<T> && concepts::WorkDiv<T>)
        struct ShapeVec<T> : ShapeVec<Level<T, Grid, Blocks>>
        {
        };

        //! Which of the three levels lie between an origin and a unit.
        template<typename TOrigin, typename TUnit>
        struct Levels
        {
            static constexpr bool blocks = std::is_same_v<TOrigin, Grid>;
            static constexpr bool threads = !std::is_same_v<TOrigin, Thread> && !std::is_same_v<TUnit, Blocks>;
            static constexpr bool elems = std::is_same_v<TUnit, Elems>;
            static_assert(
                blocks || threads || elems,
                "Count Blocks in the Grid, Threads in the Grid or a Block, or Elems.");
        };

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TOrigin, typename TUnit, typename T>
        ALPAKA_FN_HOT constexpr auto levelOf(T const& workDiv) -> Vec<Dim<T>, Idx<T>>
        {
            return castVec<Idx<T>>(alpaka::getExtents(trait::GetWorkDiv<T, TOrigin, TUnit>{}(workDiv)));
        }

        template<typename T, typename TOrigin, typename TUnit, std::size_t D>
        consteval auto staticLevels() -> std::size_t
        {
            using Counted = Levels<TOrigin, TUnit>;
            return staticCount<Extents<
                std::size_t,
                Counted::blocks ? staticExtent<Level<T, Grid, Blocks>, D> : 1,
                Counted::threads ? staticExtent<Level<T, Block, Threads>, D> : 1,
                Counted::elems ? staticExtent<Level<T, Thread, Elems>, D> : 1>>();
        }

        //! `count`, with constants for the sizes that are static. Not a loop, which nvcc would fold too late to unroll
        //! the kernel's own loops.
        template<typename T, typename TOrigin, typename TUnit, typename TVec, std::size_t... Ds>
        ALPAKA_FN_HOT constexpr auto withStaticLevels([[maybe_unused]] TVec const& count, std::index_sequence<Ds...>)
            -> TVec
        {
            [[maybe_unused]] constexpr std::size_t sizes[] = {staticLevels<T, TOrigin, TUnit, Ds>()..., dynamic};
            return {(sizes[Ds] == dynamic ? count[Ds] : static_cast<Idx<T>>(sizes[Ds]))...};
        }
    } // namespace detail

    //! How many `TUnit` there are in a `TOrigin`, for a work division or an accelerator.
    template<typename TOrigin, typename TUnit, typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getWorkDiv(T const& workDiv)
    {
        static_assert(
            concepts::WorkDiv<T>,
            "alpaka::getWorkDiv takes a work division or the accelerator of exec; forEach has no blocks. For your own "
            "type, specialise alpaka::trait::GetWorkDiv for Grid, Blocks; Block, Threads; and Thread, Elems.");
        using Counted = detail::Levels<TOrigin, TUnit>;
        auto count = Vec<Dim<T>, Idx<T>>::ones();
        if constexpr(Counted::blocks)
            count = detail::levelOf<Grid, Blocks>(workDiv);
        if constexpr(Counted::threads)
            count = count * detail::levelOf<Block, Threads>(workDiv);
        if constexpr(Counted::elems)
            count = count * detail::levelOf<Thread, Elems>(workDiv);
        return detail::withStaticLevels<T, TOrigin, TUnit>(count, std::make_index_sequence<Dim<T>::value>{});
    }

    //! Component `D` of `getWorkDiv` if the type of the accelerator or work division fixes it, else `dynamic`.
    template<typename TOrigin, typename TUnit, typename T, std::size_t D = 0>
    inline constexpr std::size_t staticWorkDiv = detail::staticLevels<T, TOrigin, TUnit, D>();
} // namespace alpaka

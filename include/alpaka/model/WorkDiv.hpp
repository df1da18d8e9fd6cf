#pragma once

#include "alpaka/model/Extent.hpp"

namespace alpaka
{
    //! The first template argument of getIdx and getWorkDiv, which says within what they count.
    namespace origin
    {
        //! Counts within the whole launch.
        struct Grid
        {
        };

        //! Counts within one block.
        struct Block
        {
        };

        //! Counts within one thread.
        struct Thread
        {
        };
    } // namespace origin

    //! The second template argument of getIdx and getWorkDiv, which says what they count.
    namespace unit
    {
        //! Counts blocks, the groups of threads that share memory and barriers.
        struct Blocks
        {
        };

        //! Counts threads, each of which is one call of the kernel.
        struct Threads
        {
        };

        //! Counts elements, the indices that a thread handles in a loop of its own.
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
        //! Specialise it to make a type of your own a work division. It needs an `operator()(T const&)` for each of
        //! `Grid, Blocks`, `Block, Threads` and `Thread, Elems`. That returns a Vec, or an Extents to make static sizes
        //! known to the kernel. getWorkDiv derives the other combinations.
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
        //! A type that gives the blocks of a grid, the threads of a block and the elements of a thread.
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

    //! Returns how many `TUnit` there are in one `TOrigin`, as a Vec.
    //! `TOrigin` is `Grid`, `Block` or `Thread`, and `TUnit` is something smaller: `Blocks`, `Threads` or `Elems`. The
    //! argument is a work division or a kernel's `acc`.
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

#pragma once

// `forEachSimd` is a `forEach` over groups of neighbouring indices. The groups depend on the row alone, never on how
// threads share it, and so neither does any result.

#include "alpaka/ext/simd/Lanes.hpp"
#include "alpaka/launch/Elements.hpp"
#include "alpaka/launch/ForEach.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename TAccOrTag>
    consteval auto simdBytesOf() -> std::size_t
    {
        if constexpr(HasWideLoads<TAccOrTag>)
            return BackendOf<Bare<TAccOrTag>>::widestLoadBytes;
        else
            return registerBytes;
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! The number of `T`s that fill a vector register on a CPU, or 16 bytes on a GPU and the emulator.
    //!
    //! It is a power of two, and at least 1. A register has 16 bytes with SSE2 or NEON, 32 with AVX2 and 64 with
    //! AVX-512 (`x86-64-v4`).
    //!
    //! Files that are built for different instruction sets may share a program, a kernel and their packs. Each file
    //! gets its own `simdWidth`, its own math, and its own loops of `forEach`, `forEachSimd` and `forEachBlock`, at any
    //! optimisation level. As in any C++ program, the linker keeps one file's copy of every other inline function.
    template<typename TAccOrTag, typename T>
    inline constexpr std::size_t simdWidth
        = std::bit_floor(detail::larger<std::size_t>(detail::simdBytesOf<TAccOrTag>() / sizeof(T), 1));
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::detail
{
    //! To a back-end, an index space whose last dimension counts groups of `N` indices. Groups are numbered from the
    //! row's first index on. If `Aligned`, groups start at multiples of `N`, so a row's first group may be short as
    //! well as its last.
    template<typename TSpace, std::size_t N, bool Aligned>
    struct LaneSpace : TSpace
    {
        using TIdx = Idx<typename TSpace::Index>;
        using Unsigned = std::make_unsigned_t<TIdx>;
        static constexpr std::size_t staticWidth = dynamic;
        static constexpr std::size_t lanes = N;

        TIdx rowEnd;

        static auto of(TSpace const& space) -> LaneSpace
        {
            static_cast<void>(space.count());
            auto const width = space.extents.back();
            LaneSpace result{space, static_cast<TIdx>(static_cast<std::size_t>(space.first.back()) + width)};
            result.extents.back() = width == 0 ? 0 : width / N + core::divCeil(width % N + result.skipped(), N);
            if constexpr(TSpace::isTiled)
                result.tile.back() = core::divCeil(space.tile.back(), N);
            return result;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto rowFirst() const -> TIdx
        {
            return TSpace::fromZero ? TIdx{} : this->first.back();
        }

        //! How many lanes the first group lacks before the row's first index.
        [[nodiscard]] ALPAKA_FN_HOT auto skipped() const -> Unsigned
        {
            return static_cast<Unsigned>(Aligned ? static_cast<Unsigned>(rowFirst()) % N : 0);
        }

        //! Where a group would start if it were whole.
        [[nodiscard]] ALPAKA_FN_HOT auto wholeStartOf(TIdx group) const -> TIdx
        {
            auto const origin = static_cast<Unsigned>(static_cast<Unsigned>(rowFirst()) - skipped());
            return static_cast<TIdx>(origin + detail::distance(rowFirst(), group) * Unsigned{N});
        }

        [[nodiscard]] ALPAKA_FN_HOT auto startOf(TIdx group) const -> TIdx
        {
            return Aligned && group == rowFirst() ? rowFirst() : wholeStartOf(group);
        }
    };

    //! An IndexJob over a LaneSpace, which hands its kernel Lanes.
    template<typename TJob>
    struct LaneJob : TJob
    {
        using Acc = typename TJob::Acc;
        using Index = typename TJob::Index;
        using TIdx = Idx<Index>;
        static constexpr std::size_t lanes = TJob::lanes;

        ALPAKA_FN_HOT void run(Index const& group, ThreadResources const& resources) const
        {
            auto const start = this->startOf(group.back());
            auto const wholeStart = this->wholeStartOf(group.back());
            auto const left = detail::distance(start, this->rowEnd);
            if(start == wholeStart && left >= lanes)
                runLanes(group, Lanes<TIdx, lanes>{wholeStart}, resources);
            else
                detail::visitRemainder<lanes>(
                    start,
                    detail::smaller<std::size_t>(left, lanes - detail::distance(wholeStart, start)),
                    [&](auto few) __attribute__((always_inline)) { runLanes(group, few, resources); });
        }

        //! `run` for the groups of one row from `start` up to `end`, as one loop.
        ALPAKA_FN_INLINE void runRow(Index const& start, TIdx end, ThreadResources const& resources) const
        {
            bool const endsRow = detail::distance(this->rowFirst(), end) == this->extents.back();
            alpaka::forEachLanes<lanes>(
                this->startOf(start.back()),
                endsRow ? this->rowEnd : this->startOf(end),
                [&](auto some) __attribute__((always_inline)) { runLanes(start, some, resources); });
        }

    private:
        template<std::size_t N>
        ALPAKA_FN_HOT void runLanes(Index row, Lanes<TIdx, N> along, ThreadResources const& resources) const
        {
            using Given = Lanes<std::conditional_t<TJob::scalar, TIdx, Index>, N>;
            if constexpr(detail::requireGenericInWidth<
                             decltype(detail::acceptsArgs(this->kernel, this->args, Acc{}, Given{}))::value>())
            {
                row.back() = along.first;
                if constexpr(TJob::scalar)
                    detail::callWithArgs<Acc>(this->kernel, resources, this->args, Acc{}, along);
                else
                    detail::callWithArgs<Acc>(this->kernel, resources, this->args, Acc{}, Given{row});
            }
        }
    };
} // namespace alpaka::detail

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename TTag, typename TSpace>
    struct LaneCoverage : IndexCoverage<TTag, TSpace>
    {
        template<typename TSetup, typename TLaunch, typename TKernel, typename TCaptured>
        auto stage(TLaunch& launch, TKernel const& kernel, TCaptured const& captured) const
        {
            auto const job = IndexCoverage<TTag, TSpace>::template stage<TSetup>(launch, kernel, captured);
            return LaneJob<std::remove_const_t<decltype(job)>>{job};
        }
    };

    template<typename TTag, typename T, typename TSpace>
    auto laneCoverageOf(TSpace const& space)
    {
        static_assert(
            Dim<typename TSpace::Index>::value > 0,
            "alpaka::forEachSimd needs a dimension for its lanes: launch a 0-D kernel with alpaka::forEach.");
        using Space = LaneSpace<TSpace, simdWidth<TTag, T>, HasWideLoads<TTag>>;
        return LaneCoverage<TagOf<TTag>, Space>{{Space::of(space)}};
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Queues a `forEach` that calls `kernel(acc, lanes, args...)` with `simdWidth<TTag, T>` indices of a row at a
    //! time.
    //!
    //! The extent, the arguments and the errors are those of `forEach`. The ends of rows get fewer `Lanes`, so the
    //! kernel takes them as `auto`. It is compiled for every power of two up to the full width on a CPU, and for the
    //! full width and 1 on a GPU. Which indices share a call depends on the extent and the back-end, never on the
    //! number of threads. Checked mode and the emulator watch every lane, and their messages give the call's first
    //! index.
    //!
    //! On a GPU, full lanes start at multiples of the width, and a thread needs registers for all its lanes. With CUDA,
    //! an access that is not aligned to its size, such as that of a stencil's left neighbour, goes lane by lane.
    template<
        typename TTag,
        typename T,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TExtent,
        typename TKernel,
        typename... TArgs>
    void forEachSimd(TQueue const& queue, TExtent const& extent, TKernel const& kernel, TArgs&&... args)
    {
        detail::makeLaunch<Checked>(
            detail::laneCoverageOf<TTag, T>(detail::indexSpaceOf(extent)),
            kernel,
            std::forward<TArgs>(args)...)
            .enqueueOn(queue);
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

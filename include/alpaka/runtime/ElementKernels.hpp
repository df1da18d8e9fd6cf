#pragma once

// The kernels with which a queue can copy and fill its device's memory, on the device's `KernelTag`.
// Each is compiled once for a size of element and a number of dimensions.

#include "alpaka/launch/Exec.hpp"
#include "alpaka/launch/ForEach.hpp"
#include "alpaka/mem/copy/CopyPlan.hpp"

namespace alpaka::detail
{
    //! Whether the library can run kernels of its own on a device, without being told a tag. The device names one, and
    //! this file's compiler can build kernels for it. A host compiler can do everything else for a GPU.
    template<typename TDev>
    concept RunsLibraryKernels
        = requires { typename TDev::KernelTag; } && (!RunsDeviceCode<typename TDev::KernelTag> || buildsDeviceCode);

    template<typename TRaw, std::size_t Rank>
    using RawAccessor = BasicAccessorFor<TRaw, DynamicExtents<std::size_t, Rank>, space::Global, 1, Layout::strided>;

    //! A CopyPlan as two accessors of `Rank` dimensions. Dimensions are merged where possible, and the one with the
    //! target's smallest pitch comes last.
    template<typename TRaw, std::size_t Rank>
    struct RawCopy
    {
        explicit RawCopy(CopyPlan const& plan) : to(plan.target), from(plan.source)
        {
            auto d = Rank;
            auto const prepend = [&](CopyPlan::Axis const& axis)
            {
                extents[--d] = axis.count;
                targetPitches[d] = axis.targetPitch;
                sourcePitches[d] = axis.sourcePitch;
            };
            if(plan.runBytes != sizeof(TRaw) || plan.rank == 0)
                prepend({plan.runBytes / sizeof(TRaw), sizeof(TRaw), sizeof(TRaw)});
            for(std::size_t axis = 0; axis != plan.rank; ++axis)
                prepend(plan.axes[axis]);
        }

        [[nodiscard]] auto target() const -> RawAccessor<TRaw, Rank>
        {
            return {Trusted{}, reinterpret_cast<TRaw*>(to), extents, targetPitches};
        }

        [[nodiscard]] auto source() const -> RawAccessor<TRaw const, Rank>
        {
            return {Trusted{}, reinterpret_cast<TRaw const*>(from), extents, sourcePitches};
        }

        //! The dimension with the smallest pitch in the source.
        [[nodiscard]] auto nearestInSource() const -> std::size_t
        {
            auto nearest = Rank - 1;
            for(std::size_t d = 0; d != Rank; ++d)
                if(extents[d] > 1 && sourcePitches[d] < sourcePitches[nearest])
                    nearest = d;
            return nearest;
        }

        void swapDimensions(std::size_t a, std::size_t b)
        {
            for(auto* const sizes : {&extents, &targetPitches, &sourcePitches})
                std::swap((*sizes)[a], (*sizes)[b]);
        }

        std::byte* to;
        std::byte const* from;
        Sizes<DimInt<Rank>> extents = Sizes<DimInt<Rank>>::ones();
        Sizes<DimInt<Rank>> targetPitches;
        Sizes<DimInt<Rank>> sourcePitches;
    };

    struct CopyElement
    {
        template<typename TAcc, typename TIndex, typename TTarget, typename TSource>
        ALPAKA_FN_HOT void operator()(TAcc const&, TIndex const& index, TTarget const& target, TSource const& source)
            const
        {
            target[index] = source[index];
        }
    };

    //! Copies square tiles of the last two dimensions through shared memory, so that both sides coalesce: a warp reads
    //! along the second-last dimension and writes along the last.
    struct CopyTransposed
    {
        static constexpr std::size_t side = 32;
        static constexpr std::size_t rowsAtOnce = 8;
        static constexpr std::size_t threads = side * rowsAtOnce;

        template<typename TAcc, typename TIndex, typename TTarget, typename TSource>
        ALPAKA_FN_HOT void operator()(
            TAcc const& acc,
            TIndex const& tiles,
            TTarget const& target,
            TSource const& source) const
        {
            constexpr auto y = TTarget::rank - 2, x = TTarget::rank - 1;
            // The spare column puts a column's elements into different banks.
            auto const tile = alpaka::declareSharedArray<Elem<TTarget>, 0, side, side + 1>(acc);
            auto const thread = alpaka::getIdx<Block, Threads>(acc)[0];
            auto const lane = thread % side;
            auto const blocks = alpaka::getWorkDiv<Grid, Blocks>(acc)[0];
            for(auto number = alpaka::getIdx<Grid, Blocks>(acc)[0]; number < tiles.prod(); number += blocks)
            {
                auto corner = detail::unflattenQuickly(number, tiles);
                corner[y] *= side;
                corner[x] *= side;
                auto const ifInside = [&](std::size_t row, std::size_t column, auto const& move)
                {
                    auto index = corner;
                    index[y] += row;
                    index[x] += column;
                    if(index[y] < target.extents()[y] && index[x] < target.extents()[x])
                        move(tile(row, column), index);
                };
                for(std::size_t step = 0; step != side; step += rowsAtOnce)
                    ifInside(lane, thread / side + step, [&](auto& kept, auto const& at) { kept = source[at]; });
                alpaka::syncBlockThreads(acc);
                for(std::size_t step = 0; step != side; step += rowsAtOnce)
                    ifInside(thread / side + step, lane, [&](auto& kept, auto const& at) { target[at] = kept; });
                alpaka::syncBlockThreads(acc);
            }
        }
    };

    //! Queues a copy by a kernel. Nothing is kept alive.
    template<typename TRaw, std::size_t Rank, typename TQueue>
    void copyElements(TQueue const& queue, CopyPlan const& plan)
    {
        using Tag = typename Dev<TQueue>::KernelTag;
        RawCopy<TRaw, Rank> copy(plan);
        // Elements above 16 bytes fill a memory sector on their own, and so gain nothing from tiles.
        if constexpr(
            Rank >= 2 && sizeof(TRaw) <= 16
            && HasSharedVariables<Tag> && BackendOf<Tag>::maxBlockThreads >= CopyTransposed::threads)
        {
            constexpr auto side = CopyTransposed::side;
            if(auto const nearest = copy.nearestInSource();
               nearest != Rank - 1 && smaller(copy.extents[nearest], copy.extents.back()) >= side / 2)
            {
                copy.swapDimensions(nearest, Rank - 2);
                auto tiles = copy.extents;
                for(auto const d : {Rank - 2, Rank - 1})
                    tiles[d] = core::divCeil(tiles[d], side);
                auto const workDiv = alpaka::makeWorkDiv(
                    smaller(tiles.prod(), std::size_t{1} << 22U),
                    Extents<std::size_t, CopyTransposed::threads>{},
                    Extents<std::size_t, 1>{});
                Labelled<NoLabel, CopyTransposed> const kernel{};
                return alpaka::exec<Tag, false>(queue, workDiv, kernel, tiles, copy.target(), copy.source());
            }
        }
        Labelled<NoLabel, CopyElement> const kernel{};
        alpaka::forEach<Tag, false>(queue, copy.extents, kernel, copy.target(), copy.source());
    }

    //! Each thread writes one element or, with `inPieces`, one aligned 16-byte piece of a row. The last component of
    //! the index then counts pieces.
    template<typename TRaw>
    struct FillElements
    {
        static constexpr std::size_t pieceBytes = 16;
        static constexpr std::size_t perPiece = pieceBytes % sizeof(TRaw) == 0 ? pieceBytes / sizeof(TRaw) : 1;

        TRaw value;
        bool inPieces;

        template<typename TAcc, typename TIndex, typename TTarget>
        ALPAKA_FN_HOT void operator()(TAcc const&, TIndex index, TTarget const& target) const
        {
            if constexpr(perPiece != 1)
                if(inPieces)
                {
                    auto const piece = index.back();
                    index.back() = 0;
                    return fillPiece(target.address(castVec<std::ptrdiff_t>(index)), target.extents().back(), piece);
                }
            target[index] = value;
        }

    private:
        ALPAKA_FN_HOT void fillPiece(TRaw* row, std::size_t width, std::size_t piece) const
        {
            auto const skipped = detail::addressOf(row) % pieceBytes / sizeof(TRaw);
            auto const first = larger(piece * perPiece, skipped) - skipped;
            auto const last = smaller((piece + 1) * perPiece - skipped, width);
            if(first + perPiece == last)
            {
                TRaw values[perPiece];
                for(auto& each : values)
                    each = value;
                using Piece = RawElement<pieceBytes, pieceBytes>;
                *reinterpret_cast<Piece*>(row + first) = detail::bitCast<Piece>(values);
            }
            else
                for(auto x = first; x < last; ++x)
                    row[x] = value;
        }
    };

    //! Queues a fill of the plan's target by a kernel. Nothing is kept alive. Rows of 64 bytes or more are written
    //! 16 bytes at a time, if that is a whole number of elements.
    template<std::size_t Rank, typename TQueue, typename TRaw>
    void fillElements(TQueue const& queue, CopyPlan const& plan, TRaw const& value)
    {
        constexpr auto perPiece = FillElements<TRaw>::perPiece;
        RawCopy<TRaw, Rank> const fill(plan);
        auto indices = fill.extents;
        auto addressBits = detail::addressOf(plan.target);
        for(auto const pitch : fill.targetPitches)
            addressBits |= pitch;
        bool const inPieces = perPiece != 1 && plan.runBytes >= 64 && addressBits % sizeof(TRaw) == 0;
        if(inPieces)
            indices.back() = core::divCeil(indices.back() + perPiece - 1, perPiece);
        Labelled<NoLabel, FillElements<TRaw>> const kernel{{}, {value, inPieces}};
        alpaka::forEach<typename Dev<TQueue>::KernelTag, false>(queue, indices, kernel, fill.target());
    }
} // namespace alpaka::detail

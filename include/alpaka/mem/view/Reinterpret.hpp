#pragma once

// The same memory with another shape, element type or alignment.

#include "alpaka/mem/view/Derive.hpp"

namespace alpaka::detail
{
    template<typename TShape>
    struct Reversed
    {
        static constexpr auto static_extent(std::size_t d) -> std::size_t
        {
            return TShape::static_extent(TShape::rank() - 1 - d);
        }
    };

    //! The static extents after a cast from elements of `FromBytes` to those of `ToBytes`.
    template<typename TShape, std::size_t FromBytes, std::size_t ToBytes>
    struct RowsRecounted
    {
        static constexpr auto static_extent(std::size_t d) -> std::size_t
        {
            auto const size = TShape::static_extent(d);
            if(size == dynamic || d + 1 != TShape::rank())
                return size;
            return size * FromBytes % ToBytes == 0 ? size * FromBytes / ToBytes : dynamic;
        }
    };

    template<std::size_t N>
    consteval auto requireAlignment() -> std::size_t
    {
        static_assert(N != 0 && (N & (N - 1)) == 0, "An alignment is a power of two, in bytes.");
        return N;
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns the same elements in index order, with other extents. It throws if their number differs, or if the
    //! memory has gaps, as a GPU's padded rows do. Like `slice`, it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, typename TExtent>
    [[nodiscard]] ALPAKA_FN_HOT auto reshape(T&& source, TExtent const& extent)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = detail::Bare<decltype(from)>;
        static_assert(detail::requireExtent<TExtent>());
        constexpr auto countBefore = detail::staticCount<typename From::Shape>();
        constexpr auto countAfter = detail::staticCount<detail::ExtentsOf<TExtent>>();
        static_assert(
            countBefore == dynamic || countAfter == dynamic || countBefore == countAfter,
            "alpaka::reshape keeps the number of elements: slice the view first, or correct the extents.");
        if constexpr(detail::checksArguments<From>)
        {
            auto const wanted = detail::toExtents<Idx<T>>(extent).toVec();
            if(detail::countOf(wanted) != from.size())
                detail::fail("cannot reshape ", from.extents(), " to ", wanted, ": the numbers of elements differ");
            if(!detail::isDense(from))
                detail::fail(
                    "cannot reshape ",
                    from.extents(),
                    " with the pitches ",
                    from.pitches(),
                    ": it is not dense");
        }
        using To = detail::Reshaped<From, detail::ExtentsOf<TExtent, Idx<T>>, From::alignment, detail::Layout::dense>;
        return detail::derivedFrom(source, To(detail::Trusted{}, from.data(), alpaka::getExtents(extent)));
    }

    //! Returns the same elements with the dimensions in reverse order. The result's type does not show contiguous rows,
    //! so loops over it do not vectorise. Like `slice`, it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto transpose(T&& source)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = detail::Bare<decltype(from)>;
        using Shape = detail::ExtentsLike<Idx<T>, detail::Reversed<typename From::Shape>, From::rank>;
        using To
            = detail::Reshaped<From, Shape, From::alignment, (From::rank < 2 ? From::layout : detail::Layout::strided)>;
        return detail::derivedFrom(
            source,
            To(detail::Trusted{}, from.data(), alpaka::reverseVec(from.extents()), alpaka::reverseVec(from.pitches())));
    }

    //! Returns the bytes of each row as elements of `TNew`, at exactly the same address. Read-only stays read-only, and
    //! C++'s aliasing rules still apply. Like `slice`, it takes a view or an accessor.
    //!
    //! It throws if the address or a pitch is misaligned for `TNew`. For another size of element, it also throws if a
    //! row has gaps or is not a whole number of the new elements.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TNew, typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto viewCast(T&& source)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = detail::Bare<decltype(from)>;
        using TOld = typename From::Element;
        using TElem = std::conditional_t<std::is_const_v<TOld>, TNew const, TNew>;
        constexpr bool resizes = sizeof(TOld) != sizeof(TNew);
        static_assert(From::rank > 0 || !resizes, "A 0-D view casts only to a type of the same size.");
        auto extents = castVec<std::size_t>(from.extents());
        auto pitches = from.pitches();
        if constexpr(resizes)
        {
            auto const rowBytes = extents.back() * sizeof(TOld);
            if constexpr(detail::checksArguments<From>)
            {
                detail::checkPitches<TOld>(extents, pitches, true);
                if(rowBytes % sizeof(TNew) != 0 || !detail::fits<Idx<T>>(rowBytes / sizeof(TNew)))
                    detail::fail("cannot count rows of ", rowBytes, " bytes in elements of ", sizeof(TNew), " bytes");
            }
            extents.back() = rowBytes / sizeof(TNew);
            pitches.back() = sizeof(TNew);
        }
        if constexpr(detail::checksArguments<From> && alignof(TNew) > alignof(TOld))
        {
            detail::checkAlignment(from.data(), alignof(TNew));
            detail::checkPitches<TNew>(extents, pitches, false);
        }
        using Recounted = detail::RowsRecounted<typename From::Shape, sizeof(TOld), sizeof(TNew)>;
        constexpr auto layout
            = resizes && From::layout == detail::Layout::strided ? detail::Layout::rows : From::layout;
        using To = detail::
            Reshaped<From, detail::ExtentsLike<Idx<T>, Recounted, From::rank>, From::alignment, layout, TElem>;
        return detail::derivedFrom(
            source,
            To(detail::Trusted{}, reinterpret_cast<TElem*>(from.data()), extents, pitches));
    }

    //! Returns the same memory with a type that promises that the first element is aligned to `N` bytes. `N` is a power
    //! of two. It throws if the element is not so aligned. Like `slice`, it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<std::size_t N, typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto asAligned(T&& source)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = detail::Bare<decltype(from)>;
        if constexpr(detail::checksArguments<From>)
            detail::checkAlignment(from.data(), detail::requireAlignment<N>());
        using To = detail::Reshaped<From, typename From::Shape, detail::larger(N, From::alignment), From::layout>;
        return detail::derivedFrom(source, detail::retyped<To>(from));
    }

    //! The two parts that `alignTo` returns.
    template<typename THead, typename TRest>
    struct AlignedSplit
    {
        THead head; //!< The elements before the first aligned one.
        TRest alignedRest; //!< The others, with the alignment in their type.
    };

    //! Splits contiguous 1-D memory before its first element that is aligned to `N` bytes, a power of two. It returns
    //! an AlignedSplit. If no element is so aligned, all are in the head. Like `slice`, it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<std::size_t N, typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto alignTo(T&& source)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = detail::Bare<decltype(from)>;
        static_assert(
            From::rank == 1 && From::layout == detail::Layout::dense,
            "alpaka::alignTo takes contiguous 1-D memory: slice or reshape it first.");
        // The addresses repeat modulo N after at most N elements.
        auto const searched = detail::smaller(from.size(), detail::requireAlignment<N>());
        std::size_t count = 0;
        while(count != searched && detail::addressOf(from.data() + count) % N != 0)
            ++count;
        bool const found = count != searched;
        count = found ? count : from.size();
        using Shape = Extents<Idx<T>, dynamic>;
        using Head = detail::Reshaped<From, Shape, From::alignment, detail::Layout::dense>;
        using Rest = detail::Reshaped<From, Shape, detail::larger(N, From::alignment), detail::Layout::dense>;
        using Split = AlignedSplit<
            decltype(detail::derivedFrom(source, Head{})),
            decltype(detail::derivedFrom(source, Rest{}))>;
        Head const head(detail::Trusted{}, from.data(), Vec{count});
        Rest const rest(detail::Trusted{}, found ? from.data() + count : nullptr, Vec{from.size() - count});
        return Split{detail::derivedFrom(source, head), detail::derivedFrom(source, rest)};
    }
} // namespace alpaka

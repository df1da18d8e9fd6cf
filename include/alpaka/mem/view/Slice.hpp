#pragma once

#include "alpaka/mem/view/Derive.hpp"

namespace alpaka
{
    //! The type of `whole`.
    struct Whole
    {
    };

    //! The argument of `slice` that keeps a dimension as it is.
    inline constexpr Whole whole{};

    //! The argument of `slice` that keeps some indices of a dimension: `Range{first, last[, step]}`.
    template<bool Stepped>
    struct Range
    {
        template<std::integral TFirst, std::integral TLast, std::integral... TStep>
            requires(sizeof...(TStep) == (Stepped ? 1 : 0))
        ALPAKA_FN_HOT constexpr Range(TFirst from, TLast to, TStep... by)
            : first(static_cast<std::ptrdiff_t>(from))
            , last(static_cast<std::ptrdiff_t>(to))
            , step((static_cast<std::ptrdiff_t>(by) * ... * 1))
        {
        }

        std::ptrdiff_t first; //!< The first index.
        std::ptrdiff_t last; //!< The end, which is not included.
        std::ptrdiff_t step; //!< The distance between indices, at least 1.
    };

    template<typename TFirst, typename TLast, typename... TStep>
    ALPAKA_FN_GUIDE Range(TFirst, TLast, TStep...) -> Range<sizeof...(TStep) != 0>;
} // namespace alpaka

namespace alpaka::detail
{
    //! The kinds of argument that `slice` takes for one dimension.
    enum class Cut
    {
        index,
        whole,
        range,
        stepped
    };

    template<typename T>
    consteval auto cutOf() -> Cut
    {
        static_assert(
            std::integral<T> || std::is_same_v<T, Whole> || std::is_same_v<T, Range<false>>
                || std::is_same_v<T, Range<true>>,
            "Slice each dimension with an integer, alpaka::whole or alpaka::Range{first, last[, step]}.");
        if constexpr(std::integral<T>)
            return Cut::index;
        else if constexpr(std::is_same_v<T, Whole>)
            return Cut::whole;
        else
            return std::is_same_v<T, Range<true>> ? Cut::stepped : Cut::range;
    }

    //! The static extents, alignment, first pitch and layout that still hold for a slice of `TFrom`.
    template<typename TFrom, Cut... Cuts>
    struct SliceClaims
    {
        using Shape = typename TFrom::Shape;
        using TElem = typename TFrom::Element;
        static constexpr std::array<Cut, sizeof...(Cuts)> cuts{Cuts...};

        static constexpr auto rank() -> std::size_t
        {
            return ((Cuts != Cut::index ? 1U : 0U) + ... + 0U);
        }

        static constexpr auto static_extent(std::size_t kept) -> std::size_t
        {
            for(std::size_t d = 0; d != cuts.size(); ++d)
                if(cuts[d] != Cut::index && kept-- == 0)
                    return cuts[d] == Cut::whole ? Shape::static_extent(d) : dynamic;
            return dynamic;
        }

        static constexpr auto alignment() -> std::size_t
        {
            auto result = TFrom::alignment;
            std::size_t pitchFactor = TFrom::layout == Layout::strided ? alignof(TElem) : sizeof(TElem);
            for(std::size_t d = cuts.size(); d-- != 0;)
            {
                if(cuts[d] != Cut::whole)
                    result = detail::commonAlignment(result, pitchFactor);
                if(TFrom::layout != Layout::dense)
                    pitchFactor = alignof(TElem);
                else if(Shape::static_extent(d) != dynamic)
                    pitchFactor *= Shape::static_extent(d);
            }
            return result;
        }

        static constexpr auto firstPitch() -> std::size_t
        {
            return rank() != 0 && (cuts[0] == Cut::whole || cuts[0] == Cut::range) ? TFrom::firstPitch : dynamic;
        }

        static constexpr auto layout() -> Layout
        {
            if(rank() == 0 || cuts.back() == Cut::index || cuts.back() == Cut::stepped)
                return Layout::strided;
            bool keptOne = false;
            for(auto const cut : cuts)
            {
                if(cut == Cut::stepped || (keptOne && cut != Cut::whole))
                    return larger(TFrom::layout, Layout::rows);
                keptOne = keptOne || cut != Cut::index;
            }
            return TFrom::layout;
        }
    };

    //! Collects the offset, extents and pitches of a slice, one dimension of the source at a time.
    template<typename TFrom, typename TTo, bool CheckIndices>
    struct Slicer
    {
        TFrom from;
        Sizes<typename TTo::Shape::Dim> extents{};
        Sizes<typename TTo::Shape::Dim> pitches{};
        std::ptrdiff_t offset = 0;
        std::size_t d = 0;
        std::size_t kept = 0;

        ALPAKA_FN_HOT auto available() const -> std::ptrdiff_t
        {
            return static_cast<std::ptrdiff_t>(from.extents()[d]);
        }

        ALPAKA_FN_HOT void cut(std::integral auto given)
        {
            auto const index = static_cast<std::ptrdiff_t>(given);
            if constexpr(CheckIndices)
                if(index < 0 || index >= available())
                    fail<IndexError>("the index ", given, " is outside dimension ", d, " of ", from.extents());
            offset += index * static_cast<std::ptrdiff_t>(from.pitches()[d++]);
        }

        ALPAKA_FN_HOT void cut(Whole)
        {
            keep(Range{0, available()});
        }

        template<bool Stepped>
        ALPAKA_FN_HOT void cut(Range<Stepped> range)
        {
            if constexpr(checksArguments<TFrom>)
            {
                if(range.step <= 0)
                    fail<IndexError>("the step of a Range must be positive, but is ", range.step);
                if(range.first < 0 || range.first > range.last || range.last > available())
                    fail<IndexError>(
                        "the Range ",
                        Vec{range.first, range.last},
                        " is not within dimension ",
                        d,
                        " of ",
                        from.extents());
            }
            keep(range);
        }

        template<bool Stepped>
        ALPAKA_FN_HOT void keep(Range<Stepped> range)
        {
            auto const pitch = from.pitches()[d++];
            auto const step = Stepped ? range.step : 1;
            offset += range.first * static_cast<std::ptrdiff_t>(pitch);
            extents[kept] = static_cast<std::size_t>(core::divCeil(range.last - range.first, step));
            pitches[kept++] = pitch * static_cast<std::size_t>(step);
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns a part of a view or an accessor. Each dimension takes an index, which drops it, `whole`, or a Range. The
    //! result's type shows contiguous rows unless the last cut is an index or has a step, even a step of 1.
    //!
    //! A view gives a view. An accessor, span or mdspan gives an accessor, also inside a kernel. A slice of a temporary
    //! buffer or container does not compile. The same holds for `reshape`, `asConst` and their kin.
    //!
    //! It throws if a cut lies outside the source, or a step is below 1. An accessor checks a plain index only in
    //! checked mode, as it does in `a[i]`. Outside checked mode, a kernel on a real GPU checks no cut, and no argument
    //! of `reshape`, `viewCast` or `asAligned`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, typename... TCuts>
    [[nodiscard]] ALPAKA_FN_HOT auto slice(T&& source, TCuts... cuts)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = detail::Bare<decltype(from)>;
        static_assert(sizeof...(TCuts) == From::rank, "alpaka::slice takes one index, whole or Range per dimension.");
        using Claims = detail::SliceClaims<From, detail::cutOf<TCuts>()...>;
        using To = detail::Reshaped<
            From,
            detail::ExtentsLike<Idx<T>, Claims>,
            Claims::alignment(),
            Claims::layout(),
            typename From::Element,
            Claims::firstPitch()>;
        detail::Slicer<From, To, From::checked || !detail::IsBasicAccessor<T>> slicer{from};
        (slicer.cut(cuts), ...);
        // An empty view may have no memory to point into. Accessors skip the test, which would sit in inner loops.
        bool const hasMemory = detail::IsBasicAccessor<T> || from.size() != 0;
        auto* const first = detail::advanceBytes(from.data(), hasMemory ? slicer.offset : 0);
        return detail::derivedFrom(source, To(detail::Trusted{}, first, slicer.extents, slicer.pitches));
    }
} // namespace alpaka

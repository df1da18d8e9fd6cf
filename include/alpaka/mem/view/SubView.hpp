#pragma once

// Windows of a view, given by an extent and an offset.

#include "alpaka/mem/view/Views.hpp"

namespace alpaka::detail
{
    //! The bytes from a view's first element to that of its window. Throws if the window reaches past the view.
    template<typename TDim, typename TSize, typename TOffset>
    auto windowOffset(
        Sizes<TDim> const& available,
        Sizes<TDim> const& pitches,
        Vec<TDim, TSize> const& extent,
        Vec<TDim, TOffset> const& offset) -> std::ptrdiff_t
    {
        std::size_t bytes = 0;
        for(std::size_t d = 0; d != TDim::value; ++d)
        {
            auto const origin = static_cast<std::size_t>(offset[d]);
            if(origin > available[d] || static_cast<std::size_t>(extent[d]) > available[d] - origin)
                fail("the extent ", extent, " at ", offset, " is not within ", available);
            bytes += origin * pitches[d];
        }
        return extent.all() ? static_cast<std::ptrdiff_t>(bytes) : 0;
    }

    template<typename TAccessor, typename TView, typename TExtent, typename TOffset>
    auto windowOf(TView& view, TExtent const& extent, TOffset const& offset) -> TAccessor
    {
        static_assert(
            Dim<TExtent>::value == Dim<TView>::value && Dim<TOffset>::value == Dim<TView>::value,
            "The extent and the offset need one component for each dimension of the view.");
        auto const whole = detail::accessorAs<TAccessor>(view);
        auto const wanted = alpaka::getExtents(extent);
        auto const pitches = whole.pitches();
        auto const bytes
            = detail::windowOffset(castVec<std::size_t>(whole.extents()), pitches, wanted, alpaka::getOffsets(offset));
        return {Trusted{}, detail::advanceBytes(whole.data(), bytes), wanted, pitches};
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! A window that remembers where it lies in its parent. BasicBuf lists the members that it inherits.
    template<typename TDev, typename TAccessor>
    class BasicSubView : public BasicView<TDev, TAccessor>
    {
        template<typename TView>
        static constexpr bool fitsWindowOf = detail::weakens<detail::WindowOf<TView, Idx<TAccessor>>, TAccessor>();

    public:
        //! An index of the parent.
        using Offset = Vec<typename TAccessor::Shape::Dim, typename TAccessor::Shape::index_type>;

        template<concepts::View TView, typename TExtent = Offset, typename TOffset = Offset>
            requires fitsWindowOf<TView>
        BasicSubView(TView&& parent, TExtent const& extent, TOffset const& offset = {})
            : BasicView<TDev, TAccessor>(
                  alpaka::getDev(parent),
                  detail::windowOf<TAccessor>(parent, extent, offset),
                  detail::weakOwnerOf(parent))
            , m_offset(castVec<typename Offset::value_type>(alpaka::getOffsets(offset)))
        {
            static_assert(detail::requireNotTemporary<TView>());
        }

        //! The whole of `parent`.
        template<concepts::View TView>
            requires(!std::is_base_of_v<BasicSubView, detail::Bare<TView>> && fitsWindowOf<TView>)
        explicit BasicSubView(TView& parent) : BasicSubView(parent, alpaka::getExtents(parent))
        {
        }

        //! Returns the parent's index of the first element, as `getOffsets` does.
        [[nodiscard]] auto offsetInParent() const -> Offset
        {
            return m_offset;
        }

    private:
        Offset m_offset;
    };

    //! The type that `createSubView` returns for plain memory with contiguous rows. BasicBuf lists the members that it
    //! inherits.
    template<typename TDev, typename TElem, typename TDim, typename TIdx>
    class ViewSubView : public BasicSubView<Dev<TDev>, detail::PitchedAccessor<Dev<TDev>, TElem, TDim, TIdx>>
    {
    public:
        using BasicSubView<Dev<TDev>, detail::PitchedAccessor<Dev<TDev>, TElem, TDim, TIdx>>::BasicSubView;
    };

    namespace trait
    {
        template<typename T>
            requires(alpaka::detail::IsHandle<T> && requires(T const& view) { view.offsetInParent(); })
        struct GetOffsets<T>
        {
            auto operator()(T const& view) const
            {
                return view.offsetInParent();
            }
        };
    } // namespace trait

    //! Returns a window of `extent` elements at `offset`, with the parent's pitches. It throws if the window reaches
    //! past the parent.
    template<
        typename TView,
        typename TExtent = Vec<Dim<TView>, Idx<TView>>,
        typename TOffset = Vec<Dim<TView>, Idx<TView>>>
    [[nodiscard]] auto createSubView(TView&& parent, TExtent const& extent, TOffset const& offset = {})
    {
        // Existing programs name the result as ViewSubView, so return that where it has the right accessor.
        using Compatible = ViewSubView<Dev<TView>, detail::ElementOf<TView>, Dim<TView>, Idx<TView>>;
        using Result = std::conditional_t<
            std::is_same_v<typename Compatible::BasicAccessorType, detail::WindowOf<TView>>,
            Compatible,
            BasicSubView<Dev<TView>, detail::WindowOf<TView>>>;
        return Result(std::forward<TView>(parent), extent, offset);
    }
} // namespace alpaka

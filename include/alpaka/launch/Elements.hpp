#pragma once

// The Views of `transform` and the algorithms as kernel arguments, and how their rows are walked. On a GPU, a thread
// that takes several neighbouring elements of each moves them with one instruction.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/launch/KernelArg.hpp"
#include "alpaka/mem/accessor/Pack.hpp"

namespace alpaka::detail
{
    //! Makes any View a kernel argument that arrives as its accessor, a `std::array` too.
    template<typename TView, typename TOwned>
    struct Elements
    {
        TOwned owned;
    };

    template<typename TView>
    auto elementsOf(TView&& view)
    {
        if constexpr(HasOrigin<TView>)
            return detail::elementsOf(view.fromZero());
        else
        {
            auto owned = MemoryArg<Bare<TView>>::capture(std::forward<TView>(view));
            return Elements<Bare<TView>, decltype(owned)>{std::move(owned)};
        }
    }

    template<typename TElements>
    using OperandAccessor = decltype(Bare<TElements>::owned.accessor);

    //! The accelerator of a `forEach` over the indices of `TElements`.
    template<typename TTag, typename TElements>
    using AccOverElements = ForEachAcc<AccFor<TagOf<TTag>, OperandAccessor<TElements>>>;

    template<typename TAccessor>
    concept MayBeOneRow = IsBasicAccessor<TAccessor> && TAccessor::rank > 1 && TAccessor::layout != Layout::strided;

    template<typename TAccessor>
    concept IsOneRow = MayBeOneRow<TAccessor> && TAccessor::layout == Layout::dense;

    template<typename TView, typename TAccessor, typename TOwner, typename TDev>
    auto asOneRow(Elements<TView, OwnedAccessor<TAccessor, TOwner, TDev>> elements)
    {
        using Row = BasicAccessorFor<
            Elem<TAccessor>,
            DynamicExtents<std::size_t, 1>,
            typename TAccessor::Space,
            TAccessor::alignment,
            Layout::dense,
            TAccessor::mode>;
        auto& owned = elements.owned;
        Row const row(Trusted{}, owned.accessor.data(), Sizes<DimInt<1>>{owned.accessor.size()});
        return Elements<TView, OwnedAccessor<Row, TOwner, TDev>>{
            {row, std::move(owned.owner), owned.dev, owned.container}};
    }

    //! Returns `use(elements...)`. They all have the same extents, and are flattened to 1-D if all are dense, so that
    //! short rows add no loop overhead. They are moved from.
    template<typename TUse, typename... TElements>
    auto inFewestDimensions(TUse const& use, TElements&... elements)
    {
        if constexpr((IsOneRow<OperandAccessor<TElements>> && ...))
            return use(detail::asOneRow(std::move(elements))...);
        else
        {
            if constexpr((MayBeOneRow<OperandAccessor<TElements>> && ...))
                if((detail::isDense(elements.owned.accessor) && ...))
                    return use(detail::asOneRow(std::move(elements))...);
            return use(std::move(elements)...);
        }
    }

    //! Whether the back-end has `widestLoadBytes`: the most that a thread loads with one instruction, from an address
    //! that is aligned to that.
    template<typename TAccOrTag>
    concept HasWideLoads = requires { BackendOf<Bare<TAccOrTag>>::widestLoadBytes; };

    template<typename TAccessor>
    concept IsRowsOfNumbers = MovesWholePacks<TAccessor> && TAccessor::rank > 0 && TAccessor::mode != Mode::atomic
        && !std::is_void_v<LaneOf<std::remove_const_t<Elem<TAccessor>>>>;

    //! How many elements of each accessor a thread should take at once. A checked launch takes one.
    template<typename TTag, bool Checked, typename... TAccessors>
    consteval auto groupWidth() -> std::size_t
    {
        if constexpr(
            HasWideLoads<TTag> && !Checked && !Dev<TTag>::alwaysChecked && (IsRowsOfNumbers<TAccessors> && ...))
        {
            std::size_t width = BackendOf<TTag>::widestLoadBytes;
            ((width = smaller(width, BackendOf<TTag>::widestLoadBytes / sizeof(Elem<TAccessors>))), ...);
            return width;
        }
        else
            return 1;
    }

    //! Whether each row starts at a multiple of the size of `N` elements.
    template<std::size_t N, typename TAccessor>
    auto startsRowsAligned(TAccessor const& accessor) -> bool
    {
        auto bits = detail::addressOf(accessor.data());
        for(std::size_t d = 0; d + 1 < TAccessor::rank; ++d)
            bits |= accessor.pitches()[d];
        return bits % (N * sizeof(Elem<TAccessor>)) == 0;
    }

    //! The `N` elements from `first` on, whose address is a multiple of their size.
    template<std::size_t N, typename TAccessor, typename TIndex>
    ALPAKA_FN_HOT auto readGroup(TAccessor const& accessor, TIndex const& first)
    {
        return detail::readPack<N, N * sizeof(Elem<TAccessor>)>(accessor, castVec<std::ptrdiff_t>(first));
    }
} // namespace alpaka::detail

template<typename TView, typename TOwned>
struct alpaka::trait::KernelArg<alpaka::detail::Elements<TView, TOwned>>
{
    static constexpr unsigned needs = detail::MemoryArg<TView>::needs;

    template<typename TLaunch>
    static auto stage(TLaunch& launch, detail::Elements<TView, TOwned> const& elements)
    {
        return detail::MemoryArg<TView>::stage(launch, elements.owned);
    }
};

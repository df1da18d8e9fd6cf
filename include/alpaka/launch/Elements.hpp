#pragma once

// The Views of `transform` and the algorithms as kernel arguments.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/launch/KernelArg.hpp"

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

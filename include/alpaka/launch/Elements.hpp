#pragma once

// The Views of `transform` and the algorithms as kernel arguments.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/launch/KernelArg.hpp"

namespace alpaka::detail
{
    //! Makes any View a kernel argument that arrives as its accessor, a `std::array` too.
    template<typename TView, typename THeld>
    struct Elements
    {
        THeld held;
    };

    template<typename TView>
    auto elementsOf(TView&& view)
    {
        if constexpr(HasOrigin<TView>)
            return detail::elementsOf(view.fromZero());
        else
        {
            auto held = MemoryArg<Bare<TView>>::capture(std::forward<TView>(view));
            return Elements<Bare<TView>, decltype(held)>{std::move(held)};
        }
    }

    template<typename TElements>
    using RegionIn = decltype(Bare<TElements>::held.region);

    //! The accelerator of a `forEach` over them.
    template<typename TTag, typename TElements>
    using AccOverElements = ForEachAcc<AccFor<TagOf<TTag>, RegionIn<TElements>>>;

    template<typename TRegion>
    concept MayBeOneRow = StridedAccessor<TRegion> && TRegion::rank > 1 && TRegion::layout != Layout::strided;

    template<typename TRegion>
    concept IsOneRow = MayBeOneRow<TRegion> && TRegion::layout == Layout::dense;

    template<typename TRegion>
    auto hasNoGaps(TRegion const& region) -> bool
    {
        auto const dense = detail::densePitches(region.extents(), sizeof(Elem<TRegion>));
        for(std::size_t d = 0; d != TRegion::rank; ++d)
            if(region.extents()[d] > 1 && region.pitches()[d] != dense[d])
                return false;
        return true;
    }

    template<typename TView, typename TRegion, typename TOwner, typename TDev>
    auto asOneRow(Elements<TView, Held<TRegion, TOwner, TDev>> elements)
    {
        using Row = Region<
            Elem<TRegion>,
            DynamicExtents<std::size_t, 1>,
            typename TRegion::Space,
            TRegion::alignment,
            Layout::dense,
            TRegion::mode>;
        auto& held = elements.held;
        Row const row(Trusted{}, held.region.data(), Sizes<DimInt<1>>{held.region.size()});
        return Elements<TView, Held<Row, TOwner, TDev>>{{row, std::move(held.owner), held.dev}};
    }

    //! Returns `use(elements...)`, which all have the same extents, as one row each if none has gaps. Short rows then
    //! cost nothing. The elements are moved from.
    template<typename TUse, typename... TElements>
    auto inFewestDimensions(TUse const& use, TElements&... elements)
    {
        if constexpr((IsOneRow<RegionIn<TElements>> && ...))
            return use(detail::asOneRow(std::move(elements))...);
        else
        {
            if constexpr((MayBeOneRow<RegionIn<TElements>> && ...))
                if((detail::hasNoGaps(elements.held.region) && ...))
                    return use(detail::asOneRow(std::move(elements))...);
            return use(std::move(elements)...);
        }
    }
} // namespace alpaka::detail

template<typename TView, typename THeld>
struct alpaka::trait::KernelArg<alpaka::detail::Elements<TView, THeld>>
{
    static constexpr unsigned needs = detail::MemoryArg<TView>::needs;

    template<typename TLaunch>
    static auto stage(TLaunch& launch, detail::Elements<TView, THeld> const& elements)
    {
        return detail::MemoryArg<TView>::stage(launch, elements.held);
    }
};

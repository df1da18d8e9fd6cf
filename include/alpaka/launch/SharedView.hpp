#pragma once

#include "alpaka/kernel/Block.hpp"
#include "alpaka/launch/KernelArg.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TElem, typename TExtents>
        struct SharedView
        {
            TExtents extents;
        };
    } // namespace detail

    //! Returns a kernel argument that arrives as an accessor of uninitialised memory which a block's threads share.
    //! It suits exec and forEachBlock, and a launch may have several. It throws Error if a size is negative.
    template<typename TElem, typename TExtent>
    [[nodiscard]] auto declareSharedView(TExtent const& extent)
    {
        static_assert(
            alignof(TElem) <= detail::dynSharedAlignment,
            "A shared view is aligned to at most 128 bytes: use declareSharedArray for this type.");
        return detail::SharedView<TElem, detail::ExtentsOf<TExtent>>{detail::toExtents<Idx<TExtent>>(extent)};
    }

    template<typename TElem, typename TExtents>
    struct trait::KernelArg<detail::SharedView<TElem, TExtents>>
    {
        static constexpr unsigned needs = need::shared;

        template<typename TLaunch>
        static auto stage(TLaunch& launch, detail::SharedView<TElem, TExtents> const& view)
        {
            static_assert(detail::requireBlocks<typename TLaunch::Acc>());
            return detail::place<detail::SharedAccessor<TElem, TExtents, TLaunch::checked>>(
                launch.shared,
                view.extents);
        }

        template<typename TAccessor>
        ALPAKA_FN_HOT static auto bind(
            ThreadResources const& resources,
            detail::PendingAccessor<TAccessor> const& pending)
        {
            return detail::denseAt(resources.shared, pending);
        }
    };
} // namespace alpaka

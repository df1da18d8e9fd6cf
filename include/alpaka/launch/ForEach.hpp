#pragma once

#include "alpaka/launch/Job.hpp"

namespace alpaka
{
    //! The indices from `first` up to, not including, `last`: two integers or two Vecs.
    template<typename TFirst, typename TLast = TFirst>
    struct Box
    {
        TFirst first;
        TLast last;
    };

    template<typename TFirst, typename TLast>
    Box(TFirst, TLast) -> Box<TFirst, TLast>;

    namespace detail
    {
        template<typename TDim, typename TIdx, bool Scalar, bool Zero, std::size_t Width = dynamic>
        struct IndexSpace
        {
            using Index = Vec<TDim, TIdx>;
            static constexpr bool scalar = Scalar;
            static constexpr bool fromZero = Zero;
            static constexpr std::size_t staticWidth = Width;

            Index first;
            Sizes<TDim> extents;

            //! Throws if there are too many indices.
            [[nodiscard]] auto count() const -> std::size_t
            {
                auto const indices = countOf(extents);
                if(indices == dynamic)
                    fail("the extents ", extents, " hold more indices than a size_t can count");
                return indices;
            }
        };

        template<typename TExtent>
        auto indexSpaceOf(TExtent const& extent)
        {
            auto const extents = castVec<std::size_t>(detail::toExtents<Idx<TExtent>>(extent).toVec());
            constexpr auto width = staticExtent<TExtent, Dim<TExtent>::value - 1>;
            return IndexSpace<Dim<TExtent>, Idx<TExtent>, std::integral<TExtent>, true, width>{{}, extents};
        }

        template<typename TFirst, typename TLast>
        auto indexSpaceOf(Box<TFirst, TLast> const& box)
        {
            static_assert(Dim<TFirst>::value == Dim<TLast>::value, "The corners of a Box need the same dimensions.");
            using TIdx = std::common_type_t<Idx<TFirst>, Idx<TLast>>;
            auto const first = alpaka::getExtents(box.first);
            auto const last = alpaka::getExtents(box.last);
            for(std::size_t d = 0; d != Dim<TLast>::value; ++d)
                if(!fits<TIdx>(first[d]) || !fits<TIdx>(last[d])
                   || static_cast<TIdx>(first[d]) > static_cast<TIdx>(last[d]))
                    fail("the Box from ", first, " to ", last, " runs backwards or leaves its index type");
            auto const extents = castVec<std::size_t>(last) - castVec<std::size_t>(first);
            return IndexSpace<Dim<TLast>, TIdx, std::integral<TLast>, false>{castVec<TIdx>(first), extents};
        }
    } // namespace detail

    //! Calls `kernel(acc, index, args...)` once for each index of an extent or a Box, in any order.
    //! Two indices must not touch one element unless both only read it or both are atomic.
    //! The kernel must not name a global array that is also its argument.
    template<
        typename TTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TExtent,
        typename TKernel,
        typename... TArgs>
    void forEach(TQueue const& queue, TExtent const& extent, TKernel const& kernel, TArgs&&... args)
    {
        auto const space = detail::indexSpaceOf(extent);
        using Space = decltype(space);
        using Acc = detail::ForEachAcc<detail::AccFor<detail::TagOf<TTag>, typename Space::Index>>;
        using Kernel = std::decay_t<TKernel>;
        if constexpr(detail::requireQueueOf<Acc, TQueue>() && detail::requireKernel<Acc, Kernel>())
        {
            auto captured = detail::captureAll(std::forward<TArgs>(args)...);
            using Setup = Launch<Acc, Checked, detail::needsOfAll<decltype(captured)>>;
            Setup launch(alpaka::getDev(queue));
            using Job = detail::IndexJob<
                Setup,
                Kernel,
                decltype(detail::stageAll(launch, captured)),
                Space::scalar,
                Space::fromZero,
                Space::staticWidth>;
            Job const job{space.first, space.extents, kernel, detail::stageAll(launch, captured)};
            if(space.count() != 0)
                detail::BackendOf<TTag>::launchIndices(queue, job, launch, std::move(captured));
        }
    }
} // namespace alpaka

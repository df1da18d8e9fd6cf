#pragma once

#include "alpaka/mem/accessor/BasicAccessor.hpp"
#include "alpaka/model/Profiler.hpp"

namespace alpaka::detail
{
    //! A copy between strided memory, reduced to the fewest and longest runs of contiguous bytes.
    struct CopyPlan
    {
        struct Axis
        {
            std::size_t count;
            std::size_t targetPitch;
            std::size_t sourcePitch;
        };

        static constexpr std::size_t maxRank = 16;

        std::byte* target;
        std::byte const* source;
        std::size_t runBytes;
        //! The runs repeat along this many axes.
        std::size_t rank = 0;
        //! Sorted by target pitch, the smallest first.
        Axis axes[maxRank] = {};

        //! Adds an axis of the elements; call `simplify` after the last one.
        ALPAKA_FN_OUTLINED void add(Axis axis)
        {
            if(axis.count == 1)
                return;
            auto at = rank++;
            for(; at != 0 && axes[at - 1].targetPitch > axis.targetPitch; --at)
                axes[at] = axes[at - 1];
            axes[at] = axis;
        }

        //! Merges each axis into the run, or into the axis before it, if it is contiguous with that in the source and
        //! the target.
        ALPAKA_FN_OUTLINED void simplify()
        {
            std::size_t kept = 0;
            for(std::size_t d = 0; d != rank; ++d)
            {
                auto const axis = axes[d];
                Axis const inner = kept == 0 ? Axis{runBytes, 1, 1} : axes[kept - 1];
                if(axis.targetPitch != inner.count * inner.targetPitch
                   || axis.sourcePitch != inner.count * inner.sourcePitch)
                    axes[kept++] = axis;
                else
                    (kept == 0 ? runBytes : axes[kept - 1].count) *= axis.count;
            }
            rank = kept;
        }

        //! Calls `visit(target, source)` for each position on the axes from `firstAxis` on.
        template<typename TVisit>
        void forEachBlock(std::size_t firstAxis, TVisit visit) const
        {
            std::size_t index[maxRank] = {};
            std::size_t targetOffset = 0;
            std::size_t sourceOffset = 0;
            for(;;)
            {
                visit(target + targetOffset, source + sourceOffset);
                auto d = firstAxis;
                for(; d < rank && ++index[d] == axes[d].count; ++d)
                {
                    index[d] = 0;
                    targetOffset -= (axes[d].count - 1) * axes[d].targetPitch;
                    sourceOffset -= (axes[d].count - 1) * axes[d].sourcePitch;
                }
                if(d >= rank)
                    return;
                targetOffset += axes[d].targetPitch;
                sourceOffset += axes[d].sourcePitch;
            }
        }
    };

    //! `target` and `source` must have the same extents, none of them 0.
    template<typename TTarget, typename TSource>
    auto planCopy(TTarget const& target, TSource const& source) -> CopyPlan
    {
        static_assert(TTarget::rank <= CopyPlan::maxRank, "Copies have at most 16 dimensions: reshape the views.");
        CopyPlan plan{
            reinterpret_cast<std::byte*>(target.data()),
            reinterpret_cast<std::byte const*>(source.data()),
            sizeof(typename TTarget::Element)};
        for(std::size_t d = TTarget::rank; d-- != 0;)
            plan.add({static_cast<std::size_t>(target.extents()[d]), target.pitches()[d], source.pitches()[d]});
        plan.simplify();
        return plan;
    }

    template<typename TTarget, typename TSource>
    auto copyActivity(TTarget const& target, TSource const& /*source*/) -> Activity
    {
        constexpr bool toHost = std::is_same_v<typename TTarget::Space, space::Host>;
        constexpr std::string_view name = std::is_same_v<typename TSource::Space, space::Host>
            ? (toHost ? "memcpy host to host" : "memcpy host to device")
            : (toHost ? "memcpy device to host" : "memcpy device to device");
        return {Activity::Kind::transfer, name, target.size() * sizeof(typename TTarget::Element)};
    }

    template<typename TTarget>
    auto fillActivity(TTarget const& target) -> Activity
    {
        return {Activity::Kind::transfer, "fill", target.size() * sizeof(typename TTarget::Element)};
    }
} // namespace alpaka::detail

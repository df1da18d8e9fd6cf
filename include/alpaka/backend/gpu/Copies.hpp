#pragma once

// A CopyPlan as the fewest calls of the runtime. Widths and pitches are bytes; heights and depths are counts.

#include "alpaka/backend/gpu/Device.hpp"
#include "alpaka/mem/CopyPlan.hpp"

#include <algorithm>

namespace alpaka::detail
{
    template<typename TTargetSpace, typename TSourceSpace>
    consteval auto copyKindOf() -> CopyKind
    {
        if constexpr(std::is_same_v<TTargetSpace, space::Managed> || std::is_same_v<TSourceSpace, space::Managed>)
            return CopyKind::byAddress;
        else if constexpr(std::is_same_v<TSourceSpace, space::Host>)
            return CopyKind::hostToDevice;
        else
            return std::is_same_v<TTargetSpace, space::Host> ? CopyKind::deviceToHost : CopyKind::deviceToDevice;
    }

    //! Whether `axis` can be the rows of a 2-D call.
    inline auto canBeRows(CopyPlan const& plan, CopyPlan::Axis const& axis, std::size_t maxPitch) -> bool
    {
        return smaller(axis.targetPitch, axis.sourcePitch) >= plan.runBytes
            && larger(axis.targetPitch, axis.sourcePitch) <= maxPitch;
    }

    //! Moves the longest axis that a 2-D call can take to the front. False if there is none.
    inline auto chooseRows(CopyPlan& plan, std::size_t maxPitch) -> bool
    {
        auto const rows = [&](CopyPlan::Axis const& axis) { return canBeRows(plan, axis, maxPitch) ? axis.count : 0; };
        auto const fewer = [&](auto const& a, auto const& b) { return rows(a) < rows(b); };
        std::swap(plan.axes[0], *std::max_element(plan.axes, plan.axes + plan.rank, fewer));
        return plan.rank != 0 && rows(plan.axes[0]) != 0;
    }

    //! Whether one 3-D call can cover the first two axes. It has no slice pitch, so slices must be a whole number of
    //! rows apart.
    inline auto isVolume(CopyPlan const& plan, std::size_t maxPitch) -> bool
    {
        auto const& rows = plan.axes[0];
        auto const& slices = plan.axes[1];
        auto const wholeRows = [&](std::size_t slicePitch, std::size_t rowPitch)
        { return slicePitch % rowPitch == 0 && slicePitch / rowPitch >= rows.count; };
        return plan.rank >= 2 && canBeRows(plan, rows, maxPitch) && wholeRows(slices.targetPitch, rows.targetPitch)
            && wholeRows(slices.sourcePitch, rows.sourcePitch);
    }

    template<typename TApi>
    void issueCopy(DevGpu<TApi> const& dev, typename TApi::Stream stream, CopyPlan plan, CopyKind kind)
    {
        auto const maxPitch = dev.facts().maxCopyPitch;
        std::size_t const rank = detail::isVolume(plan, maxPitch) ? 2 : detail::chooseRows(plan, maxPitch) ? 1 : 0;
        auto const& rows = plan.axes[0];
        auto const& slices = plan.axes[1];
        auto const call = [&](std::byte* to, std::byte const* from)
        {
            if(rank == 0)
                return TApi::copy(to, from, plan.runBytes, kind, stream);
            if(rank == 1)
                return TApi::copy2D(
                    to,
                    rows.targetPitch,
                    from,
                    rows.sourcePitch,
                    plan.runBytes,
                    rows.count,
                    kind,
                    stream);
            PitchedMemory const target{to, rows.targetPitch, slices.targetPitch / rows.targetPitch};
            PitchedMemory const source{
                const_cast<std::byte*>(from),
                rows.sourcePitch,
                slices.sourcePitch / rows.sourcePitch};
            return TApi::copy3D(target, source, plan.runBytes, rows.count, slices.count, kind, stream);
        };
        plan.forEachBlock(
            rank,
            [&](std::byte* to, std::byte const* from) { detail::check<TApi>(call(to, from), "copy memory"); });
    }

    //! Queues a memset of the plan's target. It never makes the 3-D call, which blocks on HIP.
    template<typename TApi>
    void issueSet(DevGpu<TApi> const& dev, typename TApi::Stream stream, CopyPlan plan, std::byte value)
    {
        bool const inRows = detail::chooseRows(plan, dev.facts().maxCopyPitch);
        auto const call = [&](std::byte* to, std::byte const*)
        {
            auto const byte = std::to_integer<int>(value);
            auto const status = inRows
                ? TApi::set2D(to, plan.axes[0].targetPitch, byte, plan.runBytes, plan.axes[0].count, stream)
                : TApi::set(to, byte, plan.runBytes, stream);
            detail::check<TApi>(status, "set memory");
        };
        plan.forEachBlock(inRows ? 1 : 0, call);
    }
} // namespace alpaka::detail

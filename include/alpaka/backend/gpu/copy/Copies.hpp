#pragma once

// A CopyPlan as the fewest calls of the runtime. Widths and pitches are bytes; heights and depths are counts.

#include "alpaka/backend/gpu/Device.hpp"
#include "alpaka/mem/copy/CopyPlan.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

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

    //! The peers that `connectPeers` has tried for a device, one bit for each of the first 64 devices.
    struct KnownPeers
    {
        std::mutex mutex;
        std::uint64_t asked = 0;
    };

    //! Enables peer access in both directions, once for each pair. Failures are ignored: without peer access the
    //! runtime copies through the host.
    template<typename TApi>
    void connectPeers(DevGpu<TApi> const& dev, Peers const& peers)
    {
        auto const [to, from] = peers;
        if(larger(to, from) >= 64)
            return;
        auto const lower = PlatformGpu<TApi>::device(static_cast<std::size_t>(smaller(to, from)));
        auto const bit = std::uint64_t{1} << larger(to, from);
        auto& known = detail::perDevice<KnownPeers>(lower);
        std::lock_guard const lock(known.mutex);
        if((std::exchange(known.asked, known.asked | bit) & bit) != 0)
            return;
        for(auto const& [own, peer] : {std::pair{to, from}, std::pair{from, to}})
        {
            auto const status = TApi::setDevice(own);
            detail::ignore<TApi>(status == TApi::success ? TApi::enablePeerAccess(peer) : status);
            if constexpr(requires { &TApi::sharePool; })
                detail::ignore<TApi>(TApi::sharePool(own, peer));
        }
        dev.makeCurrent();
    }

    //! The owners of the two addresses, if those are different GPUs.
    template<typename TApi>
    auto peersOf(void const* target, void const* source) -> std::optional<Peers>
    {
        if(PlatformGpu<TApi>::allFacts().size() == 1)
            return std::nullopt;
        Peers peers;
        detail::ignore<TApi>(TApi::ownerOf(&peers.target, target));
        detail::ignore<TApi>(TApi::ownerOf(&peers.source, source));
        if(peers.target == peers.source || smaller(peers.target, peers.source) < 0)
            return std::nullopt;
        return peers;
    }

    //! With `peers`, it uses the runtime's calls for two GPUs, if it has such.
    template<typename TApi>
    void issueCopy(
        DevGpu<TApi> const& dev,
        typename TApi::Stream stream,
        CopyPlan plan,
        CopyKind kind,
        [[maybe_unused]] std::optional<Peers> peers = {})
    {
        auto const maxPitch = dev.facts().maxCopyPitch;
        std::size_t const rank = detail::isVolume(plan, maxPitch) ? 2 : detail::chooseRows(plan, maxPitch) ? 1 : 0;
        auto const width = plan.runBytes;
        auto const rows = rank >= 1 ? plan.axes[0] : CopyPlan::Axis{1, width, width};
        auto const slices = rank == 2 ? plan.axes[1]
                                      : CopyPlan::Axis{1, rows.count * rows.targetPitch, rows.count * rows.sourcePitch};
        auto const call = [&](std::byte* to, std::byte const* from)
        {
            PitchedMemory const target{to, rows.targetPitch, slices.targetPitch / rows.targetPitch};
            PitchedMemory const source{
                const_cast<std::byte*>(from),
                rows.sourcePitch,
                slices.sourcePitch / rows.sourcePitch};
            if constexpr(requires { &TApi::copyToPeer; })
                if(peers)
                    return TApi::copyToPeer(target, source, width, rows.count, slices.count, *peers, stream);
            if(rank == 0)
                return TApi::copy(to, from, width, kind, stream);
            if(rank == 1)
                return TApi::copy2D(to, rows.targetPitch, from, rows.sourcePitch, width, rows.count, kind, stream);
            return TApi::copy3D(target, source, width, rows.count, slices.count, kind, stream);
        };
        plan.forEachBlock(
            rank,
            [&](std::byte* to, std::byte const* from) { detail::check<TApi>(call(to, from), "copy memory"); });
    }
} // namespace alpaka::detail

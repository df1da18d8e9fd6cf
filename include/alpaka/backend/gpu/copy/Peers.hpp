#pragma once

#include "alpaka/backend/gpu/Device.hpp"

#include <mutex>
#include <optional>

namespace alpaka::detail
{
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
} // namespace alpaka::detail

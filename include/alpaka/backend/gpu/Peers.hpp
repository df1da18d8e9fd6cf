#pragma once

#include "alpaka/backend/gpu/Device.hpp"

#include <atomic>

namespace alpaka::detail
{
    //! The peers that `connectPeers` has tried for a device, one bit for each of the first 64 devices.
    struct KnownPeers
    {
        std::atomic<std::uint64_t> asked{0};
    };

    //! Enables peer access in both directions before the first copy between two GPUs. Failures are ignored: without
    //! peer access the runtime copies through the host.
    template<typename TApi>
    void connectPeers(DevGpu<TApi> const& dev, void const* target, void const* source)
    {
        int to = -1, from = -1;
        if(PlatformGpu<TApi>::allFacts().size() == 1)
            return;
        detail::ignore<TApi>(TApi::ownerOf(&to, target));
        detail::ignore<TApi>(TApi::ownerOf(&from, source));
        if(to == from || smaller(to, from) < 0 || larger(to, from) >= 64)
            return;
        auto const lower = PlatformGpu<TApi>::device(static_cast<std::size_t>(smaller(to, from)));
        auto const bit = std::uint64_t{1} << larger(to, from);
        if((detail::perDevice<KnownPeers>(lower).asked.fetch_or(bit) & bit) != 0)
            return;
        for(auto const& [own, peer] : {std::pair{to, from}, std::pair{from, to}})
            if(auto const status = TApi::setDevice(own); status == TApi::success)
                detail::ignore<TApi>(TApi::enablePeerAccess(peer));
            else
                detail::ignore<TApi>(status);
        dev.makeCurrent();
    }
} // namespace alpaka::detail

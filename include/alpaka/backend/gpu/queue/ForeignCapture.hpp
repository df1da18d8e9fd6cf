#pragma once

// Keeps the library's threads from spoiling a graph that the program captures from a stream.

#include "alpaka/backend/gpu/Runtime.hpp"
#include "alpaka/core/ThreadRole.hpp"

#include <atomic>

namespace alpaka::detail
{
    struct StreamSharing
    {
        std::atomic<bool> hasBegun{false};
    };

    //! Set once the program has asked for a queue's native stream, or built a queue on a stream of its own. Until then
    //! it cannot capture a queue's stream, so the functions below skip their runtime calls.
    inline auto programHasStreams() -> std::atomic<bool>&
    {
        return detail::processWideConstinit<StreamSharing>().hasBegun;
    }

    //! Also true if the query fails, as it does for the default stream while another stream is being captured.
    template<typename TApi>
    auto isBeingCaptured(typename TApi::Stream stream) noexcept -> bool
    {
        if(!detail::programHasStreams())
            return false;
        bool capturing = false;
        auto const status = TApi::streamIsCapturing(stream, &capturing);
        detail::ignore<TApi>(status);
        return capturing || status != TApi::success;
    }

    //! By default a capture forbids every thread to query an event or free memory. This exempts a library thread.
    template<typename TApi>
    void exemptFromCaptures() noexcept
    {
        if(detail::onLibraryThread() && detail::programHasStreams())
            detail::ignore<TApi>(TApi::relaxCaptureMode());
    }
} // namespace alpaka::detail

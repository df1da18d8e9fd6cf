#pragma once

// How the emulator's events are recorded, waited for and timed.

#include "alpaka/backend/emu/Capture.hpp"

#include <chrono>

namespace alpaka::detail
{
    inline void recordEvent(std::shared_ptr<EmuEvent> const& event, EmuStream const& stream)
    {
        require(event->device == stream.device, "the event and the stream belong to different devices");
        require(event->mark.get().isReached(), "the event is still pending");
        if(EmuCaptures::record(*event, stream))
            return;
        if(event->isTimed)
            stream.line->push(
                [event]
                {
                    event->nanoseconds
                        = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
                });
        auto end = detail::endOf(stream);
        end.errorBoundary = end.line->addErrorBoundary(end.ticket);
        event->mark.set(std::move(end));
    }

    inline void waitForEvent(EmuStream& stream, EmuEvent& event)
    {
        if(!EmuCaptures::wait(stream, event))
            stream.line->push(event.mark.get());
    }

    inline auto millisecondsBetween(EmuEvent& start, EmuEvent& end) -> float
    {
        require(start.isTimed && end.isTimed, "an event was created without timing");
        require(start.device == end.device, "the events belong to different devices");
        auto const first = EmuCaptures::observe(start);
        auto const second = EmuCaptures::observe(end);
        require(first.line && second.line, "an event has never been recorded");
        if(!first.isReached() || !second.isReached())
            throw EmuRefusal{EmuStatus::notReady, "an event is still pending"}; // NOLINT(hicpp-exception-baseclass)
        return static_cast<float>(end.nanoseconds - start.nanoseconds) / 1e6F;
    }
} // namespace alpaka::detail

#pragma once

// The waits that concern all queues of a GPU.

#include "alpaka/backend/gpu/queue/Event.hpp"
#include "alpaka/backend/gpu/queue/Recorder.hpp"

namespace alpaka
{
    template<typename TApi>
    struct trait::Wait<DevGpu<TApi>>
    {
        void operator()(DevGpu<TApi> const& dev) const
        {
            detail::requireNoRecordingOn(dev);
            dev.makeCurrent();
            detail::FirstError first;
            for(auto const& stream : streamsOf(dev))
                first.attempt([&] { stream->wait(); });
            first.rethrow();
            // Then waits for the program's own streams too, except inside a host task, where that would deadlock.
            if(detail::threadRole().ownerOfTask != nullptr)
                return;
            detail::GpuRecorder<TApi>::betweenCaptures(
                [&]
                {
                    dev.makeCurrent();
                    detail::check<TApi>(TApi::deviceSynchronize(), "finish the queued work");
                });
            detail::perDevice<detail::RuntimePool<TApi>>(dev).limit();
        }

        template<typename TEvent>
        void operator()(DevGpu<TApi> const& dev, TEvent const& event) const
        {
            detail::requireNoRecordingOn(dev);
            for(auto const& stream : streamsOf(dev))
                detail::makeWait(*stream, event);
        }

    private:
        static auto streamsOf(DevGpu<TApi> const& dev)
        {
            auto streams = detail::Registry<detail::Stream<TApi>>::living();
            std::erase_if(streams, [&](auto const& stream) { return stream->device() != dev; });
            return streams;
        }
    };
} // namespace alpaka

#include "runtime/Stream.hpp"

#include <chrono>

namespace hiprun
{
    namespace
    {
        using Clock = std::chrono::steady_clock;

        struct Event
        {
            int device = 0;
            bool isTimed = false;
            //! The rest is of the latest record.
            StreamPtr stream{};
            Position position{};
            //! When the stream reached that position.
            std::shared_ptr<Clock::time_point> time{};
            //! Set instead of those two, if that record was in a capture.
            std::shared_ptr<Capture> capture{};

            [[nodiscard]] auto isInOpenCapture() const -> bool
            {
                return capture != nullptr && capture == stream->capture;
            }
        };

        struct Events
        {
            Handles<hipEvent_t, Event> created{"event"};
        };

        //! A copy of an event that the host is about to wait for or ask about.
        auto observe(hipEvent_t handle) -> Event
        {
            auto event = *lasting<Events>().created.at(handle);
            if(event.isInOpenCapture())
                event.capture->fail(hipErrorCapturedEvent);
            return event;
        }

        //! For the calls that read the event's stream, without testing that it exists.
        auto observeWithStream(hipEvent_t handle) -> Event
        {
            auto event = observe(handle);
            if(event.stream != nullptr && event.stream->isDestroyed)
                unreliable("a query of, or a wait for, an event whose stream is destroyed reads freed memory");
            return event;
        }

        void waitForEvent(StreamPtr const& stream, Event const& event)
        {
            if(event.isInOpenCapture())
            {
                if(event.stream != stream)
                    unreliable("a capture with branches");
            }
            else if(stream->capture == nullptr)
                submit(stream, nullptr, {event.position});
            else if(event.position.stream != nullptr)
                stream->capture->fail(hipErrorStreamCaptureIsolation);
        }
    } // namespace

    void destroyEvents(int device)
    {
        lasting<Events>().created.removeAllOf(device);
    }
} // namespace hiprun

using namespace hiprun;

auto hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) -> hipError_t
{
    return call(
        [&]
        {
            if((flags & ~unsigned{hipEventBlockingSync | hipEventDisableTiming}) != 0)
                notImplemented(formatted("the event flags %#x", flags));
            bool const isTimed = (flags & hipEventDisableTiming) == 0;
            output(event) = lasting<Events>().created.add(std::make_shared<Event>(Event{currentDevice, isTimed}));
        });
}

auto hipEventCreate(hipEvent_t* event) -> hipError_t
{
    return hipEventCreateWithFlags(event, hipEventDefault);
}

auto hipEventDestroy(hipEvent_t event) -> hipError_t
{
    return call([&] { lasting<Events>().created.remove(event); });
}

auto hipEventRecord(hipEvent_t event, hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            auto& recorded = *lasting<Events>().created.at(event);
            auto const target = streamOf(stream);
            require(target->device == recorded.device, hipErrorInvalidHandle);
            recorded = {recorded.device, recorded.isTimed, target, {}, {}, target->capture};
            if(target->capture != nullptr)
                return;
            recorded.time = std::make_shared<Clock::time_point>();
            recorded.position = submit(target, [time = recorded.time] { *time = Clock::now(); });
        });
}

auto hipEventQuery(hipEvent_t event) -> hipError_t
{
    return call(
        [&]
        {
            auto const queried = observeWithStream(event);
            // Even if the record came before the capture.
            if(queried.stream != nullptr && queried.stream->capture != nullptr)
                queried.stream->capture->fail(hipErrorCapturedEvent);
            require(queried.position.isReached(), hipErrorNotReady);
        });
}

auto hipEventSynchronize(hipEvent_t event) -> hipError_t
{
    return call([&] { await(observeWithStream(event).position); });
}

auto hipEventElapsedTime(float* ms, hipEvent_t start, hipEvent_t stop) -> hipError_t
{
    return call(
        [&]
        {
            auto const first = observe(start);
            auto const second = observe(stop);
            for(auto const* const event : {&first, &second})
                require(
                    event->isTimed && event->time != nullptr && event->device == first.device,
                    hipErrorInvalidHandle);
            require(first.position.isReached() && second.position.isReached(), hipErrorNotReady);
            output(ms) = std::chrono::duration<float, std::milli>(*second.time - *first.time).count();
        });
}

auto hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) -> hipError_t
{
    return call(
        [&]
        {
            require(flags == 0);
            waitForEvent(streamOf(stream), *lasting<Events>().created.at(event));
        });
}

#include "runtime/Capture.hpp"
#include "runtime/Handles.hpp"
#include "runtime/Stream.hpp"

namespace ptxrun
{
    namespace
    {
        struct Event
        {
            int device = 0;
            //! Of the latest record.
            Position position;
            //! Set instead, if that record was in a capture.
            std::shared_ptr<Capture> capture;
        };

        struct Events
        {
            Handles<cudaEvent_t, Event> created{"event"};
        };

        //! A copy of an event that the host is about to wait for or ask about.
        auto observe(cudaEvent_t handle) -> Event
        {
            auto event = *lasting<Events>().created.at(handle);
            if(event.capture != nullptr)
                event.capture->fail(cudaErrorCapturedEvent);
            requireUnsafeCallsAllowed();
            return event;
        }

        void waitForEvent(StreamPtr const& stream, Event const& event)
        {
            if(event.capture != nullptr && event.capture != stream->capture)
            {
                require(!event.capture->hasEnded, cudaErrorCapturedEvent);
                notImplemented("a capture that spreads to a second stream through cudaStreamWaitEvent");
            }
            if(stream->capture != nullptr && event.position.stream != nullptr)
                stream->capture->fail(cudaErrorStreamCaptureIsolation);
            submit(stream, nullptr, {event.position});
        }
    } // namespace

    void destroyEvents(int device)
    {
        lasting<Events>().created.removeAllOf(device);
    }
} // namespace ptxrun

using namespace ptxrun;

auto cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            if((flags & cudaEventInterprocess) != 0)
                notImplemented("cudaEventInterprocess");
            require(event != nullptr && (flags & ~unsigned{cudaEventBlockingSync | cudaEventDisableTiming}) == 0);
            *event = lasting<Events>().created.add(std::make_shared<Event>(Event{hostThread.device, {}, nullptr}));
        });
}

auto cudaEventCreate(cudaEvent_t* event) -> cudaError_t
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

auto cudaEventDestroy(cudaEvent_t event) -> cudaError_t
{
    return call([&] { lasting<Events>().created.remove(event); });
}

auto cudaEventRecord(cudaEvent_t event, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            auto const recorded = lasting<Events>().created.at(event);
            auto const target = streamOf(stream);
            require(target->device == recorded->device, cudaErrorInvalidResourceHandle);
            recorded->position = submit(target, nullptr);
            recorded->capture = target->capture;
        });
}

auto cudaEventQuery(cudaEvent_t event) -> cudaError_t
{
    return call(
        [&]
        {
            auto const queried = observe(event);
            require(queried.position.isReached(), cudaErrorNotReady);
            requireHealthy(queried.device);
        });
}

auto cudaEventSynchronize(cudaEvent_t event) -> cudaError_t
{
    return call(
        [&]
        {
            auto const awaited = observe(event);
            await(awaited.position);
            requireHealthy(awaited.device);
        });
}

auto cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            if(flags == cudaEventWaitExternal)
                notImplemented("cudaEventWaitExternal");
            require(flags == cudaEventWaitDefault);
            waitForEvent(streamOf(stream), *lasting<Events>().created.at(event));
        });
}

#include "runtime/Capture.hpp"
#include "runtime/Handles.hpp"
#include "runtime/Stream.hpp"

#include <chrono>

namespace ptxrun
{
    namespace
    {
        using Clock = std::chrono::steady_clock;

        struct Event
        {
            int device = 0;
            bool isTimed = false;
            //! Of the latest record.
            Position position{};
            //! When the stream reached that position.
            std::shared_ptr<Clock::time_point> time{};
            //! Set instead, if that record was in a capture.
            std::shared_ptr<Capture> capture{};
            NodeIndices lastNodes{};
        };

        struct Events
        {
            Handles<cudaEvent_t, Event> created{"event"};
        };

        auto eventOf(cudaEvent_t handle) -> std::shared_ptr<Event>
        {
            auto event = lasting<Events>().created.at(handle);
            refuseStrayContext("an event", event->device);
            return event;
        }

        //! A copy of an event that the host is about to wait for or ask about.
        auto observe(cudaEvent_t handle) -> Event
        {
            auto event = *eventOf(handle);
            if(event.capture != nullptr)
                event.capture->fail(cudaErrorCapturedEvent);
            requireUnsafeCallsAllowed();
            return event;
        }

        void waitForEvent(StreamPtr const& stream, Event const& event)
        {
            if(event.capture != nullptr)
                return waitForNodes(stream, event.capture, event.lastNodes);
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
            bool const isTimed = (flags & cudaEventDisableTiming) == 0;
            *event = lasting<Events>().created.add(std::make_shared<Event>(Event{hostThread.device, isTimed}));
        });
}

auto cudaEventCreate(cudaEvent_t* event) -> cudaError_t
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

auto cudaEventDestroy(cudaEvent_t event) -> cudaError_t
{
    return call([&] { refuseStrayContext("an event", lasting<Events>().created.remove(event)->device); });
}

auto cudaEventRecord(cudaEvent_t event, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            auto const recorded = eventOf(event);
            auto const target = streamOf(stream);
            require(target->device == recorded->device, cudaErrorInvalidResourceHandle);
            auto const time = std::make_shared<Clock::time_point>();
            recorded->position
                = submit(target, target->capture == nullptr ? Work([time] { *time = Clock::now(); }) : nullptr);
            recorded->time = time;
            recorded->capture = target->capture;
            recorded->lastNodes = target->lastNodes;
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

auto cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) -> cudaError_t
{
    return call(
        [&]
        {
            auto const first = observe(start);
            auto const second = observe(end);
            require(
                first.isTimed && second.isTimed && first.time != nullptr && second.time != nullptr
                    && first.device == second.device,
                cudaErrorInvalidResourceHandle);
            require(first.position.isReached() && second.position.isReached(), cudaErrorNotReady);
            output(ms) = std::chrono::duration<float, std::milli>(*second.time - *first.time).count();
        });
}

#if CUDART_VERSION >= 12080 && CUDART_VERSION < 13000
auto cudaEventElapsedTime_v2(float* ms, cudaEvent_t start, cudaEvent_t end) -> cudaError_t
{
    return cudaEventElapsedTime(ms, start, end);
}
#endif

auto cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            if(flags == cudaEventWaitExternal)
                notImplemented("cudaEventWaitExternal");
            require(flags == cudaEventWaitDefault);
            auto const waiting = streamOf(stream);
            waitForEvent(waiting, *eventOf(event));
        });
}

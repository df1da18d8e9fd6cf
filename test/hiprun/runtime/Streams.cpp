#include "runtime/Stream.hpp"

#include <algorithm>
#include <map>

namespace hiprun
{
    namespace
    {
        struct Streams
        {
            Handles<hipStream_t, Stream> created{"stream"};
            //! The null streams, which have no thread, and the per-thread streams, by device.
            std::map<std::pair<int, std::thread::id>, StreamPtr> implicit;
        };

        auto newStream(bool isBlocking, bool isNull) -> StreamPtr
        {
            auto stream = std::make_shared<Stream>();
            stream->device = currentDevice;
            stream->isBlocking = isBlocking;
            stream->isLegacy = isNull;
            stream->lag = std::chrono::microseconds(settings().lagMicroseconds);
            return stream;
        }

        auto isImplicit(hipStream_t handle) -> bool
        {
            return handle == nullptr || handle == hipStreamPerThread; // NOLINT(performance-no-int-to-ptr)
        }

        //! What the host waits for, or asks about, when it names a stream.
        auto outstandingWork(hipStream_t handle) -> std::vector<Position>
        {
            auto const stream = streamOf(handle);
            if(stream->capture != nullptr)
                stream->capture->fail(hipErrorStreamCaptureUnsupported);
            std::vector<Position> positions{{stream, stream->submitted}};
            if(stream->isLegacy)
                addLegacyDependencies(*stream, positions);
            return positions;
        }
    } // namespace

    auto streamOf(hipStream_t handle) -> StreamPtr
    {
        auto& streams = lasting<Streams>();
        if(!isImplicit(handle))
            return streams.created.at(handle);
        bool const isNull = handle == nullptr;
        auto& stream = streams.implicit[{currentDevice, isNull ? std::thread::id{} : std::this_thread::get_id()}];
        if(stream == nullptr)
            stream = newStream(true, isNull);
        return stream;
    }

    auto submit(StreamPtr const& stream, Work work, std::vector<Position> after) -> Position
    {
        if(stream->capture != nullptr)
        {
            require(!stream->capture->isInvalidated, hipErrorStreamCaptureInvalidated);
            stream->capture->graph.push_back(std::move(work));
            return {};
        }
        addLegacyDependencies(*stream, after);
        return append(stream, {std::move(work), std::move(after)});
    }

    void destroyStreams(int device)
    {
        auto& streams = lasting<Streams>();
        streams.created.removeAllOf(device);
        std::erase_if(streams.implicit, [=](auto const& entry) { return entry.second->device == device; });
    }
} // namespace hiprun

using namespace hiprun;

auto hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) -> hipError_t
{
    return call(
        [&]
        {
            require(stream != nullptr && (flags == hipStreamDefault || flags == hipStreamNonBlocking));
            *stream = lasting<Streams>().created.add(newStream(flags == hipStreamDefault, false));
        });
}

auto hipStreamCreate(hipStream_t* stream) -> hipError_t
{
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

auto hipStreamDestroy(hipStream_t stream) -> hipError_t
{
    return call(
        [&]
        {
            require(!isImplicit(stream), hipErrorInvalidHandle);
            auto const destroyed = lasting<Streams>().created.remove(stream);
            destroyed->isDestroyed = true;
            if(destroyed->capture != nullptr)
                takeCapture(*destroyed);
        });
}

auto hipStreamSynchronize(hipStream_t stream) -> hipError_t
{
    return call([&] { std::ranges::for_each(outstandingWork(stream), await); });
}

auto hipStreamQuery(hipStream_t stream) -> hipError_t
{
    return call([&] { require(std::ranges::all_of(outstandingWork(stream), &Position::isReached), hipErrorNotReady); });
}

//! ROCm runs the callbacks of all streams one at a time.
auto hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* userData, unsigned flags)
    -> hipError_t
{
    static std::mutex oneAtATime;
    auto const work = [=]
    {
        std::scoped_lock const lock(oneAtATime);
        callback(stream, hipSuccess, userData);
    };
    return call(
        [&]
        {
            require(callback != nullptr && flags == 0);
            auto const target = streamOf(stream);
            if(target->capture != nullptr)
                unreliable("a callback on a capturing stream runs at once, and is missing from the graph");
            submit(target, work);
        });
}

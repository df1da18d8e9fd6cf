#include "runtime/Capture.hpp"
#include "runtime/Handles.hpp"
#include "runtime/Stream.hpp"

#include <chrono>

namespace ptxrun
{
    namespace
    {
        struct Streams
        {
            //! Stands in for the host thread's id in the key of a legacy stream.
            static constexpr std::uint64_t allThreads = 0;

            Handles<cudaStream_t, Stream> created{"stream"};
            //! The default streams, by device and host thread.
            std::map<std::pair<int, std::uint64_t>, StreamPtr> implicit;
        };

        auto newStream(bool isBlocking, bool isLegacy) -> StreamPtr
        {
            auto stream = std::make_shared<Stream>();
            stream->device = hostThread.device;
            stream->isBlocking = isBlocking;
            stream->isLegacy = isLegacy;
            stream->lag = std::chrono::microseconds(settings().lagMicroseconds);
            return stream;
        }

        void addImplicitDependencies(Stream const& stream, std::vector<Position>& after)
        {
            if(stream.isLegacy)
                requireLegacyStreamUsable(stream.device);
            addLegacyDependencies(stream, after);
        }

        //! What the host waits for, or asks about, when it names a stream.
        auto outstandingWork(StreamPtr const& stream) -> std::vector<Position>
        {
            requireNotCapturing(*stream);
            std::vector<Position> positions{{stream, stream->submitted}};
            if(stream->isLegacy)
                addImplicitDependencies(*stream, positions);
            requireUnsafeCallsAllowed();
            return positions;
        }

        void runOnHost(Work const& function)
        {
            static std::mutex oneAtATime;
            std::unique_lock lock(oneAtATime, std::defer_lock);
            if(settings().serialCallbacks)
                lock.lock();
            hostThread.inCallback = true;
            function();
            hostThread.inCallback = false;
        }
    } // namespace

    auto streamOf(cudaStream_t handle) -> StreamPtr
    {
        auto& streams = lasting<Streams>();
        bool const isLegacy = handle == nullptr || handle == cudaStreamLegacy;
        if(!isLegacy && handle != cudaStreamPerThread)
        {
            auto stream = streams.created.at(handle);
            refuseStrayContext("a stream", stream->device);
            return stream;
        }
        startContext();
        auto& stream = streams.implicit[{hostThread.device, isLegacy ? Streams::allThreads : hostThread.id}];
        if(stream == nullptr)
            stream = newStream(true, isLegacy);
        return stream;
    }

    auto submit(StreamPtr const& stream, Work work, std::vector<Position> after) -> Position
    {
        if(stream->capture != nullptr)
        {
            stream->capture->add(*stream, std::move(work));
            return {};
        }
        addImplicitDependencies(*stream, after);
        return append(stream, {std::move(work), std::move(after)});
    }

    void destroyStreams(int device)
    {
        auto& streams = lasting<Streams>();
        streams.created.removeAllOf(device);
        std::erase_if(streams.implicit, [=](auto const& entry) { return entry.second->device == device; });
    }
} // namespace ptxrun

using namespace ptxrun;

auto cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned flags) -> cudaError_t
{
    return call(
        [&]
        {
            require(pStream != nullptr && (flags == cudaStreamDefault || flags == cudaStreamNonBlocking));
            *pStream = lasting<Streams>().created.add(newStream(flags == cudaStreamDefault, false));
        });
}

auto cudaStreamCreate(cudaStream_t* pStream) -> cudaError_t
{
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

auto cudaStreamDestroy(cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(stream != cudaStreamLegacy && stream != cudaStreamPerThread, cudaErrorInvalidResourceHandle);
            auto const destroyed = lasting<Streams>().created.remove(stream);
            refuseStrayContext("a stream", destroyed->device);
            abandonCapture(*destroyed);
        });
}

auto cudaStreamGetFlags(cudaStream_t hStream, unsigned* flags) -> cudaError_t
{
    return call([&] { output(flags) = streamOf(hStream)->isBlocking ? cudaStreamDefault : cudaStreamNonBlocking; });
}

auto cudaStreamSynchronize(cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            auto const awaited = streamOf(stream);
            for(auto const& position : outstandingWork(awaited))
                await(position);
            requireHealthy(awaited->device);
        });
}

auto cudaStreamQuery(cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            auto const queried = streamOf(stream);
            for(auto const& position : outstandingWork(queried))
                require(position.isReached(), cudaErrorNotReady);
            requireHealthy(queried->device);
        });
}

auto cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* userData, unsigned flags)
    -> cudaError_t
{
    return call(
        [&]
        {
            require(callback != nullptr && flags == 0);
            auto const target = streamOf(stream);
            requireNotCapturing(*target);
            auto const device = target->device;
            submit(target, [=] { runOnHost([&] { callback(stream, faultOf(device), userData); }); });
        });
}

auto cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void* userData) -> cudaError_t
{
    return call(
        [&]
        {
            require(fn != nullptr);
            auto const target = streamOf(stream);
            auto const runUnlessFaulted = [=, device = target->device]
            {
                if(faultOf(device) == cudaSuccess)
                    runOnHost([&] { fn(userData); });
            };
            submit(target, runUnlessFaulted);
        });
}

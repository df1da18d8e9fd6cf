// A stream is a list of tasks, and a host thread that works through it.

#include "runtime/Capture.hpp"
#include "runtime/Handles.hpp"
#include "runtime/Stream.hpp"

#include <chrono>
#include <set>
#include <thread>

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
            //! Those with unfinished tasks.
            std::set<StreamPtr> busy;
            std::condition_variable_any progress;
        };

        auto newStream(bool isBlocking, bool isLegacy) -> StreamPtr
        {
            auto stream = std::make_shared<Stream>();
            stream->device = hostThread.device;
            stream->isBlocking = isBlocking;
            stream->isLegacy = isLegacy;
            return stream;
        }

        void runFirstTask(StreamPtr const& stream)
        {
            auto task = std::move(stream->tasks.front());
            stream->tasks.pop_front();
            for(auto const& position : task.after)
                await(position);

            runtimeMutex.unlock();
            std::this_thread::sleep_for(std::chrono::microseconds(settings().lagMicroseconds));
            if(task.work)
                task.work();
            task.work = nullptr;
            runtimeMutex.lock();

            if(++stream->finished == stream->submitted)
                lasting<Streams>().busy.erase(stream);
            lasting<Streams>().progress.notify_all();
        }

        //! The thread ends when the stream has been idle for a while, so nobody has to stop it.
        void workOn(StreamPtr const& stream)
        {
            std::scoped_lock const lock(runtimeMutex);
            auto const patience = std::chrono::milliseconds(100);
            while(stream->hasTasks.wait_for(runtimeMutex, patience, [&] { return !stream->tasks.empty(); }))
                runFirstTask(stream);
            stream->hasWorker = false;
        }

        //! The legacy stream waits for the blocking streams of its device, and they wait for it.
        void addImplicitDependencies(Stream const& stream, std::vector<Position>& after)
        {
            if(stream.isLegacy)
                requireLegacyStreamUsable(stream.device);
            for(auto const& other : lasting<Streams>().busy)
                if(other->device == stream.device && other->isBlocking && stream.isBlocking
                   && other->isLegacy != stream.isLegacy)
                    after.push_back({other, other->submitted});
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

    auto Position::isReached() const -> bool
    {
        return stream == nullptr || stream->finished >= tasks;
    }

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
        stream->tasks.push_back({std::move(work), std::move(after)});
        lasting<Streams>().busy.insert(stream);
        if(std::exchange(stream->hasWorker, true))
            stream->hasTasks.notify_one();
        else
            std::thread(workOn, stream).detach();
        return {stream, ++stream->submitted};
    }

    void await(Position const& position)
    {
        lasting<Streams>().progress.wait(runtimeMutex, [&] { return position.isReached(); });
    }

    void awaitDevice(int device)
    {
        std::vector<Position> ends;
        for(auto const& stream : lasting<Streams>().busy)
            if(stream->device == device)
                ends.push_back({stream, stream->submitted});
        for(auto const& end : ends)
            await(end);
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

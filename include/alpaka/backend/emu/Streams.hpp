#pragma once

// The emulator's streams and events, and how calls wait for them.

#include "alpaka/backend/emu/Devices.hpp"
#include "alpaka/backend/emu/Graph.hpp"

#include <chrono>

namespace alpaka::detail
{
    //! Where a stream is in a capture, or was when an event was recorded. It means nothing once the capture has ended.
    struct EmuCapturePoint
    {
        std::weak_ptr<EmuCapture> capture;
        EmuCapture::StepNumber latestStep = 0;
    };

    //! Each stream has a thread of its own, so its work is truly asynchronous.
    class EmuStream
    {
    public:
        int const device;
        std::shared_ptr<TaskQueue> const line = TaskQueue::make();

        explicit EmuStream(int itsDevice) : device(itsDevice)
        {
        }

        //! The position behind the work that is queued now.
        [[nodiscard]] auto end() const -> TimelineMark
        {
            return {line, line->mark()};
        }

        //! Queues the step, or records it during a capture.
        void submit(EmuStep step)
        {
            std::unique_lock lock(m_mutex);
            if(auto const capture = m_point.capture.lock())
            {
                m_point.latestStep = capture->insertAfter(m_point.latestStep, std::move(step));
                return;
            }
            lock.unlock();
            line->appendWork(detail::makeTask([queued = std::move(step), run = EmuRun{this}] { queued(run); }, 0));
        }

        [[nodiscard]] auto capturePoint() -> EmuCapturePoint
        {
            std::lock_guard const lock(m_mutex);
            return m_point;
        }

        [[nodiscard]] auto isCapturing() -> bool
        {
            return !capturePoint().capture.expired();
        }

        void beginCapture()
        {
            std::lock_guard const lock(m_mutex);
            m_begun = std::make_shared<EmuCapture>();
            m_point = {m_begun, 0};
        }

        //! Makes the stream's later steps depend on `point`, and so joins that capture. Returns false, and does
        //! nothing, if `point` is in no ongoing capture.
        auto follow(EmuCapturePoint const& point) -> bool
        {
            std::lock_guard const lock(m_mutex);
            auto const own = m_point.capture.lock();
            auto const other = point.capture.lock();
            require(!own || own == other, "a stream that is being captured waits for an event from outside");
            m_point = {other, own ? own->laterOf(m_point.latestStep, point.latestStep) : point.latestStep};
            return other != nullptr;
        }

        //! Ends the capture for all streams that have joined it.
        auto endCapture() -> EmuGraph
        {
            std::lock_guard const lock(m_mutex);
            require(m_begun != nullptr, "no capture has begun on this stream");
            return {device, std::make_shared<EmuSteps>(std::exchange(m_begun, nullptr)->steps())};
        }

    private:
        std::mutex m_mutex;
        //! Only the stream on which a capture has begun owns it.
        std::shared_ptr<EmuCapture> m_begun;
        EmuCapturePoint m_point;
    };

    class EmuEvent : public std::enable_shared_from_this<EmuEvent>
    {
    public:
        EmuEvent(int device, bool isTimed) : m_device(device), m_isTimed(isTimed)
        {
        }

        //! Where the event was last recorded outside a capture.
        [[nodiscard]] auto mark() -> TimelineMark
        {
            std::lock_guard const lock(m_mutex);
            return m_mark;
        }

        void record(EmuStream& stream)
        {
            require(m_device == stream.device, "the event and the stream belong to different devices");
            std::lock_guard const lock(m_mutex);
            require(m_mark.isReached(), "the event is still pending");
            m_point = stream.capturePoint();
            if(!m_point.capture.expired())
                return;
            if(m_isTimed)
                stream.line->push([self = shared_from_this()] { self->m_reachedAt = Clock::now(); });
            m_mark = stream.end();
        }

        //! Makes the stream's later work wait for the event.
        void holdUp(EmuStream& stream)
        {
            std::lock_guard const lock(m_mutex);
            if(!stream.follow(m_point))
                stream.line->push(m_mark);
        }

        [[nodiscard]] auto millisecondsSince(EmuEvent& start) -> float
        {
            require(start.m_isTimed && m_isTimed, "an event was created without timing");
            require(start.m_device == m_device, "the events belong to different devices");
            auto const first = start.mark();
            auto const second = mark();
            require(first.timeline && second.timeline, "an event has never been recorded");
            if(!first.isReached() || !second.isReached())
                throw EmuRefusal{EmuStatus::notReady, "an event is still pending"};
            return std::chrono::duration<float, std::milli>(m_reachedAt.load() - start.m_reachedAt.load()).count();
        }

    private:
        using Clock = std::chrono::steady_clock;

        int m_device;
        bool m_isTimed;
        std::atomic<Clock::time_point> m_reachedAt{};
        std::mutex m_mutex;
        TimelineMark m_mark;
        EmuCapturePoint m_point;
    };

    //! The living handles of one type, so that a stale or foreign one is refused.
    template<typename T>
    class ALPAKA_PROCESS_WIDE EmuHandles
    {
    public:
        template<typename... TArgs>
        static auto create(TArgs... args) -> T*
        {
            auto const object = std::make_shared<T>(std::move(args)...);
            std::lock_guard const lock(instance().m_mutex);
            return instance().m_living.emplace(object.get(), object).first->first;
        }

        static auto get(T* handle) -> std::shared_ptr<T>
        {
            std::lock_guard const lock(instance().m_mutex);
            auto const found = instance().m_living.find(handle);
            require(found != instance().m_living.end(), "the stream, event or graph does not exist");
            return found->second;
        }

        static auto destroy(T* handle) -> std::shared_ptr<T>
        {
            auto object = get(handle);
            std::lock_guard const lock(instance().m_mutex);
            instance().m_living.erase(handle);
            return object;
        }

        static auto all() -> std::vector<std::shared_ptr<T>>
        {
            std::vector<std::shared_ptr<T>> objects;
            std::lock_guard const lock(instance().m_mutex);
            for(auto const& entry : instance().m_living)
                objects.push_back(entry.second);
            return objects;
        }

    private:
        static auto instance() -> EmuHandles&
        {
            return detail::processWide<EmuHandles>();
        }

        ForkSafeMutex m_mutex;
        std::map<T*, std::shared_ptr<T>> m_living;
    };

    struct EmuCallbacks
    {
        std::mutex mutex;
    };

    //! Locked while a callback runs: ROCm runs those of all streams one at a time, and CUDA may.
    inline auto emuCallbackMutex() -> std::mutex&
    {
        return detail::processWide<PerProcess<EmuCallbacks>>()->mutex;
    }

    //! Waits for the mark that `findMark()` returns, and reports no error. A synchronising call does this first, so
    //! that it outlasts the work even if FailingCalls then makes it fail: its caller may free what the work uses.
    template<typename TFindMark>
    auto awaitQuietly(TFindMark findMark) -> TimelineMark
    try
    {
        auto mark = findMark();
        if(!EmuCalls::thisThread().inCallback)
            mark();
        return mark;
    }
    catch(EmuRefusal const&)
    {
        return {}; // The call itself reports it.
    }

    //! Waits for all streams of the current device. Kernels' exceptions are left to the waits for their own streams.
    inline void finishStreams()
    {
        for(auto const& stream : EmuHandles<EmuStream>::all())
            if(stream->device == EmuCalls::thisThread().device)
                stream->end()();
    }

    //! Keeps freed memory alive until the work that is now in `only`, or by default in any stream, is done. That is as
    //! safe as a real free, which waits for the device, but does not block.
    inline void keepUntilDone(std::shared_ptr<GuardedMemory> const& freed, EmuStream const* only = nullptr) noexcept
    try
    {
        auto const keepIn = [&](EmuStream const& stream)
        {
            if(!stream.line->isIdle())
                stream.line->push([] {}, freed);
        };
        if(only != nullptr)
            return keepIn(*only);
        for(auto const& stream : EmuHandles<EmuStream>::all())
            keepIn(*stream);
    }
    catch(std::exception const&)
    {
        EmuMemory::instance().keepForEver(freed);
    }
} // namespace alpaka::detail

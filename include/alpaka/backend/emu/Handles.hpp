#pragma once

// The emulator's streams and events, and how calls wait for them.

#include "alpaka/backend/emu/Memory.hpp"
#include "alpaka/backend/host/Queue.hpp"

namespace alpaka::detail
{
    struct EmuCapture;

    //! Where a stream is in a capture, or was when an event was recorded.
    struct EmuCapturePoint
    {
        std::shared_ptr<EmuCapture> capture;
        //! The indices of the nodes that the next one depends on, ascending.
        std::vector<std::size_t> last;
    };

    //! Each stream has a thread of its own, so its work is truly asynchronous.
    struct EmuStream
    {
        int device;
        std::shared_ptr<TaskLine> line = TaskLine::makeWatched();
        EmuCapturePoint captured{};
    };

    struct EmuEvent
    {
        int device;
        bool isTimed = false;
        LatestMark<LineMark> mark{};
        //! When the stream reached `mark`.
        std::atomic<std::int64_t> nanoseconds{0};
        //! If this names a capture, the event was last recorded there, and `mark` is outdated.
        EmuCapturePoint captured{};
    };

    //! The living handles of one type, so that a stale or foreign one is refused.
    template<typename T>
    class ALPAKA_PROCESS_WIDE EmuHandles
    {
    public:
        template<typename... TMembers>
        static auto create(TMembers... members) -> T*
        {
            std::shared_ptr<T> const object(new T{std::move(members)...});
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
        //! The child resets the mutex. A ForkSafeMutex would deadlock, since a host task may be what calls `fork`.
        static void unlockInChild(void* mutex, ForkWatch::Moment moment)
        {
            if(moment == ForkWatch::Moment::inChild)
                new(mutex) std::mutex;
        }

        std::mutex mutex;
        ForkWatch watch{&mutex, &unlockInChild};
    };

    //! Locked while a callback runs: ROCm runs those of all streams one at a time, and CUDA may.
    inline auto emuCallbackMutex() -> std::mutex&
    {
        return detail::processWide<EmuCallbacks>().mutex;
    }

    inline auto endOf(EmuStream const& stream) -> LineMark
    {
        return {stream.line, stream.line->mark()};
    }

    //! Waits for `findMark()` and reports no error. It runs before the call proper, so that even a wait with an
    //! injected failure lasts until the work has ended, as a real one does.
    template<typename TFindMark>
    auto awaitQuietly(TFindMark findMark) -> LineMark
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
                endOf (*stream)();
    }

    //! Keeps `block` alive until the work now in the stream is done, or for ever if there is no memory to arrange that.
    inline void keepUntilDone(EmuStream const& stream, std::shared_ptr<GuardedMemory> const& block) noexcept
    try
    {
        if(!stream.line->isIdle())
            stream.line->push([] {}, block);
    }
    catch(std::exception const&)
    {
        EmuMemory::instance().keepForEver(block);
    }

    //! The same for the work now in any stream. That is as safe as a real free, which waits for the device, but does
    //! not block.
    inline void keepUntilAllDone(std::shared_ptr<GuardedMemory> const& block) noexcept
    try
    {
        for(auto const& stream : EmuHandles<EmuStream>::all())
            keepUntilDone(*stream, block);
    }
    catch(std::bad_alloc const&)
    {
        EmuMemory::instance().keepForEver(block);
    }
} // namespace alpaka::detail

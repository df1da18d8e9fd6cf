#pragma once

// The emulator's streams and events, and how calls wait for them.

#include "alpaka/backend/cpu/Queue.hpp"
#include "alpaka/backend/emu/Calls.hpp"

namespace alpaka::detail
{
    //! Each has a thread of its own, so its work is truly asynchronous.
    struct EmuStream
    {
        int device;
        std::shared_ptr<TaskLine> line = std::make_shared<TaskLine>();
    };

    struct EmuEvent
    {
        int device;
        LatestMark<LineMark> mark{};
    };

    //! The living handles of one type, so that a stale or foreign one is refused.
    template<typename T>
    class ALPAKA_PROCESS_WIDE EmuHandles
    {
    public:
        static auto create(int device) -> T*
        {
            std::shared_ptr<T> const object(new T{device});
            std::lock_guard const lock(instance().m_mutex);
            return instance().m_living.emplace(object.get(), object).first->first;
        }

        static auto get(T* handle) -> std::shared_ptr<T>
        {
            std::lock_guard const lock(instance().m_mutex);
            auto const found = instance().m_living.find(handle);
            require(found != instance().m_living.end(), "the stream or event does not exist");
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
        //! A fork cannot wait for it, since a host task may be the one that forks.
        static void unlockInChild(void* mutex, ForkWatch::Moment moment)
        {
            if(moment == ForkWatch::Moment::inChild)
                new(mutex) std::mutex;
        }

        std::mutex mutex;
        ForkWatch watch{&mutex, &unlockInChild};
    };

    //! Held while a callback runs: ROCm runs those of all streams one at a time, and CUDA may.
    inline auto emuCallbackMutex() -> std::mutex&
    {
        return detail::processWide<EmuCallbacks>().mutex;
    }

    inline auto endOf(EmuStream const& stream) -> LineMark
    {
        return {stream.line, stream.line->mark()};
    }

    inline void recordEvent(EmuEvent& event, EmuStream const& stream)
    {
        require(event.device == stream.device, "the event and the stream belong to different devices");
        require(event.mark.get().isReached(), "the event is still pending");
        auto end = detail::endOf(stream);
        end.division = end.line->divideErrorsAt(end.ticket);
        event.mark.set(std::move(end));
    }

    //! Even a wait that is made to fail lasts until the work has ended, as a real one does.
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

    //! Leaves what kernels have thrown to the waits for their own streams.
    inline void finishStreams()
    {
        for(auto const& stream : EmuHandles<EmuStream>::all())
            if(stream->device == EmuCalls::thisThread().device)
                endOf (*stream)();
    }

    inline void outlast(EmuStream const& stream, std::shared_ptr<void> const& block)
    {
        if(!stream.line->isIdle())
            stream.line->push([] {}, block);
    }

    //! A real free waits for the device. This one is as safe, and does not block.
    inline void outlastPendingWork(std::shared_ptr<void> const& block)
    {
        for(auto const& stream : EmuHandles<EmuStream>::all())
            outlast(*stream, block);
    }
} // namespace alpaka::detail

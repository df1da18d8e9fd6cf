#pragma once

// Taking memory from the runtime, and giving memory and handles back from any thread.

#include "alpaka/backend/gpu/queue/ForeignCapture.hpp"
#include "alpaka/model/HostDevice.hpp"
#include "alpaka/runtime/TaskQueue.hpp"

namespace alpaka::detail
{
    //! Makes `device` current if this is a library thread. A new thread starts on device 0, where any call would create
    //! a context, although that GPU may belong to another process.
    template<typename TApi>
    void selectOnLibraryThread(int device) noexcept
    {
        exemptFromCaptures<TApi>();
        if(detail::onLibraryThread())
            detail::ignore<TApi>(TApi::setDevice(device));
    }

    struct Releases
    {
        std::shared_ptr<TaskQueue> queue = TaskQueue::make();
    };

    //! For the frees that a Releaser defers.
    inline auto releaseQueue() -> TaskQueue&
    {
        return *detail::processWide<Releases>().queue;
    }

    //! Waits for the deferred frees, except on a library thread, which they may be waiting for.
    inline void awaitReleases()
    {
        if(!detail::onLibraryThread())
            releaseQueue().waitFor(releaseQueue().mark());
    }

    //! Gives one handle back to the runtime: at once or, on a library thread, through `releaseQueue`. Freeing memory
    //! may wait for the whole device, and so for the very host task that frees it.
    template<typename TApi, typename THandle>
    class Releaser
    {
    public:
        using Release = typename TApi::Status (*)(THandle);

        //! Takes the thread and the memory that the release may need, since a destructor could not report their lack.
        Releaser(int device, Release release)
        {
            auto task = std::make_unique<Deferred>();
            task->device = device;
            task->release = release;
            m_task = task.get();
            m_prepared = TaskQueue::prepare(std::move(task));
            releaseQueue().startThread();
        }

        void operator()(THandle handle) noexcept
        {
            m_task->handle = handle;
            if(detail::onLibraryThread())
                detail::callPrintingErrors([&] { releaseQueue().push(m_prepared); });
            else
                m_task->run();
        }

    private:
        struct Deferred final : Task
        {
            int device = 0;
            Release release = nullptr;
            THandle handle{};

            void run() override
            {
                detail::selectOnLibraryThread<TApi>(device);
                detail::ignore<TApi>(release(handle));
            }
        };

        Deferred* m_task;
        TaskQueue::Prepared m_prepared;
    };

    //! The deleter of a block whose first element may lie past its start.
    template<typename TFree>
    struct BlockDeleter
    {
        void* block;
        TFree free;

        void operator()(void* /*first*/)
        {
            if(auto* const profiler = detail::activeProfiler())
                profiler->noteRelease(block);
            free(block);
        }
    };

    template<typename TApi>
    class Stream;

    //! Memory from `allocate(void**, bytes)` that `free` gives back, aligned beyond the runtime's promise if need be.
    template<typename TApi, typename TAllocate, typename TFree>
    auto allocateWith(
        char const* kind,
        std::size_t bytes,
        std::size_t alignment,
        TAllocate allocate,
        TFree free,
        bool isOnHost = false) -> std::shared_ptr<void>
    {
        if(bytes == 0)
            return nullptr;
        auto const padded = saturatingSum(bytes, alignment > alignmentOf<typename TApi::Tag> ? alignment : 0);
        void* block = nullptr;
        auto status = allocate(&block, padded);
        if(status == TApi::outOfMemory)
        {
            detail::ignore<TApi>(status);
            Stream<TApi>::makeRoom();
            awaitReleases();
            // ROCm does not reclaim the idle memory of its pool by itself.
            std::size_t idleBytes = 0;
            detail::ignore<TApi>(TApi::trimPool(detail::currentDevice<TApi>(), 0, &idleBytes));
            status = allocate(&block, padded);
        }
        detail::check<TApi>(status, "allocate ", bytes, " bytes of ", kind, " memory");
        if(auto* const profiler = detail::activeProfiler())
            profiler->noteAllocation(block, padded, isOnHost ? nullptr : TApi::name, detail::currentDevice<TApi>());
        void* const first = static_cast<std::byte*>(block) + (alignment - addressOf(block) % alignment) % alignment;
        return {first, BlockDeleter<TFree>{block, std::move(free)}};
    }

    //! The kinds of memory that are allocated and freed without a stream.
    enum class PlainMemory
    {
        device,
        pinned,
        managed
    };

    template<typename TApi, PlainMemory Kind>
    struct FreePlain : Releaser<TApi, void*>
    {
        explicit FreePlain(int device)
            : Releaser<TApi, void*>(device, Kind == PlainMemory::pinned ? &TApi::hostFree : &TApi::free)
        {
        }
    };

    //! Allocates on the current device, with `allocate(void**, bytes)`.
    template<typename TApi, PlainMemory Kind, typename TAllocate>
    auto allocatePlain(std::size_t bytes, std::size_t alignment, TAllocate allocate) -> std::shared_ptr<void>
    {
        auto const* const kind = Kind == PlainMemory::device ? "device"
            : Kind == PlainMemory::pinned                    ? "pinned"
                                                             : "managed";
        return detail::allocateWith<TApi>(
            kind,
            bytes,
            alignment,
            allocate,
            FreePlain<TApi, Kind>{currentDevice<TApi>()},
            Kind == PlainMemory::pinned);
    }
} // namespace alpaka::detail

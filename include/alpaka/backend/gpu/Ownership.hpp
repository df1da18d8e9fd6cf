#pragma once

// Taking memory from the runtime, and giving memory and handles back from any thread.

#include "alpaka/backend/cpu/TaskLine.hpp"
#include "alpaka/backend/gpu/Runtime.hpp"

namespace alpaka::detail
{
    //! A new thread is on device 0, where a call would set up a context although that may be another process's GPU.
    template<typename TApi>
    void selectOnLibraryThread(int device) noexcept
    {
        if(onLibraryThread)
            ignore<TApi>(TApi::setDevice(device));
    }

    //! Runs the releases that a library thread must not make itself.
    ALPAKA_PROCESS_WIDE inline auto releaseLine() -> TaskLine&
    {
        static auto const* const line = new std::shared_ptr<TaskLine>(std::make_shared<TaskLine>());
        return **line;
    }

    //! Waits for those releases, unless they may be waiting for this thread. False if it has waited for none.
    inline auto awaitReleases() -> bool
    {
        auto const pending = releaseLine().mark();
        if(onLibraryThread || releaseLine().hasRun(pending))
            return false;
        releaseLine().waitFor(pending);
        return true;
    }

    //! Freeing memory may wait for the whole device, and so for the very host task that frees it.
    template<typename TApi, typename TRelease>
    void releaseSafely(int device, TRelease release)
    {
        if(!onLibraryThread)
            return release();
        releaseLine().push(
            [device, release]
            {
                selectOnLibraryThread<TApi>(device);
                release();
            });
    }

    //! Memory from `allocate(void**, bytes)` that `free` gives back, aligned beyond the runtime's promise if need be.
    template<typename TApi, typename TAllocate, typename TFree>
    auto allocateWith(char const* kind, std::size_t bytes, std::size_t alignment, TAllocate allocate, TFree free)
        -> std::shared_ptr<void>
    {
        if(bytes == 0)
            return nullptr;
        auto const padded = saturatingSum(bytes, alignment > TApi::Tag::alignment ? alignment : 0);
        void* block = nullptr;
        auto status = allocate(&block, padded);
        if(status != TApi::success && awaitReleases())
        {
            ignore<TApi>(status);
            status = allocate(&block, padded);
        }
        check<TApi>(status, "allocate ", bytes, " bytes of ", kind, " memory");
        void* const first = static_cast<std::byte*>(block) + (alignment - addressOf(block) % alignment) % alignment;
        return {first, [block, free](void*) { free(block); }};
    }

    //! The same with two calls of the runtime that take no stream, on the current device.
    template<typename TApi, typename TAllocate, typename TFree>
    auto allocatePlain(char const* kind, std::size_t bytes, std::size_t alignment, TAllocate allocate, TFree free)
        -> std::shared_ptr<void>
    {
        auto const release = [device = currentDevice<TApi>(), free](void* block)
        { releaseSafely<TApi>(device, [block, free] { ignore<TApi>(free(block)); }); };
        return allocateWith<TApi>(kind, bytes, alignment, allocate, release);
    }
} // namespace alpaka::detail

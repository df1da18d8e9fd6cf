#pragma once

// What the shared GPU code and the runtime tables (`TApi`) say to each other. VendorCalls.inc lists a table's calls.

#include "alpaka/backend/cpu/TaskLine.hpp"
#include "alpaka/model/Acc.hpp"

namespace alpaka::detail
{
    enum class CopyKind
    {
        hostToDevice,
        deviceToHost,
        deviceToDevice,
        byAddress
    };

    //! One side of a 3-D copy: slices are `rowPitch * rowsPerSlice` bytes apart.
    struct PitchedMemory
    {
        void* first;
        std::size_t rowPitch;
        std::size_t rowsPerSlice;
    };

    struct DeviceFacts
    {
        std::string name;
        std::size_t memBytes = 0;
        std::size_t warpSize = 0;
        std::size_t residentThreads = 0;
        std::size_t maxCopyPitch = 0;
        //! What a kernel may use without asking; `limits.sharedBytes` is what it may ask for.
        std::size_t defaultSharedBytes = 0;
        bool hasMemoryPools = false;
        bool canPrefetch = false;
        bool hasTextureUnits = false;
        Limits limits;
    };

    //! Axis 0 is x.
    struct LaunchShape
    {
        std::uint32_t blocks[3] = {1, 1, 1};
        std::uint32_t threads[3] = {1, 1, 1};
        std::size_t sharedBytes = 0;
    };

    //! Throws if a runtime call has failed. `action` completes "cannot ...".
    template<typename TApi, typename... TParts>
    void check(typename TApi::Status status, TParts... action)
    {
        if(status == TApi::success)
            return;
        TApi::clearError();
        fail(TApi::name, " cannot ", action..., ": ", TApi::errorText(status));
    }

    //! For destructors, which may run while the runtime unloads or after a fatal error.
    template<typename TApi>
    void ignore(typename TApi::Status status) noexcept
    {
        if(status != TApi::success)
            TApi::clearError();
    }

    //! Whether a queried stream or event is done.
    template<typename TApi>
    auto isDone(typename TApi::Status status) -> bool
    {
        if(status == TApi::notReady)
            ignore<TApi>(status);
        else
            check<TApi>(status, "finish the queued work");
        return status == TApi::success;
    }

    //! Runs the releases that a library thread must not make itself.
    ALPAKA_PROCESS_WIDE inline auto releaseLine() -> TaskLine&
    {
        static auto const* const line = new std::shared_ptr<TaskLine>(std::make_shared<TaskLine>());
        return **line;
    }

    //! Freeing memory may wait for the whole device, and so for the very host task that frees it.
    template<typename TRelease>
    void releaseSafely(TRelease release)
    {
        if(onLibraryThread)
            releaseLine().push(release);
        else
            release();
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
        if(auto const pending = releaseLine().mark();
           status != TApi::success && !onLibraryThread && !releaseLine().hasRun(pending))
        {
            ignore<TApi>(status);
            releaseLine().waitFor(pending);
            status = allocate(&block, padded);
        }
        check<TApi>(status, "allocate ", bytes, " bytes of ", kind, " memory");
        void* const first = static_cast<std::byte*>(block) + (alignment - addressOf(block) % alignment) % alignment;
        return {first, [block, free](void*) { free(block); }};
    }
} // namespace alpaka::detail

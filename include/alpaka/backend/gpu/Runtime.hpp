#pragma once

// The types that the shared GPU code exchanges with a runtime table, `TApi`. VendorCalls.inc lists a table's calls.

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

    //! The two GPUs of a copy.
    struct Peers
    {
        int target = -1;
        int source = -1;
    };

    //! The element types that texture units can read. Any other type is sampled in software.
    template<typename T>
    concept HardwareTexel = std::is_same_v<T, float> || std::is_same_v<T, std::int8_t>
        || std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::int16_t> || std::is_same_v<T, std::uint16_t>
        || std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::uint32_t>;

    struct DeviceFacts
    {
        std::string name;
        std::size_t memBytes = 0;
        std::size_t warpSize = 0;
        std::size_t residentThreads = 0;
        std::size_t maxCopyPitch = 0;
        //! The shared memory that a kernel gets by default. It can opt in to `limits.sharedBytes`.
        std::size_t defaultSharedBytes = 0;
        bool hasMemoryPools = false;
        bool canPrefetch = false;
        bool hasTextureUnits = false;
        //! The largest texture extents, indexed as `[dimensions - 1][axis]`.
        std::size_t maxTexture[3][3] = {};
        Limits limits;

        template<typename TDim>
        [[nodiscard]] auto largestTexture() const -> Sizes<TDim>
        {
            Sizes<TDim> extents;
            for(std::size_t d = 0; d != TDim::value; ++d)
                extents[d] = maxTexture[TDim::value - 1][TDim::value - 1 - d];
            return extents;
        }
    };

    //! Axis 0 is x.
    struct LaunchSizes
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

    //! Discards a failure. For destructors above all, which may run while the runtime unloads or after a fatal error.
    template<typename TApi>
    void ignore(typename TApi::Status status) noexcept
    {
        if(status != TApi::success)
            TApi::clearError();
    }

    template<typename TApi>
    auto currentDevice() -> int
    {
        int index = -1;
        detail::check<TApi>(TApi::getDevice(&index), "tell the current device");
        return index;
    }

    //! Whether a queried stream or event is done.
    template<typename TApi>
    auto isDone(typename TApi::Status status) -> bool
    {
        if(status == TApi::notReady)
            detail::ignore<TApi>(status);
        else
            detail::check<TApi>(status, "finish the queued work");
        return status == TApi::success;
    }
} // namespace alpaka::detail

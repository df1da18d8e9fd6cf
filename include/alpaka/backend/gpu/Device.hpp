#pragma once

#include "alpaka/backend/gpu/Ownership.hpp"
#include "alpaka/model/Memory.hpp"

#include <atomic>
#include <numeric>

namespace alpaka
{
    namespace detail
    {
        //! Of all devices together. A reset clears a device's variables.
        struct DeviceResets
        {
            std::atomic<unsigned> count{0};
        };
    } // namespace detail

    template<typename TApi>
    class PlatformGpu;

    template<typename TApi>
    class DevGpu;

    //! The space and the alignment are stated for the tag, which is known even where the vendor's headers are not.
    template<typename TApi>
    struct trait::MemorySpace<DevGpu<TApi>> : trait::MemorySpace<typename TApi::Tag>
    {
    };

    template<typename TApi>
    struct trait::Alignment<DevGpu<TApi>> : trait::Alignment<typename TApi::Tag>
    {
    };

    template<typename TApi, typename TExtents>
    struct trait::StaticExtents<detail::Allocation<DevGpu<TApi>, TExtents>> : std::type_identity<TExtents>
    {
    };

    //! One device of CUDA, HIP or the emulator. A call that uses it makes it the calling thread's current device, and
    //! leaves it so.
    template<typename TApi>
    class DevGpu
    {
    public:
        //! The table of the runtime's calls.
        using Api = TApi;
        //!@{
        //! Types and facts for the library's generic code: see `contract::Device`.
        using Platform = PlatformGpu<TApi>;
        using KernelTag = typename TApi::Tag;
        static constexpr bool padsRows = true;
        static constexpr bool alwaysChecked = TApi::emulated;
        //!@}

        //! Device 0, for empty buffers.
        DevGpu() = default;

        //!@{
        //! The device's properties and state. Programs call `getName`, `getMemBytes` and the like instead.
        [[nodiscard]] auto facts() const -> detail::DeviceFacts const&
        {
            return Platform::allFacts().at(static_cast<std::size_t>(m_index));
        }

        [[nodiscard]] auto name() const -> std::string
        {
            return facts().name;
        }

        [[nodiscard]] auto memBytes() const -> std::size_t
        {
            return facts().memBytes;
        }

        [[nodiscard]] auto freeMemBytes() const -> std::size_t
        {
            makeCurrent();
            std::size_t bytes = 0;
            detail::check<TApi>(TApi::freeMemory(&bytes), "tell the free memory");
            return bytes;
        }

        [[nodiscard]] auto warpSize() const -> std::size_t
        {
            return facts().warpSize;
        }

        void reset() const
        {
            makeCurrent();
            // Deferred frees run first: after the reset, their addresses and handles could belong to something new.
            detail::awaitReleases();
            detail::check<TApi>(TApi::deviceReset(), "reset device ", m_index);
            ++detail::processWideConstinit<detail::DeviceResets>().count;
        }

        [[nodiscard]] auto getNativeHandle() const -> int
        {
            return m_index;
        }

        //!@}

        //! The device stays the calling thread's current one, for programs that go on with the vendor's API.
        void makeCurrent() const
        {
            if(detail::currentDevice<TApi>() != m_index)
                detail::check<TApi>(TApi::setDevice(m_index), "select device ", m_index);
        }

        //! The bytes from one row of a buffer to the next. Rows of at least 256 bytes are padded to a multiple of 128,
        //! where whole elements allow that cheaply. The emulator always pads.
        [[nodiscard]] static auto rowPitch(std::size_t rowBytes, std::size_t elemBytes) -> std::size_t
        {
            auto const line = std::lcm(elemBytes, std::size_t{128});
            auto const unit = line <= 512 ? line : elemBytes;
            if constexpr(TApi::emulated)
                return rowBytes == 0 ? 0 : detail::roundUp(detail::saturatingSum(rowBytes, elemBytes), unit);
            else
                return rowBytes < 2 * unit ? rowBytes : detail::roundUp(rowBytes, unit);
        }

        //! Tells the emulator where a new buffer's row padding is, so that it reports writes there.
        static void notePadding(
            [[maybe_unused]] void* first,
            [[maybe_unused]] std::size_t rows,
            [[maybe_unused]] std::size_t rowBytes,
            [[maybe_unused]] std::size_t pitch)
        {
            if constexpr(TApi::emulated)
                TApi::guardPadding(first, rows, rowBytes, pitch);
        }

        //! Throws for a texture that is too large for real texture units. Only the emulator needs this: a real runtime
        //! checks it itself.
        template<detail::HardwareTexel TElem, typename TDim>
            requires(TApi::emulated)
        void checkTexture(detail::Sizes<TDim> const& extents) const
        {
            if(auto const limit = facts().template largestTexture<TDim>(); (extents > limit).any())
                detail::fail(TApi::name, " cannot allocate a texture of ", extents, "; the limit is ", limit);
        }

        //! Uninitialised device memory. Throws `Error` if there is too little.
        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t elemAlignment) const -> std::shared_ptr<void>
        {
            makeCurrent();
            return detail::allocatePlain<TApi, detail::PlainMemory::device>(bytes, elemAlignment, &TApi::malloc);
        }

        //! Whether `owner` holds memory from `allocate`. Other processes can map such memory, but not that of the
        //! runtime's pool.
        [[nodiscard]] static auto hasAllocated(std::shared_ptr<void const> const& owner) -> bool
        {
            using Deleter = detail::BlockDeleter<detail::FreePlain<TApi, detail::PlainMemory::device>>;
            return std::get_deleter<Deleter>(owner) != nullptr;
        }

        //! The address at which kernels see memory of `allocMappedBuf`. Throws `Error` for other host memory.
        [[nodiscard]] auto mapHostAddress(void const* pinned) const -> void*
        {
            makeCurrent();
            void* mapped = nullptr;
            auto const status = TApi::hostGetDevicePointer(&mapped, const_cast<void*>(pinned));
            detail::check<TApi>(status, "show a device host memory that is not from allocMappedBuf");
            return mapped;
        }

        //! Whether kernels on this device can reach `address`, which must be in device, pinned or managed memory.
        [[nodiscard]] auto reaches(void const* address) const -> bool
        {
            int owner = -1;
            if(Platform::allFacts().size() > 1)
                detail::check<TApi>(TApi::ownerOf(&owner, address), "tell whose memory an address is");
            return owner == -1 || owner == m_index;
        }

        friend auto operator==(DevGpu const&, DevGpu const&) -> bool = default;

    private:
        friend Platform;

        int m_index = 0;
    };

    //! The devices of CUDA, HIP or the emulator.
    template<typename TApi>
    class PlatformGpu
    {
    public:
        //! The type of its devices.
        using Device = DevGpu<TApi>;

        //! 0 without a driver.
        [[nodiscard]] static auto deviceCount() -> std::size_t
        {
            int count = 0;
            auto const status = TApi::getDeviceCount(&count);
            detail::ignore<TApi>(status);
            return status == TApi::success ? static_cast<std::size_t>(count) : 0;
        }

        //! What `getDevByIdx` returns.
        [[nodiscard]] static auto device(std::size_t index) -> Device
        {
            int count = 0;
            detail::check<TApi>(
                TApi::getDeviceCount(&count),
                "give device ",
                index,
                ": there is no device or no driver");
            if(index >= static_cast<std::size_t>(count))
                detail::fail("there is no ", TApi::name, " device ", index, ": the platform has ", count, " devices");
            Device dev;
            dev.m_index = static_cast<int>(index);
            return dev;
        }

        //! The pinned host memory of `allocMappedBuf`.
        [[nodiscard]] static auto allocateMapped(std::size_t bytes, std::size_t elemAlignment) -> std::shared_ptr<void>
        {
            return detail::allocatePlain<TApi, detail::PlainMemory::pinned>(bytes, elemAlignment, &TApi::hostMalloc);
        }

        //! The memory of `allocManagedBuf`, which the host and all these devices reach.
        [[nodiscard]] static auto allocateManaged(std::size_t bytes, std::size_t elemAlignment) -> std::shared_ptr<void>
        {
            return detail::allocatePlain<TApi, detail::PlainMemory::managed>(
                bytes,
                elemAlignment,
                &TApi::mallocManaged);
        }

        //! The facts of all devices: queried once, and never destroyed, as global handles may outlive any destructor.
        [[nodiscard]] static auto allFacts() -> std::vector<detail::DeviceFacts> const&
        {
            static auto const* const known = new std::vector(askFacts());
            return *known;
        }

    private:
        static auto askFacts() -> std::vector<detail::DeviceFacts>
        {
            int count = 0;
            detail::check<TApi>(TApi::getDeviceCount(&count), "list its devices");
            std::vector<detail::DeviceFacts> facts(static_cast<std::size_t>(count));
            for(int index = 0; auto& device : facts)
            {
                detail::check<TApi>(TApi::describe(device, index), "describe device ", index);
                device.name.erase(device.name.find_last_not_of(' ') + 1);
                ++index;
            }
            return facts;
        }
    };

    namespace detail
    {
        //! One `T` for each device and `TKey`, which is never destroyed.
        template<typename T, typename TKey = void, typename TApi>
        auto perDevice(DevGpu<TApi> const& dev) -> T&
        {
            static auto* const all = new std::vector<T>(PlatformGpu<TApi>::allFacts().size());
            return (*all)[static_cast<std::size_t>(dev.getNativeHandle())];
        }
    } // namespace detail
} // namespace alpaka

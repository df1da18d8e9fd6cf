#pragma once

#include "alpaka/model/HostMemory.hpp"
#include "alpaka/model/Memory.hpp"
#include "alpaka/target/System.hpp"

#include <memory>

namespace alpaka
{
    class PlatformCpu;

    //! The host, with all its cores and its memory. All CPU back-ends share this device and its queues.
    class DevCpu
    {
    public:
        //!@{
        //! For the library's generic code: see `contract::Device`. Programs call `getName` and the like instead.
        using Platform = PlatformCpu;
        static constexpr bool padsRows = false;
        static constexpr bool alwaysChecked = false;
        static constexpr bool hasSerialBlocks = true;

        [[nodiscard]] static auto name() -> std::string
        {
            return detail::system::processorName();
        }

        [[nodiscard]] static auto memBytes() -> std::size_t
        {
            return detail::system::memoryBytes();
        }

        [[nodiscard]] static auto freeMemBytes() -> std::size_t
        {
            return detail::system::freeMemoryBytes();
        }

        [[nodiscard]] static auto warpSize() -> std::size_t
        {
            return 1;
        }

        static void reset()
        {
        }

        [[nodiscard]] static auto getNativeHandle() -> int
        {
            return 0;
        }

        [[nodiscard]] static auto rowPitch(std::size_t rowBytes, std::size_t /*elemBytes*/) -> std::size_t
        {
            return rowBytes;
        }

        //!@}

        //! Uninitialised memory, which starts on a cache line and at a multiple of `alignment`.
        [[nodiscard]] ALPAKA_FN_OUTLINED static auto allocate(std::size_t bytes, std::size_t alignment)
            -> std::shared_ptr<void>
        {
            detail::HeapBlock const block(bytes, detail::larger(detail::cacheLineBytes, alignment));
            bool const isPossible = detail::fits<std::ptrdiff_t>(bytes);
            void* memory = isPossible ? block.allocate(bytes) : nullptr;
            if(memory == nullptr && isPossible && detail::tryToMakeRoom())
                memory = block.allocate(bytes);
            if(memory == nullptr)
                detail::fail("cannot allocate ", bytes, " bytes on the host, which has ", memBytes());
            return {memory, block};
        }

        friend auto operator==(DevCpu const&, DevCpu const&) -> bool = default;
    };

    //! The platform of all CPU back-ends. Its only device is `DevCpu`.
    class PlatformCpu
    {
    public:
        //!@{
        //! What `Dev`, `getDevCount` and `getDevByIdx` use.
        using Device = DevCpu;

        [[nodiscard]] static auto deviceCount() -> std::size_t
        {
            return 1;
        }

        [[nodiscard]] static auto device(std::size_t index) -> DevCpu
        {
            if(index != 0)
                detail::fail("there is no CPU device ", index, ": the platform has 1 device");
            return {};
        }

        //!@}

        //! Host memory that this platform's devices can reach.
        [[nodiscard]] static auto allocateMapped(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            return DevCpu::allocate(bytes, alignment);
        }

        //! The memory of `allocManagedBuf`, which for this platform is plain host memory.
        [[nodiscard]] static auto allocateManaged(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            return DevCpu::allocate(bytes, alignment);
        }
    };
} // namespace alpaka

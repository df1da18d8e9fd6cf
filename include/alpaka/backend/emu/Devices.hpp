#pragma once

// The emulator's two devices, and their memory.

#include "alpaka/backend/emu/Calls.hpp"
#include "alpaka/backend/emu/Guards.hpp"
#include "alpaka/backend/gpu/Runtime.hpp"

#include <cstring>
#include <memory>
#include <optional>

namespace alpaka::detail
{
    inline constexpr int emuDeviceCount = 2;
    inline constexpr std::size_t emuDeviceBytes = std::size_t{sizeof(std::size_t) < 8 ? 1 : 4} << 30U;
    inline constexpr std::size_t emuMaxPitch = 0x7fffffff;
    inline constexpr std::size_t emuMultiProcessors = 8;
    inline constexpr std::size_t emuThreadsPerMultiProcessor = 1024;
    inline constexpr std::size_t emuDefaultSharedBytes = 48 * std::size_t{1024};
    inline constexpr Limits emuLimits{
        .multiProcessors = emuMultiProcessors,
        .gridBlocks = {0x7fffffff, 65535, 65535},
        .blockThreads = {1024, 1024, 64},
        .blockThreadCount = 1024,
        .sharedBytes = 96 * std::size_t{1024}};

    constexpr auto emuWarpSize(int device) -> std::uint32_t
    {
        return device == 0 ? 32 : 64;
    }

    inline auto emuFacts(int index) -> DeviceFacts
    {
        return {
            .name = message("Emulated GPU with warps of ", emuWarpSize(index)),
            .memBytes = emuDeviceBytes,
            .warpSize = emuWarpSize(index),
            .residentThreads = emuMultiProcessors * emuThreadsPerMultiProcessor,
            .maxCopyPitch = emuMaxPitch,
            .defaultSharedBytes = emuDefaultSharedBytes,
            .hasMemoryPools = true,
            .canPrefetch = true,
            .maxTexture = {{131072}, {131072, 65536}, {16384, 16384, 16384}},
            .limits = emuLimits};
    }

    //! Fresh memory reads as NaN or -1, so that a kernel that counts on zeros fails at once.
    inline constexpr int emuPoison = 0xff;

    //! The emulator's allocations. Every other address is pageable host memory.
    class ALPAKA_PROCESS_WIDE EmuMemory
    {
    public:
        enum class Kind
        {
            device,
            pinned,
            managed,
            //! A variable of the program, which all devices share.
            symbol
        };

        //! Which of the runtime's calls frees an allocation.
        enum class Release
        {
            plain,
            pinned,
            //! As on ROCm, a plain allocation cannot have the bytes until the pool is trimmed.
            toPool
        };

        struct Allocation
        {
            std::size_t bytes;
            Kind kind;
            int device;
            std::shared_ptr<GuardedMemory> memory;
        };

        static auto instance() -> EmuMemory&
        {
            return detail::processWide<EmuMemory>();
        }

        auto allocate(std::size_t bytes, Kind kind, int device) -> void*
        {
            require(bytes != 0 || kind != Kind::managed, "the size is 0");
            std::unique_lock<std::mutex> lock(m_mutex);
            auto const left = emuDeviceBytes - (kind == Kind::device ? m_used[device] + m_idleInPool[device] : 0);
            auto const memory = bytes <= left ? tryToAllocate(bytes) : nullptr;
            if(!memory)
                throw EmuRefusal{EmuStatus::outOfMemory, message("out of memory, ", left, " bytes are free")};
            m_used[device] += kind == Kind::device ? bytes : 0;
            m_allocations[addressOf(memory->first())] = {bytes, kind, device, memory};
            lock.unlock();
            return std::memset(memory->first(), emuPoison, bytes);
        }

        auto allocateFromPool(std::size_t bytes, int device) -> void*
        {
            std::unique_lock<std::mutex> lock(m_mutex);
            m_idleInPool[device] -= smaller(m_idleInPool[device], bytes);
            lock.unlock();
            return allocate(bytes, Kind::device, device);
        }

        //! Returns the idle bytes that are left.
        auto trimPool(int device, std::size_t keptBytes) -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            return m_idleInPool[device] = smaller(m_idleInPool[device], keptBytes);
        }

        void addSymbol(void const* first, std::size_t bytes)
        {
            std::lock_guard const lock(m_mutex);
            m_allocations[addressOf(first)] = {bytes, Kind::symbol, 0, nullptr};
        }

        //! Forgets an allocation. Its memory lasts as long as the result.
        auto remove(void const* block, Release release) -> std::shared_ptr<GuardedMemory>
        {
            std::lock_guard const lock(m_mutex);
            auto const found = m_allocations.find(addressOf(block));
            require(
                found != m_allocations.end() && found->second.memory
                    && (found->second.kind == Kind::pinned) == (release == Release::pinned),
                "a foreign pointer, which is not the start of such an allocation");
            auto const allocation = std::move(found->second);
            m_allocations.erase(found);
            auto const deviceBytes = allocation.kind == Kind::device ? allocation.bytes : 0;
            m_used[allocation.device] -= deviceBytes;
            m_idleInPool[allocation.device] += release == Release::toPool ? deviceBytes : 0;
            return allocation.memory;
        }

        //! For removed memory that pending work may still use, if there is no memory left to free it later.
        void keepForEver(std::shared_ptr<GuardedMemory> const& memory) noexcept
        {
            std::lock_guard const lock(m_mutex);
            memory->nextKept = std::exchange(m_kept, memory);
        }

        //! The allocation that holds these bytes, or none for pageable memory. They must not run past its end.
        auto find(void const* first, std::size_t bytes) -> std::optional<Allocation>
        {
            std::lock_guard const lock(m_mutex);
            auto found = m_allocations.upper_bound(addressOf(first));
            if(found == m_allocations.begin())
                return std::nullopt;
            auto const& [start, allocation] = *--found;
            auto const offset = addressOf(first) - start;
            if(offset >= allocation.bytes)
                return std::nullopt;
            require(
                bytes <= allocation.bytes - offset,
                bytes,
                " bytes at offset ",
                offset,
                " leave an allocation of ",
                allocation.bytes);
            return allocation;
        }

        //! The allocation that an address is in, at the end of, or in the guard before.
        auto findNear(std::uintptr_t address) -> std::optional<Allocation>
        {
            std::lock_guard const lock(m_mutex);
            auto const next = m_allocations.upper_bound(address);
            if(next != m_allocations.begin())
                if(auto const& [start, allocation] = *std::prev(next); address - start <= allocation.bytes)
                    return allocation;
            if(next != m_allocations.end() && next->second.memory && next->first - address <= GuardedMemory::guardBytes)
                return next->second;
            return std::nullopt;
        }

        //! The allocations that any word of an object points into.
        auto reachedFrom(void const* object, std::size_t bytes) -> EmuBuffers
        {
            EmuBuffers reached;
            for(std::uintptr_t offset = 0, word = 0; offset + sizeof word <= bytes; offset += sizeof word)
            {
                std::memcpy(&word, static_cast<std::byte const*>(object) + offset, sizeof word);
                if(auto const found = findNear(word); found && found->memory)
                    reached.push_back(found->memory);
            }
            return reached;
        }

        auto freeBytes(int device) -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            return emuDeviceBytes - m_used[device];
        }

    private:
        static auto tryToAllocate(std::size_t bytes) -> std::shared_ptr<GuardedMemory>
        try
        {
            return std::make_shared<GuardedMemory>(bytes);
        }
        catch(std::bad_alloc const&)
        {
            return nullptr;
        }

        ForkSafeMutex m_mutex;
        std::map<std::uintptr_t, Allocation> m_allocations;
        std::shared_ptr<GuardedMemory> m_kept;
        std::size_t m_used[emuDeviceCount] = {};
        std::size_t m_idleInPool[emuDeviceCount] = {};
    };
} // namespace alpaka::detail

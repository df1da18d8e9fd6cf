#pragma once

// Every allocation that a kernel can reach, on all devices.

#include "machine/Failure.hpp"
#include "machine/Word.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>

namespace ptxrun
{
    //! What made an allocation, which decides who may reach it and which call frees it.
    enum class Origin : std::uint8_t
    {
        plain,
        pool,
        graph,
        managed,
        pinned,
        variable,
        array,
        texture
    };

    struct Allocation
    {
        struct Free
        {
            void operator()(std::byte* storage) const
            {
                std::free(storage);
            }
        };

        Origin origin = Origin::plain;
        int device = 0;
        Word address = 0;
        Word bytes = 0;
        std::unique_ptr<std::byte, Free> storage;
        //! Set while a graph's allocation has its address, but may not be accessed.
        mutable std::atomic<bool> isDormant{false};

        void fillWithJunk() const
        {
            // Filling more would commit the pages of huge allocations that a test hardly touches.
            std::fill_n(storage.get(), std::min(bytes, Word{64} << 20), junkByte);
        }

        [[nodiscard]] auto isStreamOrdered() const -> bool
        {
            return origin == Origin::pool || origin == Origin::graph;
        }

        //! Such memory has its storage elsewhere than at its address, where the host would crash.
        [[nodiscard]] auto isDeviceOnly() const -> bool
        {
            return origin != Origin::managed && origin != Origin::pinned;
        }

        [[nodiscard]] auto contains(Word first, Word count) const -> bool
        {
            return first - address < bytes && count <= bytes - (first - address);
        }

        [[nodiscard]] auto storageAt(Word inside) const -> std::byte*
        {
            return storage.get() + (inside - address);
        }
    };

    using AllocationPtr = std::shared_ptr<Allocation const>;

    //! Any thread may call any member.
    class Memory
    {
    public:
        static constexpr Word capacity = Word{16} << 30;
        static constexpr Word alignment = 256;

        Memory()
        {
            void* const range
                = mmap(nullptr, rangeBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
            if(range == MAP_FAILED)
                refuse("cannot reserve 4 TiB of addresses for device memory; is `ulimit -v` set?");
            m_range = addressOf(range);
        }

        //! Null if memory is exhausted.
        auto allocate(Word bytes, Origin origin, int device) -> AllocationPtr
        {
            std::scoped_lock const lock(m_mutex);
            if(bytes > capacity - m_usedBytes || m_usedAddresses + bytes + gapBytes > rangeBytes)
                return nullptr;
            auto* const storage = static_cast<std::byte*>(std::aligned_alloc(alignment, roundUp(bytes + 1, alignment)));
            if(storage == nullptr)
                return nullptr;
            auto const allocation = std::make_shared<Allocation>();
            allocation->origin = origin;
            allocation->device = device;
            allocation->address = addressOf(storage);
            allocation->bytes = bytes;
            allocation->storage.reset(storage);
            allocation->fillWithJunk();
            if(allocation->isDeviceOnly())
            {
                // An odd multiple of the promised alignment. No address is used twice, so a stale one always faults.
                allocation->address = m_range + m_usedAddresses + alignment;
                m_usedAddresses += roundUp(bytes + gapBytes, 2 * alignment);
            }
            m_usedBytes += bytes;
            return m_allocations[allocation->address] = allocation;
        }

        void release(Word address)
        {
            std::scoped_lock const lock(m_mutex);
            auto const entry = m_allocations.extract(address);
            if(entry.empty())
                undefinedBehaviour(formatted("the memory at %#lx is freed twice", address));
            m_usedBytes -= entry.mapped()->bytes;
        }

        //! Frees what a reset of the device frees, which is all but the memory of pools and graphs.
        void reset(int device)
        {
            std::scoped_lock const lock(m_mutex);
            std::erase_if(
                m_allocations,
                [&](auto const& entry)
                {
                    bool const goes = entry.second->device == device && !entry.second->isStreamOrdered();
                    m_usedBytes -= goes ? entry.second->bytes : 0;
                    return goes;
                });
        }

        //! The live allocation that holds an address, or null.
        auto find(Word address) const -> AllocationPtr
        {
            std::scoped_lock const lock(m_mutex);
            auto const above = m_allocations.upper_bound(address);
            if(above == m_allocations.begin())
                return nullptr;
            auto const& candidate = std::prev(above)->second;
            return candidate->contains(address, 1) ? candidate : nullptr;
        }

        //! Also true between allocations and after they are freed.
        auto isDeviceAddress(Word address) const -> bool
        {
            return address - m_range < rangeBytes;
        }

        auto bytesInPoolOf(int device) const -> Word
        {
            std::scoped_lock const lock(m_mutex);
            Word bytes = 0;
            for(auto const& [address, allocation] : m_allocations)
                bytes += allocation->origin == Origin::pool && allocation->device == device ? allocation->bytes : 0;
            return bytes;
        }

        auto freeBytes() const -> Word
        {
            std::scoped_lock const lock(m_mutex);
            return capacity - m_usedBytes;
        }

    private:
        static constexpr Word rangeBytes = Word{1} << 42;
        static constexpr Word gapBytes = Word{128} << 10;

        mutable std::mutex m_mutex;
        std::map<Word, AllocationPtr> m_allocations;
        Word m_range = 0;
        Word m_usedAddresses = 0;
        Word m_usedBytes = 0;
    };

    //! Never destroyed, because a program's static destructors may still free memory.
    inline auto memory() -> Memory&
    {
        static auto* const instance = new Memory;
        return *instance;
    }
} // namespace ptxrun

#pragma once

// The memory that devices can reach.

#include "machine/Settings.hpp"
#include "standin/Call.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

namespace hiprun
{
    enum class Space
    {
        //! From hipMalloc.
        device,
        //! From hipMallocAsync. Peer access does not extend to it.
        pool,
        variable,
        pinned,
        managed,
        shared,
        arguments
    };

    inline auto liesWithin(void const* address, std::size_t count, void const* first, std::size_t bytes) -> bool
    {
        auto const offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(first);
        return offset < bytes && count <= bytes - offset;
    }

    struct Region
    {
        char* first;
        std::size_t bytes;
        Space space;
        int device;
        bool isWritable = true;
        //! Tells it from an earlier region at the same address.
        std::uint64_t serial = 0;

        [[nodiscard]] auto holds(void const* address, std::size_t count) const -> bool
        {
            return liesWithin(address, count, first, bytes);
        }

        [[nodiscard]] auto isHostAccessible() const -> bool
        {
            return space == Space::pinned || space == Space::managed;
        }
    };

    //! The allocations and the device variables. Any thread may use it, with or without `runtimeMutex`.
    class MemoryMap
    {
    public:
        //! Of several regions that start at one address, as constants may, the largest counts.
        void add(Region region)
        {
            std::scoped_lock const lock(m_mutex);
            region.serial = ++m_lastSerial;
            auto const [entry, isNew] = m_regions.emplace(region.first, region);
            if(!isNew && entry->second.bytes < region.bytes)
                entry->second = region;
        }

        //! Returns whether it was still there.
        auto remove(Region const& region) -> bool
        {
            std::scoped_lock const lock(m_mutex);
            auto const found = m_regions.find(region.first);
            if(found == m_regions.end() || found->second.serial != region.serial)
                return false;
            m_regions.erase(found);
            return true;
        }

        [[nodiscard]] auto find(void const* address) const -> std::optional<Region>
        {
            std::scoped_lock const lock(m_mutex);
            auto const after = m_regions.upper_bound(address);
            if(after == m_regions.begin() || !std::prev(after)->second.holds(address, 1))
                return {};
            return std::prev(after)->second;
        }

        [[nodiscard]] auto snapshot() const -> std::map<void const*, Region>
        {
            std::scoped_lock const lock(m_mutex);
            return m_regions;
        }

    private:
        mutable std::mutex m_mutex;
        std::map<void const*, Region> m_regions;
        std::uint64_t m_lastSerial = 0;
    };

    inline auto memoryMap() -> MemoryMap&
    {
        return lasting<MemoryMap>();
    }

    //! Whether the kernels of `device` may use what `peer` has from hipMalloc.
    inline auto peerAccess(int device, int peer) -> std::atomic<bool>&
    {
        static std::array<std::array<std::atomic<bool>, maxDevices>, maxDevices> enabled{};
        return enabled[static_cast<std::size_t>(device)][static_cast<std::size_t>(peer)];
    }

    inline auto canReach(int device, Region const& region) -> bool
    {
        return region.device == device || region.isHostAccessible()
            || (region.space == Space::device && peerAccess(device, region.device));
    }
} // namespace hiprun

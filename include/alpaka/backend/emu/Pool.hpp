#pragma once

#include "alpaka/backend/emu/Memory.hpp"

namespace alpaka::detail
{
    //! Counts the idle bytes of each device's memory pool. As on ROCm, memory that is freed to a pool is not available
    //! to a plain allocation until the pool is trimmed.
    class ALPAKA_PROCESS_WIDE EmuPools
    {
    public:
        static auto instance() -> EmuPools&
        {
            return detail::processWide<EmuPools>();
        }

        auto allocate(std::size_t bytes, int device) -> void*
        {
            void* const block = EmuMemory::instance().allocate(bytes, EmuMemory::Kind::device, device);
            std::lock_guard const lock(m_mutex);
            m_idleBytes[device] -= smaller(m_idleBytes[device], bytes);
            return block;
        }

        //! Forgets the allocation. Its memory lasts as long as the result.
        auto takeBack(void const* block) -> std::shared_ptr<GuardedMemory>
        {
            auto const allocation = EmuMemory::instance().find(block, 0);
            auto memory = EmuMemory::instance().remove(block, false);
            std::lock_guard const lock(m_mutex);
            if(allocation)
                m_idleBytes[allocation->device] += allocation->bytes;
            return memory;
        }

        void requireRoomOutside(std::size_t bytes, int device)
        {
            auto const free = EmuMemory::instance().freeBytes(device);
            std::lock_guard const lock(m_mutex);
            if(bytes <= free && bytes + m_idleBytes[device] > free)
                throw EmuRefusal{
                    EmuStatus::outOfMemory,
                    message("out of memory, the pool keeps ", m_idleBytes[device], " bytes")};
        }

        //! Returns the idle bytes that are left.
        auto trim(int device, std::size_t keptBytes) -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            return m_idleBytes[device] = smaller(m_idleBytes[device], keptBytes);
        }

    private:
        ForkSafeMutex m_mutex;
        std::size_t m_idleBytes[emuDeviceCount] = {};
    };
} // namespace alpaka::detail

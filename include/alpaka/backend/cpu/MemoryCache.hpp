#pragma once

// Memory that a queue keeps for later use.

#include "alpaka/core/Integers.hpp"

#include <memory>
#include <mutex>

namespace alpaka::detail
{
    struct MemoryBlock
    {
        std::shared_ptr<void> memory;
        std::size_t bytes = 0;

        [[nodiscard]] auto holds(std::size_t wanted, std::size_t alignment) const -> bool
        {
            return memory && wanted <= bytes && addressOf(memory.get()) % alignment == 0;
        }
    };

    //! One block that all launches of a queue share, as they run in turn. It only grows.
    class ScratchCache
    {
    public:
        template<typename TDev>
        auto take(TDev const& dev, std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            std::lock_guard const lock(m_mutex);
            if(!m_block.holds(bytes, alignment))
                m_block = {dev.allocate(bytes, alignment), bytes};
            return m_block.memory;
        }

    private:
        std::mutex m_mutex;
        MemoryBlock m_block;
    };

    //! The most recently released blocks of a queue's `allocAsyncBuf`.
    class FreeBlocks
    {
    public:
        //! A block of at most twice the size, or an empty one.
        auto take(std::size_t bytes, std::size_t alignment) -> MemoryBlock
        {
            std::lock_guard const lock(m_mutex);
            for(auto& block : m_blocks)
                if(block.holds(bytes, alignment) && block.bytes / 2 <= bytes)
                    return std::move(block);
            return {};
        }

        void put(MemoryBlock block)
        {
            std::lock_guard const lock(m_mutex);
            for(auto& slot : m_blocks)
                if(!slot.memory)
                    return std::swap(slot, block);
            std::swap(m_blocks[m_evicted++ % capacity], block);
        }

    private:
        static constexpr std::size_t capacity = 16;

        std::mutex m_mutex;
        MemoryBlock m_blocks[capacity];
        std::size_t m_evicted = 0;
    };
} // namespace alpaka::detail

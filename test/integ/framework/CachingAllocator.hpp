#pragma once

#include "Backend.hpp"

#include <list>
#include <mutex>

namespace framework
{
    //! Hands out blocks of one size. A returned block is free at once for its own queue, and for the others when the
    //! event that was recorded at its return is complete. The lock is held while events are recorded and polled.
    template<typename TDev>
    class CachingAllocator
    {
    public:
        static constexpr std::size_t blockBytes = 4096;

        template<typename T>
        auto allocate(Queue const& queue, Idx count) -> alpaka::Buf<TDev, T, Dim, Idx>
        {
            ALPAKA_ASSERT(count * sizeof(T) <= blockBytes);
            auto const block = take(queue);
            auto* const first = reinterpret_cast<T*>(block->memory.data());
            auto const giveBack = [this, block](T* /*first*/)
            {
                std::lock_guard const lock(m_mutex);
                alpaka::enqueue(block->queue, block->returned);
                block->inUse = false;
            };
            if constexpr(std::is_same_v<TDev, alpaka::DevCpu>)
                return {getDev(queue), first, giveBack, count};
            else
                return {getDev(queue), first, giveBack, count, count * sizeof(T)};
        }

        auto blockCount() -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            return m_blocks.size();
        }

    private:
        struct Block
        {
            alpaka::Buf<TDev, std::byte, Dim, std::size_t> memory;
            Queue queue;
            Event returned;
            bool inUse;
        };

        auto take(Queue const& queue) -> Block*
        {
            std::lock_guard const lock(m_mutex);
            for(auto& block : m_blocks)
                if(!block.inUse && (block.queue == queue || alpaka::isComplete(block.returned)))
                {
                    block.queue = queue;
                    block.inUse = true;
                    return &block;
                }
            auto const dev = getDev(queue);
            m_blocks.push_back({alpaka::allocBuf<std::byte, std::size_t>(dev, blockBytes), queue, Event(dev), true});
            return &m_blocks.back();
        }

        std::mutex m_mutex;
        std::list<Block> m_blocks;
    };
} // namespace framework

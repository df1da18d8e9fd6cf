#pragma once

// What a graph owns, and how that is freed.

#include "alpaka/model/HostMemory.hpp"

#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! The device memory of a graph.
    template<typename TDev>
    class GraphMemory
    {
    public:
        auto allocate(TDev const& dev, std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            return m_lasting.emplace_back(dev.allocate(bytes, alignment));
        }

        //! Memory that later steps may reuse, once the result is dropped and `reclaim` has been called.
        auto lend(TDev const& dev, std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            auto block = m_free.lower_bound({bytes, nullptr});
            while(block != m_free.end() && detail::addressOf(block->memory.get()) % alignment != 0)
                ++block;
            if(block == m_free.end())
                block = addBlock(dev, bytes, alignment);
            return m_lent.insert(m_free.extract(block))->memory;
        }

        //! Frees the blocks that have been dropped for reuse, and returns whether there are any. If so, the next step
        //! must wait for all earlier ones.
        auto reclaim() -> bool
        {
            auto const before = m_lent.size();
            for(auto block = m_lent.begin(); block != m_lent.end();)
                if(auto const current = block++; current->memory.use_count() <= 1)
                    m_free.insert(m_lent.extract(current));
            return m_lent.size() != before;
        }

        [[nodiscard]] auto lentCount() const -> std::size_t
        {
            return m_lent.size();
        }

        [[nodiscard]] auto isEmpty() const -> bool
        {
            return m_lasting.empty() && m_free.empty() && m_lent.empty();
        }

    private:
        struct Block
        {
            std::size_t bytes;
            std::shared_ptr<void> memory;

            auto operator<(Block const& other) const -> bool
            {
                return bytes < other.bytes;
            }
        };

        //! Not a map, whose pairs crash hipcc 5.2.
        using Blocks = std::multiset<Block>;

        //! Earlier steps keep using an outgrown block. Doubling its size bounds the sum of all such blocks.
        auto addBlock(TDev const& dev, std::size_t bytes, std::size_t alignment) -> typename Blocks::iterator
        {
            auto const outgrown = m_free.empty() ? 0 : m_free.rbegin()->bytes;
            return detail::allocateUpTo(
                bytes,
                outgrown < bytes ? 2 * outgrown : bytes,
                [&](std::size_t size) { return m_free.insert({size, dev.allocate(size, alignment)}); });
        }

        std::vector<std::shared_ptr<void>> m_lasting;
        Blocks m_free;
        Blocks m_lent;
    };

    //! The deleter of a graph's steps, which have a member `nextToDelete`. Graphs within graphs are deleted in a loop,
    //! since a long chain of them would overflow the stack.
    template<typename TSteps>
    void deleteSteps(TSteps* steps) noexcept
    {
        thread_local TSteps* waiting = nullptr;
        thread_local bool isDeleting = false;
        steps->nextToDelete = std::exchange(waiting, steps);
        if(std::exchange(isDeleting, true))
            return;
        while(waiting != nullptr)
            delete std::exchange(waiting, waiting->nextToDelete);
        isDeleting = false;
    }
} // namespace alpaka::detail

#pragma once

// Memory that a graph allocates. Everything here needs `runtimeMutex` to be held, except the work that it returns.

#include "machine/Memory.hpp"
#include "runtime/Stream.hpp"

namespace ptxrun
{
    //! Keeps its address while it lives. It is dormant except between an allocation node and the next free.
    class GraphMemory : public std::enable_shared_from_this<GraphMemory>
    {
    public:
        bool isFreedByItsGraph = false;

        GraphMemory(Word bytes, int device) : m_allocation(memory().allocate(bytes, Origin::graph, device))
        {
            require(m_allocation != nullptr, cudaErrorMemoryAllocation);
            m_allocation->isDormant = true;
        }

        GraphMemory(GraphMemory const&) = delete;
        auto operator=(GraphMemory const&) -> GraphMemory& = delete;

        ~GraphMemory()
        {
            memory().release(address());
        }

        [[nodiscard]] auto address() const -> Word
        {
            return m_allocation->address;
        }

        [[nodiscard]] auto allocating() -> Work
        {
            return [self = shared_from_this()]
            {
                self->m_allocation->fillWithJunk();
                self->m_allocation->isDormant = false;
            };
        }

        [[nodiscard]] auto freeing() -> Work
        {
            return [self = shared_from_this()]
            {
                if(self->m_allocation->isDormant.exchange(true))
                    undefinedBehaviour(
                        formatted("the memory at %#lx is freed before its graph allocates it", self->address()));
            };
        }

    private:
        AllocationPtr m_allocation;
    };

    using GraphMemoryPtr = std::shared_ptr<GraphMemory>;

    //! What launched graphs have left for the program to free, by address.
    inline auto unfreedGraphMemory() -> std::map<Word, GraphMemoryPtr>&
    {
        return lasting<std::map<Word, GraphMemoryPtr>>();
    }
} // namespace ptxrun

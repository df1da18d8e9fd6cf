#pragma once

// The memory that algorithms work in, and how a result leaves it.

#include "alpaka/algo/Parts.hpp"
#include "alpaka/backend/cpu/MemoryPool.hpp"
#include "alpaka/mem/Copy.hpp"

#include <cstring>
#include <new>

namespace alpaka::detail
{
    //! Whether a queue's work is done by the caller, which can then share its stack with it and read results at once.
    template<typename TQueue>
    inline constexpr bool runsOnCaller = runsOnCpu<TQueue> && TQueue::isBlocking;

    //! Uninitialised device memory for queued work, which the queue takes back, in order, for later calls.
    template<typename T>
    class Temporary
    {
    public:
        template<typename TQueue>
        Temporary(TQueue const& queue, std::size_t count)
        {
            if(count == 0 || (runsOnCaller<TQueue> && count <= localCount))
                m_first = count == 0 ? nullptr : reinterpret_cast<T*>(m_local.bytes);
            else if constexpr(runsOnCpu<TQueue>)
            {
                m_lease = queue.scratch(detail::saturatingProduct(count, sizeof(T)), alignof(T));
                m_first = static_cast<T*>(m_lease.get());
            }
            else
            {
                m_memory = queue.allocate(saturatingProduct(count, sizeof(T)), alignof(T));
                m_first = static_cast<T*>(m_memory.get());
            }
        }

        Temporary(Temporary const&) = delete;
        auto operator=(Temporary const&) -> Temporary& = delete;

        [[nodiscard]] auto data() const -> T*
        {
            return m_first;
        }

    private:
        static constexpr std::size_t localCount = 1024 / sizeof(T);

        //! On cache lines of its own, since other threads write it.
        mutable Uninitialized<T, localCount, cacheLineBytes> m_local;
        PoolLease m_lease;
        //! On a GPU, from the runtime's own pool.
        std::shared_ptr<void> m_memory;
        T* m_first;
    };

    //! Waits for the queue, and reads a value in its device's memory.
    template<typename TQueue, typename T>
        requires(!runsOnCaller<TQueue>)
    auto fetch(TQueue const& queue, T const* source) -> T
    {
        struct Arrival
        {
            Uninitialized<T> bytes;
            bool arrived = false;
        };

        // Inside one of the queue's own tasks, waiting returns at once and the copy comes later.
        auto const target = std::make_shared<Arrival>();
        if constexpr(runsOnCpu<TQueue>)
            queue.submit(
                [to = target.get(), source]
                {
                    std::memcpy(to->bytes.bytes, source, sizeof(T));
                    to->arrived = true;
                },
                target);
        else if(!queue.stream().insideOwnTask())
        {
            alpaka::memcpy(
                queue,
                target->bytes.bytes,
                alpaka::createView(alpaka::getDev(queue), reinterpret_cast<unsigned char const*>(source), sizeof(T)));
            target->arrived = true;
        }
        alpaka::wait(queue);
        if(!target->arrived)
            fail("a task cannot wait for a result of its own queue: use an algorithm's ...Into form, or another queue");
        return *std::launder(reinterpret_cast<T const*>(&target->bytes));
    }

    template<typename TQueue, typename T>
        requires runsOnCaller<TQueue>
    auto fetch(TQueue const& /*queue*/, T const* source) -> T
    {
        return *source;
    }
} // namespace alpaka::detail

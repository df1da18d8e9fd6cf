#pragma once

// The algorithms' temporary memory, and passing values to and from it.

#define ALPAKA_USES_ALGORITHMS
#include "alpaka/backend/Enabled.hpp"
#include "alpaka/backend/Hooks.hpp"
#include "alpaka/mem/copy/Copy.hpp"

#include <new>

namespace alpaka::detail
{
    //! Whether work for this queue runs on the calling thread, and has finished when the call that enqueues it returns.
    template<typename TQueue>
    auto runsAtOnce(TQueue const& queue) -> bool
    {
        return HooksOf<TQueue>::template callerRuns<TQueue> && detail::recorderOf(queue) == nullptr;
    }

    //! Uninitialised device memory for queued work. It may be destroyed once that work is queued: the queue reuses the
    //! memory only for later work. If `runsAtOnce`, up to 1 KiB lies in the object itself.
    template<typename T>
    class Temporary
    {
    public:
        template<typename TQueue>
        Temporary(TQueue const& queue, std::size_t count)
        {
            if(count == 0 || (count <= localCount && detail::runsAtOnce(queue)))
                m_first = count == 0 ? nullptr : reinterpret_cast<T*>(m_local.bytes);
            else
            {
                m_lease = HooksOf<TQueue>::borrow(queue, detail::saturatingProduct(count, sizeof(T)), alignof(T));
                m_first = static_cast<T*>(m_lease.get());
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
        T* m_first;
    };

    //! Waits for the queue, and reads a value in its device's memory.
    template<typename TQueue, typename T>
    auto fetch([[maybe_unused]] TQueue const& queue, T const* source) -> T
    {
        if constexpr(HooksOf<TQueue>::template callerRuns<TQueue>)
            return *source;
        else
        {
            if(queue.isRunningCaller())
                fail("a task cannot wait for a result of its own queue: use an algorithm's ...Into form, or another "
                     "queue");
            Uninitialized<T> arrival;
            auto const* const bytes = reinterpret_cast<unsigned char const*>(source);
            alpaka::memcpy(queue, arrival.bytes, alpaka::createView(alpaka::getDev(queue), bytes, sizeof(T)));
            alpaka::wait(queue);
            return *std::launder(reinterpret_cast<T const*>(&arrival));
        }
    }

    //! The value that a reduction or an exclusive scan starts from, as a kernel's argument.
    template<typename T>
    struct Initial
    {
        std::conditional_t<passesByValue<T>, T, T const*> given;

        [[nodiscard]] ALPAKA_FN_HOT auto value() const -> T const&
        {
            if constexpr(passesByValue<T>)
                return given;
            else
                return *given;
        }
    };

    //! Makes an Initial, for the work that is queued while this lives.
    template<typename T>
    struct QueuedInitial
    {
        QueuedInitial(auto const& /*queue*/, T const& value) : initial{value}
        {
        }

        Initial<T> initial;
    };

    template<typename T>
        requires(!passesByValue<T>)
    struct QueuedInitial<T>
    {
        QueuedInitial(auto const& queue, T const& value) : memory(queue, 1)
        {
            auto* const first = reinterpret_cast<RawOf<T>*>(memory.data());
            alpaka::fill(queue, alpaka::createView(alpaka::getDev(queue), first, 1), detail::bitCast<RawOf<T>>(value));
        }

        Temporary<T> memory;
        Initial<T> initial{memory.data()};
    };

    //! An inclusive scan starts from Nothing.
    template<>
    struct QueuedInitial<Nothing>
    {
        QueuedInitial(auto const& /*queue*/, Nothing /*none*/)
        {
        }

        Nothing initial;
    };
} // namespace alpaka::detail

template<typename T>
struct alpaka::IsKernelArgumentTriviallyCopyable<alpaka::detail::Initial<T>> : std::true_type
{
};

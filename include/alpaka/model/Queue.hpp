#pragma once

#include "alpaka/model/Device.hpp"
#include "alpaka/model/MemoryUse.hpp"
#include "alpaka/model/Recorder.hpp"

namespace alpaka
{
    //! `enqueue` returns once the task is done.
    struct Blocking
    {
    };

    //! `enqueue` may return at once.
    struct NonBlocking
    {
    };

    namespace concepts
    {
        template<typename T>
        concept Queue = requires(detail::Bare<T> const& queue) {
            typename detail::Bare<T>::Event;
            queue.m_spQueueImpl;
        };
    } // namespace concepts

    namespace detail
    {
        //! Queues a lambda as a host task, which may write whatever it has captured by reference.
        template<typename TQueue, Closure TTask>
        void runClosure(TQueue const& queue, TTask task)
        {
            MemoryUse use(queue);
            use.addReferences(task);
            if(use.outlastsCall())
                detail::forEachCapture(
                    task,
                    [&](std::uintptr_t address) { use.addWritten(AddressRange{address, address + 1}); });
            if constexpr(TQueue::isBlocking)
                queue.runHostTask(std::move(task));
            else
                queue.runHostTask([run = std::move(task), loan = use.takeLoan()]() mutable { run(); });
        }
    } // namespace detail

    namespace trait
    {
        //! `type` is the queue of that kind for a device type.
        template<typename TDev, typename TKind, typename TSfinae = void>
        struct QueueType
        {
        };

        //! Specialise with `static void enqueue(TQueue&, TTask)` for a task type of your own.
        template<typename TQueue, typename TTask, typename TSfinae = void>
        struct Enqueue
        {
            template<typename TGiven>
            static void enqueue(TQueue const& queue, TGiven&& task)
            {
                // The queue gets the only copy of the task, so the calling thread never releases one of its buffers
                // here.
                if constexpr(requires { std::declval<TTask>().enqueueOn(queue); })
                    TTask(std::forward<TGiven>(task)).enqueueOn(queue);
                else
                {
                    static_assert(
                        std::is_invocable_v<TTask&>,
                        "alpaka::enqueue takes a task, an event of the queue's platform or a callable without "
                        "parameters. For another type, specialise alpaka::trait::Enqueue.");
                    if constexpr(detail::Closure<TTask>)
                        detail::runClosure(queue, TTask(std::forward<TGiven>(task)));
                    else
                        queue.runHostTask(TTask(std::forward<TGiven>(task)));
                }
            }
        };

        //! How the caller waits for a queue, event or device, and how a queue or device waits for an event.
        template<typename T, typename TSfinae = void>
        struct Wait
        {
            template<typename... TEvent>
            void operator()(T const& waited, TEvent const&... event) const
            {
                waited.wait(event...);
            }
        };

        template<typename T>
            requires requires(T const& object) { object.device(); }
        && (concepts::Queue<T> || requires(T const& event) { event.m_spEventImpl; })
        struct GetDev<T>
        {
            auto operator()(T const& object) const
            {
                return object.device();
            }
        };
    } // namespace trait

    template<typename T, typename TKind>
    using Queue = typename trait::QueueType<Dev<T>, TKind>::type;

    template<typename T>
    using Event = typename Queue<T, Blocking>::Event;

    template<typename T>
    inline constexpr bool isQueue = concepts::Queue<T>;

    //! Appends a task to the queue, or marks its current end with an event.
    template<typename TQueue, typename TTask>
    void enqueue(TQueue&& queue, TTask&& task)
    {
        trait::Enqueue<detail::Bare<TQueue>, std::decay_t<TTask>>::enqueue(queue, std::forward<TTask>(task));
    }

    //! Blocks until a queue, an event or all queues of a device are done. Rethrows the first exception of that work.
    template<typename T>
    void wait(T const& waited)
    {
        trait::Wait<T>{}(waited);
    }

    //! Makes later work on a queue, or on all queues of a device, wait for the point at which the event was last
    //! enqueued.
    template<typename TWaiter, typename TEvent>
    void wait(TWaiter const& waiter, TEvent const& event)
    {
        trait::Wait<TWaiter>{}(waiter, event);
    }

    template<typename TEvent>
    [[nodiscard]] auto isComplete(TEvent const& event) -> bool
    {
        return event.isComplete();
    }

    //! Whether nothing is pending or running.
    template<concepts::Queue TQueue>
    [[nodiscard]] auto empty(TQueue const& queue) -> bool
    {
        return queue.isIdle();
    }
} // namespace alpaka

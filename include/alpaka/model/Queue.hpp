#pragma once

#include "alpaka/model/Device.hpp"
#include "alpaka/model/MemoryUse.hpp"
#include "alpaka/model/Recorder.hpp"

namespace alpaka
{
    //! The kind of queue whose calls return when their work is done. The calling thread runs its host tasks, and on a
    //! CPU all its work.
    struct Blocking
    {
    };

    //! The kind of queue whose calls may return at once. The work proceeds without a `wait`; on a CPU the queue has a
    //! thread of its own for it.
    struct NonBlocking
    {
    };

    namespace concepts
    {
        //! A queue of any back-end and kind.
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
        //! Its `type` is the queue of that kind for a device type. Only a new back-end specialises it.
        template<typename TDev, typename TKind, typename TSfinae = void>
        struct QueueType
        {
        };

        //! Tells `enqueue` what to do with a task. For a task type of your own, specialise it with `static void
        //! enqueue(TQueue&, TTask)`.
        template<typename TQueue, typename TTask, typename TSfinae = void>
        struct Enqueue
        {
            //! Queues one of the library's tasks, events or graphs, or else runs a callable as a host task.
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

    //! The type of a queue, which runs work on one device, in order and one piece at a time. `T` is anything that `Dev`
    //! takes, and `TKind` is `Blocking` or `NonBlocking`. Get a queue from `makeQueue`, or construct it from a device.
    //! Its copies are the same queue, compare equal, and may be used from several threads.
    //!
    //! Dropping the last copy blocks until the queued work and the deleters of its buffers are done, so do not hold a
    //! lock then that such a deleter takes. A task or a deleter may drop the last copy, and does not block.
    template<typename T, typename TKind>
    using Queue = typename trait::QueueType<Dev<T>, TKind>::type;

    //! The type of an event, which marks a point in a queue. `T` is anything that `Dev` takes. An event is constructed
    //! from a device, and is complete until it is first enqueued. With `false` as a second argument, a thread that
    //! waits for a GPU's event sleeps instead of spinning. Its copies are the same event, and compare equal.
    template<typename T>
    using Event = typename Queue<T, Blocking>::Event;

    //! Whether `T` models `concepts::Queue`.
    template<typename T>
    inline constexpr bool isQueue = concepts::Queue<T>;

    //! Appends work to the queue. On a blocking queue it returns when that work is done, and passes on its exception.
    //!
    //! `task` is one of these:
    //! - A callable without parameters. A copy of it runs on the host, and is destroyed before later work starts.
    //! - An event, which then marks the queue's current end. That replaces its earlier mark, even a pending one or one
    //!   on another queue. A queue that already waits for the event keeps the old mark.
    //! - A graph, the result of a `createTask...` function, or a type with a `trait::Enqueue`.
    //!
    //! Throws `Error` for an event or a graph of another device, and for an event during `record`.
    template<typename TQueue, typename TTask>
    void enqueue(TQueue&& queue, TTask&& task)
    {
        trait::Enqueue<detail::Bare<TQueue>, std::decay_t<TTask>>::enqueue(queue, std::forward<TTask>(task));
    }

    //! Blocks the caller until a queue, an event or all queues of a device are done.
    //!
    //! It rethrows the first exception of the work that it covers, once, and prints the others to standard error. An
    //! exception that no `wait` covers is printed when its queue and that queue's events are gone, or at exit. A queue
    //! keeps 32 exceptions, and prints further ones at once.
    //!
    //! Throws `Error` while the caller records on that queue or device, and in a task that waits for later work of its
    //! own queue.
    template<typename T>
    void wait(T const& waited)
    {
        trait::Wait<T>{}(waited);
    }

    //! Makes later work on a queue, or on all queues of a device, wait for the event's current mark. The event may be
    //! another back-end's. This blocks the caller only if `waiter` is a blocking queue. Throws `Error` while the caller
    //! records on that queue or device.
    template<typename TWaiter, typename TEvent>
    void wait(TWaiter const& waiter, TEvent const& event)
    {
        trait::Wait<TWaiter>{}(waiter, event);
    }

    //! Whether the work before the event's mark is done. It does not block.
    template<typename TEvent>
    [[nodiscard]] auto isComplete(TEvent const& event) -> bool
    {
        return event.isComplete();
    }

    //! Whether no work is pending or running on the queue. It does not block.
    template<concepts::Queue TQueue>
    [[nodiscard]] auto empty(TQueue const& queue) -> bool
    {
        return queue.isIdle();
    }
} // namespace alpaka

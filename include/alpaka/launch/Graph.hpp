#pragma once

// Work that is recorded once and enqueued many times.

#include "alpaka/launch/CheckedGraph.hpp"

namespace alpaka
{
    namespace trait
    {
        //! A back-end's graph: `type` is a task with `static auto record(queue, function) -> type`.
        template<typename TDev, typename TSfinae = void>
        struct GraphType
        {
            static_assert(
                detail::alwaysFalse<TDev>,
                "This back-end cannot record: specialise alpaka::trait::GraphType for its device.");
        };
    } // namespace trait

    //! The type of graph that `record` returns for a queue, device or tag. Copies share the work, and a
    //! default-constructed graph is empty. `enqueue` runs a graph on any queue of its device; within `record` that
    //! makes it a step of the new graph.
    //!
    //! Runs of one graph take turns, on whichever queues and within whichever graphs they are. A step that throws ends
    //! its run. But a GPU cannot take work back, so on its non-blocking queues the kernels and copies behind a host
    //! task that throws still run.
    template<typename T>
    using GraphOf = detail::CheckedGraph<typename trait::GraphType<Dev<T>>::type>;

    //! Calls `function()`, and returns as a graph what the calling thread enqueues on `queue` meanwhile. None of that
    //! work runs. Other threads and other queues work as usual.
    //!
    //! The graph holds its buffers, and what `allocAsyncBuf` gives meanwhile. Its steps reuse scratch and temporaries,
    //! so those do not grow with the number of steps; an inner graph has its own.
    //!
    //! `record` passes on what `function` throws, and the queue stays usable. A call that throws within `function` adds
    //! no step. `record` itself throws `Error` in these cases:
    //! - A step uses a local variable of `function` or of a function that it calls, also through a lambda's reference.
    //!   A pointer or span into the heap escapes this check.
    //! - A call had begun to queue work on a GPU when it threw, and `function` has caught that exception.
    //! - A step copies memory of `allocAsyncBuf` between CUDA devices without peer access.
    //!
    //! On CUDA and HIP the result is a native graph. A host task, an inner graph or a `wait` for a whole GPU during the
    //! recording cuts that into several. On OpenMP, neighbouring steps share a parallel region; a host task, an inner
    //! graph, a sort, `asConstant` or a kernel's own schedule begins another. Other CPU back-ends run step after step.
    template<concepts::Queue TQueue, typename TFunction>
    [[nodiscard]] auto record(TQueue const& queue, TFunction&& function) -> GraphOf<TQueue>
    {
        static_assert(std::is_invocable_v<TFunction&>, "alpaka::record takes a callable without parameters.");
        return GraphOf<TQueue>::record(queue, std::forward<TFunction>(function));
    }

    //! Calls `function()`, with your promise that the steps which it enqueues on `queue` do not depend on each other. A
    //! graph puts a barrier between them only to reuse scratch. CUDA runs up to 32 of them at once, and HIP runs them
    //! as one chain. Outside `record` they run in order.
    template<concepts::Queue TQueue, typename TFunction>
    void concurrently(TQueue const& queue, TFunction&& function)
    {
        static_assert(std::is_invocable_v<TFunction&>, "alpaka::concurrently takes a callable without parameters.");
        auto* const recorder = detail::recorderOf(queue);
        bool const opens = recorder != nullptr && !recorder->isInGroup;
        auto const setGroup = [&](bool open)
        {
            if(!opens)
                return;
            recorder->isInGroup = open;
            open ? recorder->openGroup() : recorder->closeGroup();
        };
        try
        {
            setGroup(true);
            function();
        }
        catch(...)
        {
            setGroup(false);
            throw;
        }
        setGroup(false);
    }
} // namespace alpaka

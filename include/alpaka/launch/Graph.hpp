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

    //! What `record` returns for a queue, device or tag. Its copies share the work; a default one is empty.
    template<typename T>
    using GraphOf = detail::CheckedGraph<typename trait::GraphType<Dev<T>>::type>;

    //! Calls `function()`, and returns what the calling thread enqueues on `queue` meanwhile, without running it.
    //! A call that would wait for the queue throws, and so does `record` if a step uses a variable of `function`.
    template<concepts::Queue TQueue, typename TFunction>
    [[nodiscard]] auto record(TQueue const& queue, TFunction&& function) -> GraphOf<TQueue>
    {
        static_assert(std::is_invocable_v<TFunction&>, "alpaka::record takes a callable without parameters.");
        return GraphOf<TQueue>::record(queue, std::forward<TFunction>(function));
    }

    //! Calls `function()`, with the promise that the steps which it enqueues on `queue` do not depend on each other.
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

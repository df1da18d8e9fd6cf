#pragma once

#include "alpaka/backend/gpu/queue/Queue.hpp"
#include "alpaka/launch/Graph.hpp"

namespace alpaka::detail
{
    template<typename TApi>
    class GpuGraph
    {
    public:
        //! The emulator checks them. A real GPU would only lose the time for building a graph.
        static constexpr bool usesPromises = TApi::emulated;

        template<typename TQueue, typename TFunction>
        static auto record(TQueue const& queue, TFunction& function) -> GpuGraph
        {
            queue.stream().requireUsable();
            GpuRecorder<TApi> recorder(queue.device());
            function(&recorder);
            GpuGraph result;
            result.m_steps = recorder.finish();
            return result;
        }

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) const
        {
            static_assert(
                std::is_same_v<Dev<TQueue>, DevGpu<TApi>>,
                "A graph runs on queues of the device that it was recorded on: record it on this queue.");
            if(!m_steps)
                return;
            if(queue.device() != m_steps->dev)
                fail(
                    "a graph of device ",
                    m_steps->dev.getNativeHandle(),
                    " cannot run on a queue of device ",
                    queue.device().getNativeHandle());
            if(auto* const recorder = queue.recorder())
                return recorder->include(m_steps);
            queue.stream().requireNotCaptured("a graph");
            // A host task may drop the last handles of the queue and the graph.
            auto const steps = m_steps;
            auto const lasting = queue; // NOLINT(performance-unnecessary-copy-initialization)
            lasting.stream().inTurn([&] { submitAll(lasting, steps); });
        }

    private:
        using Steps = GpuSteps<TApi>;

        //! A graph whose run is being queued.
        struct Run
        {
            Steps* steps;
            std::unique_lock<std::recursive_mutex> turn{};
            std::size_t next = 0;
        };

        //! A loop and not a recursion, since graphs may be nested to any depth.
        template<typename TQueue>
        static void submitAll(TQueue const& queue, std::shared_ptr<Steps> const& outermost)
        {
            std::shared_ptr<bool> hasThrown;
            std::vector<Run> callers;
            for(auto run = beginRun(queue, *outermost);;)
            {
                if(run.next == run.steps->pieces.size())
                {
                    endRun(queue, run);
                    if(callers.empty())
                        return;
                    run = std::move(callers.back());
                    callers.pop_back();
                }
                else if(auto const& piece = run.steps->pieces[run.next++]; piece.inner)
                    callers.push_back(std::exchange(run, beginRun(queue, *piece.inner)));
                else if(piece.hostTask)
                {
                    hasThrown = hasThrown ? hasThrown : std::make_shared<bool>();
                    queue.runHostTask([outermost, hasThrown, task = piece.hostTask.get()]
                                      { runUnless(*hasThrown, *task); });
                }
                else
                    queue.submitAs(
                        piece.profile,
                        [&](typename TApi::Stream) { launch(piece, queue.stream()); },
                        [&] { return Owner(outermost); });
            }
        }

        static void runUnless(bool& hasThrown, Task& task)
        {
            if(std::exchange(hasThrown, true))
                return;
            task.run();
            hasThrown = false;
        }

        //! Runs of one graph share its memory, so the queue waits for an earlier run on another one.
        template<typename TQueue>
        static auto beginRun(TQueue const& queue, Steps& steps) -> Run
        {
            if(!steps.needsTurns())
                return {&steps};
            std::unique_lock turn(steps.turn, std::try_to_lock);
            if(!turn)
            {
                HeldWork::letAllRun();
                turn.lock();
            }
            if(steps.lastRun && steps.lastStream != &queue.stream() && !steps.lastRun->isKnownReached())
                queue.submit([&](typename TApi::Stream) { queue.stream().waitFor(*steps.lastRun); });
            return {&steps, std::move(turn)};
        }

        template<typename TQueue>
        static void endRun(TQueue const& queue, Run const& run)
        {
            if(TQueue::isBlocking || !run.turn)
                return;
            auto& end = run.steps->lastRun;
            if(!end || !end->canRecordAgain())
                end = std::make_unique<Marker<TApi>>(run.steps->dev);
            queue.submit([&](typename TApi::Stream) { end->record(queue.stream()); });
            run.steps->lastStream = &queue.stream();
        }

        static void launch(typename Steps::Piece const& piece, Stream<TApi>& stream)
        {
            auto const issue = [&] { piece.native->launch(stream.native()); };
            if(piece.pageableSource != nullptr)
                stream.beforeCopyFrom(piece.pageableSource);
            piece.pageableTarget == nullptr ? issue() : stream.copyTo(piece.pageableTarget, issue);
        }

        std::shared_ptr<Steps> m_steps;
    };
} // namespace alpaka::detail

template<typename TApi>
struct alpaka::trait::GraphType<alpaka::DevGpu<TApi>>
{
    using type = detail::GpuGraph<TApi>;
};

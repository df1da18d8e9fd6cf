#pragma once

#include "alpaka/backend/gpu/Queue.hpp"
#include "alpaka/launch/Graph.hpp"

namespace alpaka::detail
{
    template<typename TApi>
    class GpuGraph
    {
    public:
        template<typename TQueue, typename TFunction>
        static auto record(TQueue const& queue, TFunction& function) -> GpuGraph
        {
            queue.stream().requireUsable();
            GpuRecorder<TApi> recorder(queue.device());
            {
                RecordingScope const recording(recorder, queue.m_spQueueImpl.get());
                function();
            }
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
            for(auto const& piece : m_steps->pieces)
                if(piece.hostTask)
                    queue.runHostTask([steps = m_steps, task = piece.hostTask.get()] { task->run(); });
                else
                    queue.submitAs(
                        piece.profile,
                        [&](typename TApi::Stream) { launch(piece, queue.stream()); },
                        [&] { return Owner(m_steps); });
        }

    private:
        static void launch(typename GpuSteps<TApi>::Piece const& piece, Stream<TApi>& stream)
        {
            auto const issue = [&] { piece.native->launch(stream.native()); };
            if(piece.pageableSource != nullptr)
                stream.beforeCopyFrom(piece.pageableSource);
            piece.pageableTarget == nullptr ? issue() : stream.copyTo(piece.pageableTarget, issue);
        }

        std::shared_ptr<GpuSteps<TApi> const> m_steps;
    };
} // namespace alpaka::detail

template<typename TApi>
struct alpaka::trait::GraphType<alpaka::DevGpu<TApi>>
{
    using type = detail::GpuGraph<TApi>;
};

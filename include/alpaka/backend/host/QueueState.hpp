#pragma once

// What the copies of a host queue share, and where its tasks go.

#include "alpaka/runtime/OfferedWork.hpp"
#include "alpaka/runtime/Recording.hpp"

namespace alpaka::detail
{
    struct CpuQueueState
    {
        explicit CpuQueueState(std::shared_ptr<TaskLine> tasks) : line(std::move(tasks))
        {
            Registry<TaskLine>::add(line);
        }

        CpuQueueState(CpuQueueState const&) = delete;
        auto operator=(CpuQueueState const&) -> CpuQueueState& = delete;

        [[gnu::cold]] ALPAKA_FN_OUTLINED ~CpuQueueState()
        {
            line->close();
        }

        std::shared_ptr<TaskLine> line;
        PoolClient pool;
        //! The threads for large copies and fills, if the queue was made for a back-end.
        Team const* team = nullptr;
    };

    // Templates, so that a program compiles these only if it has a non-blocking queue, a graph or the profiler.
    template<std::same_as<CpuQueueState> TState>
    ALPAKA_FN_OUTLINED void submitTask(TState& queue, std::unique_ptr<Task>&& task, Activity const& activity)
    {
        if(auto* const profiler = detail::activeProfiler())
            profiler->time(task, activity);
        if(auto* const recorder = detail::findRecorder(&queue))
            static_cast<QueueRecorder*>(recorder)->addHostStep(std::move(task));
        else if(queue.line->runsOnCallers)
            queue.line->runHere([&] { task->run(); });
        else
            queue.line->appendWork(std::move(task));
    }

    //! From now on, blocking queues hand their work to a recorder or the profiler, if there is one.
    template<typename TState = CpuQueueState, typename TOffered = OfferedWork>
    void watchBlockingQueues()
    {
        detail::services().interceptWork = [](TState& queue, TOffered const& work)
        {
            if(detail::activeProfiler() == nullptr && detail::findRecorder(&queue) == nullptr)
                return false;
            detail::submitTask(queue, detail::taskOf(work), work.activity);
            return true;
        };
    }
} // namespace alpaka::detail

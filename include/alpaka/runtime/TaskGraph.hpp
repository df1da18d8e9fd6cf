#pragma once

// The graphs of any back-end whose queues run Tasks on the host. Consecutive steps of one back-end run in one parallel
// region, with barriers between them.

#include "alpaka/launch/Graph.hpp"
#include "alpaka/runtime/QueueRecorder.hpp"
#include "alpaka/runtime/SpinBarrier.hpp"
#include "alpaka/runtime/Turns.hpp"
#include "alpaka/runtime/fusion/Fuser.hpp"

namespace alpaka::detail
{
    //! The recorded steps of a graph, with its memory on a `TDev`.
    template<typename TDev>
    class TaskSteps
    {
    public:
        struct Step
        {
            //! A step has either of these.
            std::unique_ptr<Task> task;
            std::shared_ptr<TaskSteps> inner;
            //! Whether all earlier steps must have ended.
            bool waits;
            //! Set if `task` is that.
            PhasedTask const* phased = nullptr;
        };

        std::vector<Step> steps;
        GraphMemory<TDev> memory;
        TaskSteps* nextToDelete = nullptr;

        //! Groups the steps into batches. Call it after the last step has been added.
        void plan()
        {
            std::size_t workers = 0;
            m_chunksTaken = std::vector<Counter>(steps.size());
            for(std::size_t at = 0; at != steps.size(); ++at)
            {
                auto const& step = steps[at];
                auto const* const work = step.task ? step.task->workload : nullptr;
                if(m_batches.empty() || !m_batches.back().tryToAdd(work))
                    m_batches.emplace_back(at, work);
                if(step.inner)
                    m_depth = larger(m_depth, step.inner->m_depth + 1);
                workers = larger(workers, m_batches.back().workers);
            }
            m_progress = std::vector<SpinBarrier::Progress>(workers);
        }

        //! Stops at the first exception. Runs of one graph take turns, since they share its memory.
        void run()
        {
            Turns::Turn const turn(m_turns);
            // A loop and not a recursion, since graphs may be nested to any depth.
            auto callers = std::move(m_spareCallers);
            callers.reserve(m_depth);
            for(Position at{this, 0};;)
                if(at.batch != at.graph->m_batches.size())
                {
                    auto const& batch = at.graph->m_batches[at.batch++];
                    if(auto* const inner = at.graph->steps[batch.first].inner.get())
                        callers.push_back({std::exchange(at, {inner, 0}), Turns::Turn(inner->m_turns)});
                    else
                        at.graph->runBatch(batch);
                }
                else if(!callers.empty())
                {
                    at = callers.back().next;
                    callers.pop_back();
                }
                else
                    break;
            m_spareCallers = std::move(callers);
        }

    private:
        struct Position
        {
            TaskSteps* graph;
            std::size_t batch;
        };

        //! Where a graph goes on after an inner one, whose turn it holds meanwhile.
        struct Caller
        {
            Position next;
            Turns::Turn turn;
        };

        //! The steps `[first, last)`, which can run in one parallel region of `scheduler`.
        struct Batch
        {
            Batch(std::size_t at, Workload const* work) : first(at), last(at)
            {
                isOpen = tryToAdd(work);
                last = at + 1;
            }

            auto tryToAdd(Workload const* work) -> bool
            {
                if(!isOpen || work == nullptr)
                    return false;
                if(!work->suitsAnyScheduler)
                {
                    if(work->scheduler == nullptr || work->scheduler->barrier == nullptr || work->workers == 1
                       || (scheduler != nullptr && (scheduler != work->scheduler || workers != work->workers)))
                        return false;
                    scheduler = work->scheduler;
                    workers = work->workers;
                }
                ++last;
                return true;
            }

            std::size_t first;
            std::size_t last;
            AnyScheduler const* scheduler = nullptr;
            std::size_t workers = 0;
            bool isOpen = true;
        };

        struct alignas(cacheLineBytes) Counter
        {
            std::atomic<std::size_t> taken{0};
        };

        //! A batch as a Workload with one item for each worker. Each thread gets one chunk, however many threads the
        //! scheduler really starts.
        struct BatchRun : Workload
        {
            TaskSteps* graph;
            Batch const* batch;
            std::uint64_t roundsBefore;
            mutable EarliestFailure failure{};
            mutable SpinBarrier barrier{graph->m_progress.data()};
        };

        void runBatch(Batch const& batch)
        {
            if(batch.scheduler != nullptr && (batch.last - batch.first > 1 || steps[batch.first].phased != nullptr))
                return runInRegion(batch);
            for(auto at = batch.first; at != batch.last; ++at)
                steps[at].task->run();
        }

        void runInRegion(Batch const& batch)
        {
            for(auto at = batch.first; at != batch.last; ++at)
                if(steps[at].task->workload->isBalanced)
                    m_chunksTaken[at].taken = 0;
            BatchRun const run{{&runShare, batch.workers, batch.workers}, this, &batch, m_rounds};
            batch.scheduler->run(run);
            run.failure.rethrow();
        }

        static void runShare(Workload const& base, std::size_t worker, std::size_t firstPart, std::size_t lastPart)
        {
            auto const& run = static_cast<BatchRun const&>(base);
            auto const& batch = *run.batch;
            // A lone thread may be outside any parallel region of the library, where a barrier would bind to the
            // program's region.
            bool const isAlone = lastPart - firstPart == run.count;
            auto const spinning = isAlone ? 0 : batch.scheduler->spinningThreads();
            auto rounds = run.roundsBefore;
            auto const awaitOthers = [&]
            {
                if(spinning != 0)
                    run.barrier.arriveAndWait(worker, spinning, rounds);
                else if(!isAlone)
                    batch.scheduler->barrier();
            };
            for(auto at = batch.first; at != batch.last; ++at)
            {
                auto const& step = run.graph->steps[at];
                auto const& work = *step.task->workload;
                auto const number = at * mostFusedSteps;
                auto const phases = step.phased != nullptr ? step.phased->phases() : 1;
                for(std::size_t phase = 0; phase != phases; ++phase)
                {
                    if(phase != 0 || (step.waits && at != batch.first))
                        awaitOthers();
                    for(auto part = firstPart; part < smaller(lastPart, work.workers); ++part)
                        if(step.phased != nullptr)
                            step.phased->runPart(phase, worker, part, run.failure, number);
                        else if(work.isBalanced)
                            run.failure.attempt(
                                number,
                                [&] { work.runFreeChunks(worker, run.graph->m_chunksTaken[at].taken); });
                        else
                            run.failure.attempt(number, [&] { work.runPart(worker, part, work.workers); });
                }
            }
            if(spinning != 0)
                run.barrier.leave(worker, rounds);
            if(firstPart == 0)
                run.graph->m_rounds = rounds;
        }

        std::vector<Batch> m_batches;
        std::vector<Counter> m_chunksTaken;
        //! Of the barriers of all runs so far.
        std::vector<SpinBarrier::Progress> m_progress;
        std::uint64_t m_rounds = 0;
        //! How deeply other graphs are nested in this one.
        std::size_t m_depth = 0;
        //! Empty, and kept so that only the first run allocates.
        std::vector<Caller> m_spareCallers;
        Turns m_turns;
    };

    template<typename TDev>
    class TaskRecorder final : public QueueRecorder
    {
    public:
        std::shared_ptr<TaskSteps<TDev>> graph{new TaskSteps<TDev>, &deleteSteps<TaskSteps<TDev>>};

        explicit TaskRecorder(TDev const& dev) : m_dev(dev)
        {
        }

        void addHostStep(std::unique_ptr<Task> task) override
        {
            auto& step = m_steps.emplace_back();
            step.task = std::move(task);
            step.waits = nextWaits();
            step.mayBeFused = compoundDepth == 0;
            if(promise == nullptr)
                return;
            step.promise = promise->number;
            step.reach = promise->reach;
            step.hasElementIndices = promise->elementIndices != nullptr;
            if(step.hasElementIndices)
                step.elementIndices = *promise->elementIndices;
        }

        void keepLastIfAlone() override
        {
            auto last = std::move(m_steps.back().task);
            m_steps.pop_back();
            m_steps.back().ifAlone = std::move(last);
        }

        void include(std::shared_ptr<TaskSteps<TDev>> const& other)
        {
            if(!other->steps.empty())
                m_steps.push_back({{nullptr, other, nextWaits()}});
        }

        auto allocate(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> override
        {
            return graph->memory.allocate(m_dev, bytes, alignment);
        }

        //! Even within a group, one more barrier costs less than scratch for each of its steps.
        auto scratch(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> override
        {
            // Threads may be in different fused steps at once. Their parts of a block stay apart if all those steps
            // divide it alike, so each size has its own.
            bool const isFused = promise != nullptr && compoundDepth == 0;
            if(isFused)
                for(auto const& [size, block] : m_fusedScratch)
                    if(size == bytes && detail::addressOf(block.get()) % alignment == 0 && block.use_count() <= 2)
                    {
                        m_nextMustWait = true;
                        return block;
                    }
            if(promise == nullptr)
                m_fusedScratch.clear();
            if(graph->memory.reclaim())
                m_nextMustWait = true;
            auto block = graph->memory.lend(m_dev, bytes, alignment);
            if(isFused)
                m_fusedScratch.push_back({bytes, block});
            return block;
        }

        //! Call it after the last step has been added.
        void finish()
        {
            graph->steps = Fuser<Step>::fuse(m_steps);
            graph->plan();
        }

        [[nodiscard]] auto position() const -> std::size_t override
        {
            return m_steps.size();
        }

        void takeBackTo(std::size_t position) noexcept override
        {
            for(; m_steps.size() != position; m_steps.pop_back())
                m_nextMustWait = true;
        }

        void openGroup() override
        {
            m_nextMustWait = true;
        }

        void closeGroup() override
        {
        }

    private:
        using Step = typename TaskSteps<TDev>::Step;

        //! The graph's memory and this hold the block, and a third while a step is being queued.
        struct FusedScratch
        {
            std::size_t bytes;
            std::shared_ptr<void> block;
        };

        auto nextWaits() -> bool
        {
            bool const isIndependent = nextIsIndependent();
            return std::exchange(m_nextMustWait, false) || !isIndependent;
        }

        TDev m_dev;
        bool m_nextMustWait = true;
        std::vector<typename Fuser<Step>::Recorded> m_steps;
        std::vector<FusedScratch> m_fusedScratch;
    };

    template<typename TDev>
    class TaskGraph
    {
    public:
        static constexpr bool usesPromises = true;

        template<typename TQueue, typename TFunction>
        static auto record(TQueue const& queue, TFunction& function) -> TaskGraph
        {
            TaskRecorder<TDev> recorder(queue.device());
            function(&recorder);
            recorder.finish();
            TaskGraph result;
            result.m_steps = std::move(recorder.graph);
            return result;
        }

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) const
        {
            static_assert(
                std::is_same_v<Dev<TQueue>, TDev>,
                "A graph runs on queues of the device that it was recorded on: record it on this queue.");
            if(!m_steps)
                return;
            if(auto* const recorder = queue.recorder())
                static_cast<TaskRecorder<TDev>*>(recorder)->include(m_steps);
            else
                queue.submit([steps = m_steps.get()] { steps->run(); }, std::shared_ptr(m_steps));
        }

    private:
        std::shared_ptr<TaskSteps<TDev>> m_steps;
    };
} // namespace alpaka::detail

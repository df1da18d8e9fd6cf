#pragma once

// Several steps that run as one, in the order of a Tiling.

#include "alpaka/runtime/EarliestFailure.hpp"
#include "alpaka/runtime/Task.hpp"
#include "alpaka/runtime/fusion/Tiling.hpp"

#include <vector>

namespace alpaka::detail
{
    //! The most steps of one FusedSteps. It bounds the time for planning them.
    inline constexpr std::size_t mostFusedSteps = 128;

    //! Runs the items of `work` whose first index lies in `within`, in as few chunks as possible.
    inline void runWithin(Workload const& work, StepIndices const& indices, std::size_t worker, IndexBox const& within)
    {
        auto const& [box, lanes] = indices;
        std::ptrdiff_t counts[mostFusedRank];
        std::ptrdiff_t strides[mostFusedRank];
        std::ptrdiff_t start = 0, stride = 1, length = 1;
        // The dimensions from this one on make up a chunk.
        auto joined = box.rank;
        for(auto d = box.rank; d-- != 0;)
        {
            auto first = larger(within.first[d], box.first[d]) - box.first[d];
            auto last = smaller(within.last[d], box.last[d]) - box.first[d];
            auto extent = box.extent(d);
            if(d + 1 == box.rank && lanes != 1 && first < last)
            {
                first = core::divCeil(first, lanes);
                last = core::divCeil(last, lanes);
                extent /= lanes;
            }
            if(first >= last)
                return;
            counts[d] = last - first;
            strides[d] = stride;
            if(length == stride)
            {
                joined = d;
                length *= counts[d];
            }
            start += first * stride;
            stride *= extent;
        }
        for(std::ptrdiff_t done[mostFusedRank] = {};;)
        {
            work.runChunk(work, worker, static_cast<std::size_t>(start), static_cast<std::size_t>(start + length));
            auto d = joined;
            for(; d != 0 && ++done[d - 1] == counts[d - 1]; done[--d] = 0)
                start -= (counts[d - 1] - 1) * strides[d - 1];
            if(d == 0)
                return;
            start += strides[d - 1];
        }
    }

    //! A task that a graph's threads can run with barriers between its phases.
    struct ALPAKA_PROCESS_WIDE PhasedTask : Task
    {
        [[nodiscard]] virtual auto phases() const -> std::size_t = 0;
        //! A phase has a part for each worker. To `failure`, the task's steps have the numbers from `number` on.
        virtual void runPart(
            std::size_t phase,
            std::size_t worker,
            std::size_t part,
            EarliestFailure& failure,
            std::size_t number) const
            = 0;
    };

    //! `TStep` extends StepIndices, owns a step's task, and points to its `work`.
    template<typename TStep>
    class FusedSteps final : public PhasedTask
    {
    public:
        //! `threads` has the scheduler and the workers that `tiling` is made for.
        FusedSteps(std::vector<TStep> steps, Tiling const& tiling, Workload const& threads)
            : m_steps(std::move(steps))
            , m_tiling(tiling)
            , m_threads{&runParts, threads.workers, threads.workers, threads.scheduler}
        {
            workload = &m_threads;
        }

        [[nodiscard]] auto phases() const -> std::size_t override
        {
            return core::divCeil(m_steps.size(), m_tiling.depth) * m_tiling.phases();
        }

        void runPart(
            std::size_t phase,
            std::size_t worker,
            std::size_t part,
            EarliestFailure& failure,
            std::size_t number) const override
        {
            auto const first = phase / m_tiling.phases() * m_tiling.depth;
            auto const runBox = [&](std::size_t inPass, IndexBox const& box)
            {
                auto const& step = m_steps[first + inPass];
                failure.attempt(number + first + inPass, [&] { detail::runWithin(*step.work, step, worker, box); });
            };
            auto const steps = smaller(m_tiling.depth, m_steps.size() - first);
            m_tiling.forEachBox(phase % m_tiling.phases(), part, steps, runBox);
        }

        //! Starts the scheduler for each phase, and so needs no barrier.
        void run() override
        {
            EarliestFailure failure;
            for(std::size_t phase = 0; phase != phases(); ++phase)
                m_threads.scheduler->run(Phase{m_threads, this, phase, &failure});
            failure.rethrow();
        }

    private:
        struct Phase : Workload
        {
            FusedSteps const* steps;
            std::size_t number;
            EarliestFailure* failure;
        };

        static void runParts(Workload const& base, std::size_t worker, std::size_t first, std::size_t last)
        {
            auto const& phase = static_cast<Phase const&>(base);
            for(auto part = first; part != last; ++part)
                phase.steps->runPart(phase.number, worker, part, *phase.failure, 0);
        }

        std::vector<TStep> m_steps;
        Tiling m_tiling;
        Workload m_threads;
    };
} // namespace alpaka::detail

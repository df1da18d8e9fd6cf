#pragma once

// The emulator's graphs: how their steps are recorded, and in which order they run.

#include "alpaka/backend/emu/Calls.hpp"
#include "alpaka/backend/emu/Order.hpp"
#include "alpaka/backend/host/Queue.hpp"

#include <functional>
#include <list>
#include <vector>

namespace alpaka::detail
{
    //! What may differ between two runs of one step.
    struct EmuRun
    {
        void const* stream;
        std::uint64_t seed = emuSeed();
    };

    //! A launch, copy or fill. It keeps the allocations that it points to alive, even if the program frees them.
    using EmuStep = std::function<void(EmuRun const&)>;
    using EmuSteps = std::list<EmuStep>;

    //! The steps of a graph that is being recorded, in the order in which they will run. Each is put directly behind
    //! the last one that it depends on. So a later branch runs before an earlier one, which exposes a missing
    //! dependency.
    class EmuCapture
    {
    public:
        //! Steps are numbered as they are added. Number 0 does nothing, and all others depend on it.
        using StepNumber = std::size_t;

        auto insertAfter(StepNumber dependency, EmuStep step) -> StepNumber
        {
            std::lock_guard const lock(m_mutex);
            auto& place = m_places.emplace_back();
            place = m_steps.insert(std::next(m_places[dependency]), std::move(step));
            return m_places.size() - 1;
        }

        //! The one that will run later.
        [[nodiscard]] auto laterOf(StepNumber a, StepNumber b) -> StepNumber
        {
            std::lock_guard const lock(m_mutex);
            auto place = std::prev(m_steps.end());
            while(place != m_places[a] && place != m_places[b])
                --place;
            return place == m_places[a] ? a : b;
        }

        [[nodiscard]] auto steps() -> EmuSteps
        {
            std::lock_guard const lock(m_mutex);
            return m_steps;
        }

    private:
        std::mutex m_mutex;
        EmuSteps m_steps{[](EmuRun const&) {}};
        std::vector<EmuSteps::iterator> m_places{m_steps.begin()};
    };

    struct EmuGraph
    {
        int device;
        std::shared_ptr<EmuSteps const> steps;
    };

    //! A graph that can be launched. Its runs take turns, on whichever streams they are.
    class EmuGraphExec
    {
    public:
        explicit EmuGraphExec(EmuGraph graph) : m_graph(std::move(graph))
        {
        }

        //! A run is one task, so as on a GPU nothing of it follows a kernel that has failed.
        void launch(std::shared_ptr<TaskQueue> const& line, int device, EmuRun const& run)
        {
            require(device == m_graph.device, "the graph and the stream belong to different devices");
            std::lock_guard const lock(m_mutex);
            line->push(m_lastRun);
            auto runAll = [steps = m_graph.steps, run]
            {
                for(auto const& step : *steps)
                    step(run);
            };
            line->appendWork(detail::makeTask(std::move(runAll), 0));
            m_lastRun = {line, line->mark()};
        }

    private:
        EmuGraph m_graph;
        std::mutex m_mutex;
        TimelineMark m_lastRun;
    };
} // namespace alpaka::detail

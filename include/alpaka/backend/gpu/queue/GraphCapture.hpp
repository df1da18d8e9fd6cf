#pragma once

// Native graphs, made by capturing streams of the library's own. A queue's stream stays free for other threads.

#include "alpaka/backend/gpu/queue/Marker.hpp"

#include <deque>

namespace alpaka::detail
{
    //! A graph that is ready to be launched.
    template<typename TApi>
    class NativeGraph
    {
    public:
        explicit NativeGraph(DevGpu<TApi> const& dev) : m_release(dev.getNativeHandle(), &TApi::graphExecDestroy)
        {
        }

        NativeGraph(NativeGraph const&) = delete;
        auto operator=(NativeGraph const&) -> NativeGraph& = delete;

        ~NativeGraph()
        {
            if(m_exec != nullptr)
                m_release(m_exec);
        }

        //! Call it once. It destroys `graph`.
        void instantiate(typename TApi::Graph graph)
        {
            typename TApi::GraphExec exec{};
            auto const status = TApi::graphInstantiate(&exec, graph);
            detail::ignore<TApi>(TApi::graphDestroy(graph));
            detail::check<TApi>(status, "build a graph");
            m_exec = exec;
        }

        void launch(typename TApi::Stream stream) const
        {
            std::lock_guard const lock(m_mutex);
            detail::check<TApi>(TApi::graphLaunch(m_exec, stream), "launch a graph");
        }

    private:
        Releaser<TApi, typename TApi::GraphExec> m_release;
        typename TApi::GraphExec m_exec{};
        //! No runtime allows two calls on one graph at once.
        mutable std::mutex m_mutex;
    };

    //! Captures native graphs. Work goes to one stream, the trunk, or to concurrent branches that fork from it.
    template<typename TApi>
    class GraphCapture
    {
        using Native = typename TApi::Stream;

    public:
        explicit GraphCapture(DevGpu<TApi> const& dev) : m_dev(dev), m_trunk(dev), m_current(m_trunk.native())
        {
        }

        GraphCapture(GraphCapture const&) = delete;
        auto operator=(GraphCapture const&) -> GraphCapture& = delete;

        ~GraphCapture()
        {
            abandon();
        }

        //! Ends the capture, and discards its work.
        void abandon() noexcept
        {
            if(!std::exchange(m_isOpen, false))
                return;
            joinBranches();
            typename TApi::Graph graph{};
            detail::ignore<TApi>(TApi::streamEndCapture(m_trunk.native(), &graph));
            if(graph != nullptr)
                detail::ignore<TApi>(TApi::graphDestroy(graph));
        }

        //! Where work goes now: the latest branch, or the trunk.
        auto stream() -> Native
        {
            if(!m_isOpen)
            {
                m_dev.makeCurrent();
                detail::check<TApi>(TApi::streamBeginCapture(m_trunk.native()), "begin a graph");
                m_isOpen = true;
            }
            return m_current;
        }

        //! Starts a new branch, which is independent of the others since the last `joinBranches`. The first is the
        //! trunk itself, or else the trunk would gather a dependency on every branch of every group so far.
        void branch()
        {
            static_cast<void>(stream());
            if(mostBranches == 1)
                return;
            if(m_branchCount == 0)
                m_markers.emplace_back(m_dev).record(m_trunk.native());
            auto const index = m_branchCount % mostBranches;
            if(index > m_branches.size())
                m_branches.emplace_back(m_dev);
            m_current = index == 0 ? m_trunk.native() : m_branches[index - 1].native();
            if(index != 0 && m_branchCount < mostBranches)
                detail::check<TApi>(TApi::streamWaitEvent(m_current, m_markers.back().native()), "fork a graph");
            ++m_branchCount;
        }

        //! Returns to the trunk, which then waits for all branches. If this fails, `finish` reports it.
        void joinBranches() noexcept
        try
        {
            m_current = m_trunk.native();
            auto const count = smaller(std::exchange(m_branchCount, 0), mostBranches);
            for(std::size_t index = 1; index < count; ++index)
            {
                auto& end = m_markers.emplace_back(m_dev);
                end.record(m_branches[index - 1].native());
                detail::check<TApi>(TApi::streamWaitEvent(m_current, end.native()), "join a graph's branches");
            }
        }
        catch(std::exception const&) // NOLINT(bugprone-empty-catch): the runtime refuses a graph with loose branches.
        {
        }

        //! Ends the capture. Returns the work since the previous call as a graph, or null if there is none.
        auto finish() -> std::shared_ptr<NativeGraph<TApi> const>
        {
            if(!m_isOpen)
                return nullptr;
            auto result = std::make_shared<NativeGraph<TApi>>(m_dev);
            m_dev.makeCurrent();
            joinBranches();
            m_isOpen = false;
            typename TApi::Graph graph{};
            detail::check<TApi>(TApi::streamEndCapture(m_trunk.native(), &graph), "end a graph");
            m_markers.clear();
            result->instantiate(graph);
            return result;
        }

    private:
        //! Further branches are appended to earlier ones.
        static constexpr std::size_t mostBranches = TApi::mostGraphBranches;

        DevGpu<TApi> m_dev;
        OwnStream<TApi> m_trunk;
        std::deque<OwnStream<TApi>> m_branches;
        //! While there are branches, the last marker is the point where they fork from the trunk.
        std::deque<Marker<TApi>> m_markers;
        Native m_current;
        std::size_t m_branchCount = 0;
        bool m_isOpen = false;
    };
} // namespace alpaka::detail

// Captured graphs. A launch runs the nodes one at a time, in an order that exposes missing dependencies.

#include "runtime/Capture.hpp"
#include "runtime/Graph.hpp"
#include "runtime/Handles.hpp"

#include <chrono>
#include <thread>

namespace ptxrun
{
    namespace
    {
        struct OrderedGraph
        {
            int device = 0;
            std::vector<Work> steps;
            std::vector<GraphMemoryPtr> allocations;
            int executables = 0;
        };

        struct ExecutableGraph
        {
            std::shared_ptr<OrderedGraph> graph;
            bool freesOnLaunch = false;
            Position lastLaunch;
            bool isInCall = false;
        };

        struct Graphs
        {
            Handles<cudaGraph_t, OrderedGraph> captured{"graph"};
            Handles<cudaGraphExec_t, ExecutableGraph> executable{"executable graph"};
        };

        //! Graph objects are not thread-safe.
        void requireNoOtherCall(ExecutableGraph const& executable)
        {
            if(executable.isInCall)
                undefinedBehaviour("two threads are in calls on one executable graph");
        }

        //! Gives a call of another thread the time to overlap this one, which `runtimeMutex` would rule out.
        void lingerInCall(ExecutableGraph& executable)
        {
            requireNoOtherCall(executable);
            executable.isInCall = true;
            runtimeMutex.unlock();
            std::this_thread::sleep_for(std::chrono::microseconds(std::max(50, settings().lagMicroseconds)));
            runtimeMutex.lock();
            executable.isInCall = false;
        }

        void launchGraph(ExecutableGraph& executable, StreamPtr const& stream)
        {
            auto const& graph = executable.graph;
            requireNotCapturing(*stream);
            if(stream->device != graph->device)
                notImplemented("cudaGraphLaunch into a stream of another device");
            for(auto const& allocation : graph->allocations)
                require(executable.freesOnLaunch || !unfreedGraphMemory().contains(allocation->address()));
            auto const runSteps = [graph]
            {
                for(auto const& step : graph->steps)
                    step();
            };
            executable.lastLaunch = submit(stream, runSteps, {executable.lastLaunch});
            for(auto const& allocation : graph->allocations)
                if(!allocation->isFreedByItsGraph)
                    unfreedGraphMemory()[allocation->address()] = allocation;
        }
    } // namespace

    auto Graph::latestFirst(NodeIndices const& last) const -> std::vector<std::size_t>
    {
        std::vector<std::size_t> order;
        std::vector<bool> isOpened(nodes.size());
        std::vector<bool> isPlaced(nodes.size());
        for(std::vector<std::size_t> pending(last.begin(), last.end()); !pending.empty();)
        {
            auto const index = pending.back();
            if(!isOpened[index])
            {
                isOpened[index] = true;
                pending.insert(pending.end(), nodes[index].after.begin(), nodes[index].after.end());
                continue;
            }
            if(!isPlaced[index])
                order.push_back(index);
            isPlaced[index] = true;
            pending.pop_back();
        }
        return order;
    }

    auto addGraph(Graph graph, std::vector<std::size_t> const& order) -> cudaGraph_t
    {
        OrderedGraph ordered{graph.device, {}, std::move(graph.allocations)};
        for(auto const index : order)
            if(auto& work = graph.nodes[index].work)
                ordered.steps.push_back(std::move(work));
        return lasting<Graphs>().captured.add(std::make_shared<OrderedGraph>(std::move(ordered)));
    }
} // namespace ptxrun

using namespace ptxrun;

auto cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* numNodes) -> cudaError_t
{
    return call(
        [&]
        {
            if(nodes != nullptr)
                notImplemented("cudaGraphGetNodes with a list to fill; it only counts");
            require(graph != nullptr);
            output(numNodes) = lasting<Graphs>().captured.at(graph)->steps.size();
        });
}

auto cudaGraphInstantiateWithFlags(cudaGraphExec_t* pGraphExec, cudaGraph_t graph, unsigned long long flags)
    -> cudaError_t
{
    return call(
        [&]
        {
            if(flags != 0 && flags != cudaGraphInstantiateFlagAutoFreeOnLaunch)
                notImplemented(formatted("the instantiation of a graph with the flags %#llx", flags));
            require(pGraphExec != nullptr && graph != nullptr);
            auto& graphs = lasting<Graphs>();
            auto const source = graphs.captured.at(graph);
            require(source->allocations.empty() || source->executables == 0);
            ++source->executables;
            *pGraphExec
                = graphs.executable.add(std::make_shared<ExecutableGraph>(ExecutableGraph{source, flags != 0, {}}));
        });
}

auto cudaGraphInstantiate(cudaGraphExec_t* pGraphExec, cudaGraph_t graph, unsigned long long flags) -> cudaError_t
{
    return cudaGraphInstantiateWithFlags(pGraphExec, graph, flags);
}

auto cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream) -> cudaError_t
{
    return call(
        [&]
        {
            require(graphExec != nullptr);
            auto const executable = lasting<Graphs>().executable.at(graphExec);
            lingerInCall(*executable);
            launchGraph(*executable, streamOf(stream));
        });
}

auto cudaGraphDestroy(cudaGraph_t graph) -> cudaError_t
{
    return call(
        [&]
        {
            require(graph != nullptr);
            lasting<Graphs>().captured.remove(graph);
        });
}

auto cudaGraphExecDestroy(cudaGraphExec_t graphExec) -> cudaError_t
{
    return call(
        [&]
        {
            require(graphExec != nullptr);
            auto const executable = lasting<Graphs>().executable.remove(graphExec);
            requireNoOtherCall(*executable);
            --executable->graph->executables;
        });
}

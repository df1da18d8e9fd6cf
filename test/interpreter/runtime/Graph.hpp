#pragma once

#include "runtime/GraphMemory.hpp"

#include <vector>

namespace ptxrun
{
    struct Node
    {
        //! Empty where a stream enters the capture.
        Work work;
        //! The nodes that it depends on. All come before it.
        NodeIndices after;
    };

    struct Graph
    {
        int device = 0;
        std::vector<Node> nodes;
        std::vector<GraphMemoryPtr> allocations;

        //! The nodes that `last` depend on, and those themselves, in an order that keeps the dependencies and otherwise
        //! puts those first that were captured last.
        [[nodiscard]] auto latestFirst(NodeIndices const& last) const -> std::vector<std::size_t>;
    };

    //! `order` is that in which the nodes are to run. It needs `runtimeMutex` to be held.
    auto addGraph(Graph graph, std::vector<std::size_t> const& order) -> cudaGraph_t;
} // namespace ptxrun

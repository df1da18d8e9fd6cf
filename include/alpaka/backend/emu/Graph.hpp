#pragma once

// The emulator's graphs, and how they run.

#include "alpaka/backend/emu/Handles.hpp"
#include "alpaka/backend/emu/Memory.hpp"
#include "alpaka/backend/emu/Order.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace alpaka::detail
{
    //! What a node is told about the launch of its graph that it runs in.
    struct EmuReplay
    {
        EmuStream const* stream;
        std::uint64_t seed;
        //! Those of the node's `suspected` allocations that do not exist when it runs.
        EmuBuffers absent;
    };

    //! One captured operation. It keeps its allocations' storage alive, so that no later one takes their addresses.
    struct EmuNode
    {
        std::string name{};
        //! Empty if the node does nothing.
        std::function<void(EmuReplay const&)> run{};
        //! The allocations that it is known to use.
        EmuBuffers needed{};
        //! The allocations that some word of a kernel's parameters points into. That word may be mere padding.
        EmuBuffers suspected{};
        GuardedMemory const* allocates = nullptr;
        GuardedMemory const* frees = nullptr;
        //! The indices of the nodes that it depends on, ascending. All are below its own.
        std::vector<std::size_t> after{};
    };

    //! A topological order of the nodes `last` and all that they depend on. Of independent nodes, those captured later
    //! come first, which exposes missing dependencies.
    inline auto latestFirst(std::vector<EmuNode> const& nodes, std::vector<std::size_t> last)
        -> std::vector<std::size_t>
    {
        std::vector<std::size_t> order;
        std::vector<bool> isOpened(nodes.size());
        std::vector<bool> isPlaced(nodes.size());
        for(auto pending = std::move(last); !pending.empty();)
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

    struct EmuGraphContent
    {
        //! In the order in which they run.
        std::vector<EmuNode> nodes;
        //! What its nodes allocate.
        std::vector<EmuMemory::Allocation> allocations;
        //! Those of them that no node frees. They exist from each launch until the program frees them.
        std::vector<EmuMemory::Allocation> survivors;
    };

    struct EmuGraph
    {
        int device;
        std::shared_ptr<EmuGraphContent const> content;
        //! Shared with each of its executable graphs, to count them.
        std::shared_ptr<int> instances = std::make_shared<int>();
    };

    class EmuGraphExec
    {
    public:
        explicit EmuGraphExec(EmuGraph graph) : m_graph(std::move(graph))
        {
        }

        static auto instantiate(EmuGraph const& graph) -> EmuGraphExec*
        {
            require(
                graph.content->allocations.empty() || graph.instances.use_count() == 1,
                "a graph that allocates memory can have only one executable graph at a time");
            return EmuHandles<EmuGraphExec>::create(graph);
        }

        //! Runs nothing if a node needs memory that would not exist.
        ALPAKA_FN_OUTLINED void launch(EmuStream const& stream)
        {
            require(stream.device == m_graph.device, "the graph and the stream belong to different devices");
            auto const& content = *m_graph.content;
            std::lock_guard const lock(m_mutex);
            for(auto const& survivor : content.survivors)
                require(
                    !EmuMemory::instance().holds(*survivor.memory),
                    "memory that the previous launch has allocated is not freed yet");
            auto replays = plan(stream);
            for(auto const& survivor : content.survivors)
                EmuMemory::instance().restore(survivor);
            stream.line->push(m_lastLaunch);
            // As on a GPU, nothing of a graph runs after a kernel of it has failed.
            HeldWork const step(*stream.line);
            for(std::size_t index = 0; index != replays.size(); ++index)
                if(auto const& node = content.nodes[index]; node.run)
                    stream.line->appendWork(detail::makeTask(
                        [&node, replay = std::move(replays[index])] { node.run(replay); },
                        m_graph.content));
            m_lastLaunch = detail::endOf(stream);
        }

    private:
        //! Works out which memory each node will find. That is known at the launch, because memory that the program
        //! frees later lasts until the run has ended.
        [[nodiscard]] auto plan(EmuStream const& stream) const -> std::vector<EmuReplay>
        {
            std::set<GuardedMemory const*> allocated;
            auto const isAbsent = [&](auto const& memory)
            { return !allocated.contains(memory.get()) && !EmuMemory::instance().holds(*memory); };
            std::vector<EmuReplay> replays;
            for(auto const& node : m_graph.content->nodes)
            {
                require(
                    std::none_of(node.needed.begin(), node.needed.end(), isAbsent),
                    "freed memory, or memory that is not allocated yet, is used by ",
                    node.name);
                replays.push_back({&stream, emuSeed(), {}});
                for(auto const& memory : node.suspected)
                    if(isAbsent(memory))
                        replays.back().absent.push_back(memory);
                allocated.insert(node.allocates);
                allocated.erase(node.frees);
            }
            return replays;
        }

        EmuGraph m_graph;
        std::mutex m_mutex;
        LineMark m_lastLaunch;
    };
} // namespace alpaka::detail

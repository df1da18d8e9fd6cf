#pragma once

// What the graphs of all back-ends share: they refuse to run on memory that has died or changed its size.

#include "alpaka/model/Queue.hpp"

#include <set>

namespace alpaka::detail
{
    struct ByRevision
    {
        auto operator()(RevisionStamp const& a, RevisionStamp const& b) const -> bool
        {
            return a.revision < b.revision;
        }
    };

    //! What a graph relies on.
    struct GraphMemoryUse
    {
        //! The oldest stamp of each revision.
        std::set<RevisionStamp, ByRevision> stamps;
        AddressSet written;
    };

    //! The calling thread's innermost Recording while it lives.
    template<typename TFunction>
    class OpenRecording final : public Recording
    {
    public:
        template<typename TQueue>
        OpenRecording(TQueue const& on, Recorder* steps, AddressRange function, GraphMemoryUse& use) : m_use(use)
        {
            queue = detail::identityOf(on);
            deviceType = spelling::of<Dev<TQueue>>();
            device = alpaka::getDev(on).getNativeHandle();
            recorder = steps;
            temporary = function;
            locals.revision = m_locals;
            outer = std::exchange(detail::threadRole().recording, this);
        }

        OpenRecording(OpenRecording const&) = delete;
        auto operator=(OpenRecording const&) -> OpenRecording& = delete;

        ~OpenRecording()
        {
            detail::threadRole().recording = outer;
            ++m_locals->number;
        }

        void dependOn(RevisionStamp const& stamp) override
        {
            if(isOfFused && stamp.revision == m_locals)
                fail("a fused step uses a variable of the function given to fused, which may die before the step runs: "
                     "copy it with makeBuf, capture it by value, or declare it outside and leave it alone until fused "
                     "returns");
            m_use.stamps.insert(stamp);
        }

        void noteWritten(AddressRange range) override
        {
            m_use.written.add(range);
        }

        [[nodiscard]] auto writes(AddressRange range) const -> bool override
        {
            return m_use.written.overlaps(range);
        }

        //! Calls `function()` in a frame of its own, below `stackTop`.
        [[gnu::noinline]] void run(TFunction& function)
        {
            stackTop = detail::addressOf(__builtin_frame_address(0));
            call(function);
            stackTop = 0;
        }

    private:
        [[gnu::noinline]] static void call(TFunction& function)
        {
            function();
        }

        GraphMemoryUse& m_use;
        std::shared_ptr<Revision> m_locals = std::make_shared<Revision>(
            "a step of this graph uses a variable of the recorded function, which has died with that: declare it "
            "outside, capture it by value, or copy it with makeBuf");
    };

    //! A back-end's graph, with the memory that it relies on.
    template<typename TGraph>
    class CheckedGraph
    {
    public:
        template<typename TQueue, typename TFunction>
        static auto record(TQueue const& queue, TFunction&& function) -> CheckedGraph
        {
            auto const use = std::make_shared<GraphMemoryUse>();
            auto recorded = [&](Recorder* recorder = nullptr)
            {
                AddressRange temporary;
                if constexpr(!std::is_reference_v<TFunction>)
                    temporary = AddressRange::of(std::addressof(function), sizeof function);
                OpenRecording<TFunction>(queue, recorder, temporary, *use).run(function);
            };
            CheckedGraph result;
            result.m_graph = TGraph::record(queue, recorded);
            for(auto const& stamp : use->stamps)
                stamp.requireCurrent();
            result.m_use = use;
            return result;
        }

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) const
        {
            MemoryUse use(queue);
            if(m_use)
            {
                for(auto const& stamp : m_use->stamps)
                    use.add(stamp);
                if(use.outlastsCall())
                    m_use->written.forEach([&](AddressRange range) { use.addWritten(range); });
            }
            auto loan = use.takeLoan();
            if(!loan)
                return m_graph.enqueueOn(queue);
            CompoundStep const step(queue);
            m_graph.enqueueOn(queue);
            queue.retain(std::move(loan));
        }

    private:
        TGraph m_graph;
        std::shared_ptr<GraphMemoryUse const> m_use;
    };
} // namespace alpaka::detail

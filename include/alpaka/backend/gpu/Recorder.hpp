#pragma once

#include "alpaka/backend/gpu/GraphCapture.hpp"
#include "alpaka/backend/gpu/KeptAlive.hpp"
#include "alpaka/backend/gpu/Timing.hpp"
#include "alpaka/backend/host/Recording.hpp"

namespace alpaka::detail
{
    //! The pieces that a GPU's graph runs in order. There is one native graph, unless host tasks, included graphs or
    //! the profiler split it.
    template<typename TApi>
    struct GpuSteps
    {
        struct Piece
        {
            std::shared_ptr<NativeGraph<TApi> const> native{};
            //! A piece has either this or `native`.
            std::shared_ptr<Task> hostTask{};
            //! An address in pageable memory that the piece reads, and one that it writes; or null.
            void const* pageableSource = nullptr;
            void const* pageableTarget = nullptr;
            ProfileEntry profile{};
        };

        DevGpu<TApi> dev;
        GraphMemory<DevGpu<TApi>> memory{};
        OwnerList owners{};
        std::vector<Piece> pieces{};
    };

    template<typename TApi>
    class GpuRecorder final : public QueueRecorder
    {
        using Steps = GpuSteps<TApi>;

    public:
        explicit GpuRecorder(DevGpu<TApi> const& dev)
            : QueueRecorder(dev)
            , m_steps(std::make_shared<Steps>(Steps{dev}))
            , m_capture(dev)
        {
        }

        [[nodiscard]] auto stream() -> typename TApi::Stream
        {
            return m_capture.stream();
        }

        //! The stream for a new step: a new branch if the step is independent of those before it.
        [[nodiscard]] auto nextStream() -> typename TApi::Stream
        {
            if(m_depth == 0 && nextIsIndependent())
                m_capture.branch();
            return stream();
        }

        //! Records what `issue(stream)` queues as one step, including any steps that `issue` adds itself.
        template<typename TIssue>
        void addStep(TIssue const& issue, ProfileEntry profile)
        {
            bool const isTimed = m_depth == 0 && profile.row != nullptr;
            if(isTimed)
                cut();
            auto const native = nextStream();
            ++m_depth;
            try
            {
                issue(native);
            }
            catch(...)
            {
                --m_depth;
                throw;
            }
            --m_depth;
            if(isTimed)
            {
                m_next.profile = profile;
                cut();
            }
        }

        void keep(OwnerList owners)
        {
            m_steps->owners.splice(m_steps->owners.end(), owners);
        }

        void noteCopyFrom(void const* source)
        {
            m_next.pageableSource = TApi::isPageable(source) ? source : m_next.pageableSource;
        }

        void noteCopyTo(void const* target)
        {
            m_next.pageableTarget = TApi::isPageable(target) ? target : m_next.pageableTarget;
        }

        void addHostStep(std::unique_ptr<Task> task) override
        {
            cut();
            m_steps->pieces.push_back({.hostTask = std::move(task)});
        }

        void include(std::shared_ptr<Steps const> const& other)
        {
            cut();
            keep({other});
            m_steps->pieces.insert(m_steps->pieces.end(), other->pieces.begin(), other->pieces.end());
        }

        auto allocate(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> override
        {
            return m_steps->memory.allocate(m_steps->dev, bytes, alignment);
        }

        auto scratch(std::size_t bytes, std::size_t alignment) -> PoolLease override
        {
            return m_steps->memory.scratch(m_steps->dev, bytes, alignment, !isInGroup);
        }

        void openGroup() override
        {
        }

        void closeGroup() override
        {
            m_capture.joinBranches();
        }

        [[nodiscard]] auto finish() -> std::shared_ptr<Steps const>
        {
            cut();
            return m_steps;
        }

    private:
        //! Ends the current native graph, and appends it as a piece unless it is empty.
        void cut()
        {
            m_next.native = m_capture.finish();
            if(auto piece = std::exchange(m_next, {}); piece.native)
                m_steps->pieces.push_back(std::move(piece));
        }

        //! Declared before `m_capture`, so that the graph's memory is freed after the capture has ended.
        std::shared_ptr<Steps> m_steps;
        GraphCapture<TApi> m_capture;
        typename Steps::Piece m_next;
        //! How many calls of `addStep` are running.
        unsigned m_depth = 0;
    };
} // namespace alpaka::detail

#pragma once

#include "alpaka/backend/gpu/queue/GraphCapture.hpp"
#include "alpaka/backend/gpu/queue/Timing.hpp"
#include "alpaka/runtime/QueueRecorder.hpp"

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
            //! A piece has one of `native` and these two.
            std::shared_ptr<Task> hostTask{};
            std::shared_ptr<GpuSteps> inner{};
            //! An address in pageable memory that the piece reads, and one that it writes; or null.
            void const* pageableSource = nullptr;
            void const* pageableTarget = nullptr;
            ProfileEntry profile{};
        };

        DevGpu<TApi> dev;
        GraphMemory<DevGpu<TApi>> memory{};
        OwnerList owners{};
        std::vector<Piece> pieces{};
        GpuSteps* nextToDelete = nullptr;

        //! Locked while a run is being queued. It guards the next two.
        std::recursive_mutex turn{};
        //! The end of the latest run on a non-blocking queue, and that queue's stream.
        std::unique_ptr<Marker<TApi>> lastRun{};
        void const* lastStream = nullptr;

        //! Whether runs on two queues would disturb each other, in a way that the runtime does not prevent.
        [[nodiscard]] auto needsTurns() const -> bool
        {
            return !pieces.empty() && (pieces.size() > 1 || !pieces.front().native || !memory.isEmpty());
        }
    };

    template<typename TApi>
    class GpuRecorder final : public QueueRecorder
    {
        using Steps = GpuSteps<TApi>;

    public:
        explicit GpuRecorder(DevGpu<TApi> const& dev) : m_steps(new Steps{dev}, &deleteSteps<Steps>), m_capture(dev)
        {
            std::lock_guard const lock(allOpen().mutex);
            allOpen().recorders.push_back(this);
        }

        GpuRecorder(GpuRecorder const&) = delete;
        auto operator=(GpuRecorder const&) -> GpuRecorder& = delete;

        ~GpuRecorder()
        {
            {
                std::lock_guard const lock(m_mutex);
                m_capture.abandon();
                m_streamIsLent = false;
            }
            std::lock_guard const lock(allOpen().mutex);
            std::erase(allOpen().recorders, this);
        }

        //! Calls `work` while no capture of the library is open: a wait for a device fails the captures on it, and on
        //! ROCm those on all devices. The recordings go on in a new native graph afterwards.
        template<typename TWork>
        static void betweenCaptures(TWork const& work)
        {
            auto& open = allOpen();
            std::lock_guard const lock(open.mutex);
            std::vector<std::unique_lock<std::recursive_mutex>> paused;
            for(auto* const recorder : open.recorders)
            {
                paused.emplace_back(recorder->m_mutex);
                if(recorder->m_streamIsLent)
                    detail::fail("cannot wait for a device while the stream of getNativeHandle is in use within "
                                 "record: wait for the queues, or after that record");
                recorder->cut();
            }
            work();
        }

        [[nodiscard]] auto stream() -> typename TApi::Stream
        {
            std::lock_guard const lock(m_mutex);
            return m_capture.stream();
        }

        //! The stream for a step of the program's own runtime calls, until the next step.
        [[nodiscard]] auto lendStream() -> typename TApi::Stream
        {
            std::lock_guard const lock(m_mutex);
            auto const native = nextStream();
            m_streamIsLent = true;
            return native;
        }

        //! Records what `issue(stream)` queues as one step, including any steps that `issue` adds itself.
        template<typename TIssue>
        void addStep(TIssue const& issue, ProfileEntry profile)
        {
            auto const lock = beginStep();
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

        //! Whether the step that is being added is under a promise, and no part of an algorithm, a copy or a fill.
        [[nodiscard]] auto isInPromisedStep() const -> bool
        {
            return promise != nullptr && compoundDepth == 0 && m_depth == 1;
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
            addPiece({.hostTask = std::move(task)});
        }

        void include(std::shared_ptr<Steps> const& other)
        {
            addPiece({.inner = other});
        }

        auto allocate(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> override
        {
            return m_steps->memory.allocate(m_steps->dev, bytes, alignment);
        }

        auto scratch(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void> override
        {
            if(!isInGroup)
                m_steps->memory.reclaim();
            return m_steps->memory.lend(m_steps->dev, bytes, alignment);
        }

        void openGroup() override
        {
            m_steps->memory.reclaim();
        }

        void closeGroup() override
        {
            std::lock_guard const lock(m_mutex);
            m_capture.joinBranches();
        }

        [[nodiscard]] auto position() const -> std::size_t override
        {
            return m_stepCount;
        }

        //! A capture cannot give work back, so `finish` refuses the graph.
        void takeBackTo(std::size_t position) noexcept override
        {
            std::lock_guard const lock(m_mutex);
            m_isIncomplete = m_isIncomplete || position != m_stepCount;
        }

        [[nodiscard]] auto finish() -> std::shared_ptr<Steps>
        {
            auto const lock = beginStep();
            if(m_isIncomplete)
                detail::fail("a call within record has failed halfway, and a GPU's graph cannot leave out what it had "
                             "queued: catch the exception outside record");
            cut();
            return m_steps;
        }

    private:
        //! How many blocks of scratch the branches of a group may hold before they are joined.
        static constexpr std::size_t mostScratchInGroup = 8;

        struct Open
        {
            std::mutex mutex;
            std::vector<GpuRecorder*> recorders;
        };

        static auto allOpen() -> Open&
        {
            return detail::processWide<Open>();
        }

        [[nodiscard]] auto beginStep() -> std::unique_lock<std::recursive_mutex>
        {
            std::unique_lock lock(m_mutex);
            m_streamIsLent = false;
            ++m_stepCount;
            return lock;
        }

        //! The stream for a new step: a new branch if the step is independent of those before it.
        [[nodiscard]] auto nextStream() -> typename TApi::Stream
        {
            if(m_depth == 0 && nextIsIndependent())
            {
                if(m_steps->memory.lentCount() >= mostScratchInGroup && m_steps->memory.reclaim())
                    m_capture.joinBranches();
                m_capture.branch();
            }
            return m_capture.stream();
        }

        void addPiece(typename Steps::Piece piece)
        {
            auto const lock = beginStep();
            cut();
            m_steps->pieces.push_back(std::move(piece));
        }

        //! Ends the current native graph, and appends it as a piece unless it is empty.
        void cut()
        {
            bool const wasIncomplete = std::exchange(m_isIncomplete, true);
            m_next.native = m_capture.finish();
            if(auto piece = std::exchange(m_next, {}); piece.native)
                m_steps->pieces.push_back(std::move(piece));
            m_isIncomplete = wasIncomplete;
        }

        //! Declared before `m_capture`, so that the graph's memory is freed after the capture has ended.
        std::shared_ptr<Steps> m_steps;
        GraphCapture<TApi> m_capture;
        typename Steps::Piece m_next;
        //! How many calls of `addStep` are running.
        unsigned m_depth = 0;
        std::size_t m_stepCount = 0;
        bool m_streamIsLent = false;
        bool m_isIncomplete = false;
        //! Guards the capture and the pieces against `betweenCaptures`.
        std::recursive_mutex m_mutex;
    };
} // namespace alpaka::detail

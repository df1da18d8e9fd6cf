#pragma once

// The host's queues, which exist in every build.

#include "alpaka/backend/host/Event.hpp"
#include "alpaka/backend/host/Transfers.hpp"
#include "alpaka/mem/accessor/OwnedAccessor.hpp"
#include "alpaka/runtime/MemoryPool.hpp"
#include "alpaka/runtime/TaskGraph.hpp"
#include "alpaka/runtime/TaskQueue.hpp"

namespace alpaka
{
    namespace detail
    {
        //! What the copies of a host queue share.
        struct CpuQueueState
        {
            explicit CpuQueueState(std::shared_ptr<Timeline> tasks) : timeline(std::move(tasks))
            {
                Registry<Timeline>::add(timeline);
            }

            CpuQueueState(CpuQueueState const&) = delete;
            auto operator=(CpuQueueState const&) -> CpuQueueState& = delete;

            ~CpuQueueState()
            {
                timeline->close();
            }

            //! Turns if the queue is blocking, and else a TaskQueue.
            std::shared_ptr<Timeline> timeline;
            PoolClient pool;
            //! The threads for large copies and fills, if the queue was made for a back-end.
            AnyScheduler const* scheduler = nullptr;
        };
    } // namespace detail

    //! The `Queue` of all CPU back-ends. Programs use it through `enqueue`, `wait`, `memcpy` and the launches.
    template<typename TKind>
    class QueueCpu
    {
    public:
        //! The type of its events.
        using Event = EventCpu;
        //! Whether each call returns only when its work is done.
        static constexpr bool isBlocking = std::is_same_v<TKind, Blocking>;
        static_assert(isBlocking || std::is_same_v<TKind, NonBlocking>, "A queue is alpaka::Blocking or NonBlocking.");

        [[gnu::cold]] ALPAKA_FN_OUTLINED QueueCpu(DevCpu const& /*dev*/)
            : m_spQueueImpl(detail::makeShared<detail::CpuQueueState>(makeTimeline()))
        {
        }

        //! What `getDev` returns.
        [[nodiscard]] static auto device() -> DevCpu
        {
            return {};
        }

        //! Null unless the calling thread is within `record` on this queue.
        [[nodiscard]] auto recorder() const -> detail::QueueRecorder*
        {
            return detail::findRecorder(m_spQueueImpl.get());
        }

        //! Runs `work` in queue order; `keptAlive` lives until then. Every launch, copy and fill ends here.
        template<typename TWork, typename TKeptAlive>
            requires(!std::is_reference_v<TWork> && !std::is_reference_v<TKeptAlive>)
        void submit(TWork&& work, TKeptAlive&& keptAlive, detail::Activity const& activity = {}) const
        {
            if constexpr(isBlocking)
                if(recorder() == nullptr && detail::activeProfiler() == nullptr)
                    return tasks().runHere(work);
            submitTask(detail::makeTask(std::forward<TWork>(work), std::forward<TKeptAlive>(keptAlive)), activity);
        }

        //! Holds `owner` until the work that has been queued so far is done.
        template<typename TOwner>
        void retain(TOwner owner) const
        {
            submit([] {}, std::move(owner));
        }

        //! For `detail::CompoundStep`.
        [[nodiscard]] auto holdWork() const -> detail::HeldWork
            requires(!isBlocking)
        {
            return detail::HeldWork(tasks());
        }

        //! Runs a callable in queue order: on the calling thread if the queue is blocking, else on the queue's thread.
        template<typename TFunction>
        void runHostTask(TFunction function) const
        {
            // The task may drop the last handle, even this one.
            QueueCpu const self = *this;
            if(auto* const recording = recorder())
                recording->addHostStep(detail::makeTask(std::move(function)));
            else if constexpr(isBlocking)
                self.tasks().runHere([&] { TFunction(std::move(function))(); });
            else
                self.tasks().push(detail::makeHostTask(std::move(function)));
        }

        //! Queues the copy of a `memcpy`. If the queue is from `makeQueue`, its threads share 1 MiB or more.
        template<typename TTarget, typename TSource, typename TOwners>
        void copy(TTarget const& target, TSource const& source, TOwners&& owners) const
        {
            submitCopy(
                detail::HostCopy<TTarget, TSource>(target, source, m_spQueueImpl->scheduler),
                detail::inCommonForm(std::forward<TOwners>(owners)),
                detail::copyActivity(target, source));
        }

        //! Copies during the call, without waiting for the queue's pending work.
        template<typename TTarget, typename TSource>
        void copyAtOnce(TTarget const& target, TSource const& source) const
        {
            detail::HostCopy<TTarget, TSource>(target, source, m_spQueueImpl->scheduler)();
        }

        //! Queues a `fill` or `memset`, which threads share as they do a copy.
        template<typename TTarget, typename TValue, typename TOwner>
        void fill(TTarget const& target, TValue const& value, TOwner owner) const
        {
            submit(
                detail::HostFill<TTarget, TValue>(target, value, m_spQueueImpl->scheduler),
                std::move(owner),
                detail::fillActivity(target));
        }

        //! Does nothing, since managed memory is host memory here.
        template<typename TOwner>
        static void prefetch(void const* /*first*/, std::size_t /*bytes*/, TOwner const& /*owner*/)
        {
        }

        //! The host may use this memory at once, so it returns to the pool only after the work queued before its
        //! release has run.
        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            if(auto* const recording = recorder())
                return recording->allocate(bytes, alignment);
            auto const fresh = [&](std::size_t size) { return DevCpu::allocate(size, alignment); };
            auto lease = std::make_shared<detail::PoolLease>(m_spQueueImpl->pool.borrow({}, bytes, alignment, fresh));
            void* const first = lease->get();
            return releasedInOrder({std::move(lease), first});
        }

        //! Memory that only queued work may touch. End the lease as soon as that work is queued: later work on this
        //! queue then reuses the memory in queue order.
        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> detail::PoolLease
        {
            if(auto* const recording = recorder())
                return detail::PoolLease::outsidePool(recording->scratch(bytes, alignment));
            auto const fresh = [&](std::size_t size) { return releasedInOrder(DevCpu::allocate(size, alignment)); };
            detail::BlockKind const kind{isBlocking ? nullptr : &detail::blockSource<QueueCpu>};
            // A busy queue still holds each block that it has outgrown, so its blocks grow in fewer and larger steps.
            auto const headroom = isBlocking || isIdle() ? bytes / 8 : bytes / 2;
            return m_spQueueImpl->pool.borrow(kind, bytes, alignment, fresh, headroom);
        }

        //! The position after the work that has been queued so far.
        [[nodiscard]] auto endOfWork() const -> detail::TimelineMark
        {
            return {m_spQueueImpl->timeline, tasks().mark()};
        }

        //! What `wait(queue)` does.
        void wait() const
        {
            detail::requireNotRecording(*this, "a wait for the queue");
            endOfWork().waitAndRethrow();
        }

        template<typename TEvent>
        void wait(TEvent const& event) const
        {
            detail::requireNotRecording(*this, "a wait for an event");
            submit(event.waiter(), 0);
        }

        //! Whether the caller is one of the queue's own tasks, which cannot wait for what they queue.
        [[nodiscard]] auto isRunningCaller() const -> bool
        {
            return tasks().isRunningHere();
        }

        //! What `empty` returns.
        [[nodiscard]] auto isIdle() const -> bool
        {
            return tasks().isIdle();
        }

        friend auto operator==(QueueCpu const&, QueueCpu const&) -> bool = default;

        //! The state that all copies of this queue share.
        std::shared_ptr<detail::CpuQueueState> m_spQueueImpl;

    private:
        using Tasks = std::conditional_t<isBlocking, detail::Turns, detail::TaskQueue>;

        static auto makeTimeline() -> std::shared_ptr<detail::Timeline>
        {
            if constexpr(isBlocking)
                return detail::makeShared<Tasks>();
            else
                return Tasks::make();
        }

        [[nodiscard]] auto tasks() const -> Tasks&
        {
            return static_cast<Tasks&>(*m_spQueueImpl->timeline);
        }

        ALPAKA_FN_OUTLINED void submitTask(std::unique_ptr<detail::Task>&& task, detail::Activity const& activity) const
        {
            if(auto* const profiler = detail::activeProfiler())
                profiler->time(task, activity);
            if(auto* const recording = recorder())
                recording->addHostStep(std::move(task));
            else if constexpr(isBlocking)
                tasks().runHere([&] { task->run(); });
            else
                tasks().appendWork(std::move(task));
        }

        //! Outlined, since all copies without gaps share it.
        template<typename TCopy, typename TOwners>
        ALPAKA_FN_OUTLINED void submitCopy(TCopy&& work, TOwners&& owners, detail::Activity const& activity) const
        {
            submit(std::forward<TCopy>(work), std::forward<TOwners>(owners), activity);
        }

        //! The same memory, which outlasts its last copy until the work that is queued by then has run.
        auto releasedInOrder(std::shared_ptr<void> memory) const -> std::shared_ptr<void>
        {
            if constexpr(isBlocking)
                return memory;
            else
            {
                void* const first = memory.get();
                // The list is made now, since a deleter could not report a lack of memory.
                return {
                    first,
                    [queue = tasks().shared_from_this(), kept = detail::OwnerList{std::move(memory)}](void*) mutable
                    {
                        std::exchange(queue, nullptr)->keepUntilRun(kept);
                        kept.clear();
                    }};
            }
        }
    };

    //!@{
    //! The two kinds of `Queue` of all CPU back-ends.
    using QueueCpuBlocking = QueueCpu<Blocking>;
    using QueueCpuNonBlocking = QueueCpu<NonBlocking>;
    //!@}

    template<typename TKind>
    struct trait::QueueType<DevCpu, TKind>
    {
        using type = QueueCpu<TKind>;
    };

    template<>
    struct trait::GraphType<DevCpu>
    {
        using type = detail::TaskGraph<DevCpu>;
    };
} // namespace alpaka

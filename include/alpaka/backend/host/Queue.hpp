#pragma once

// The host's queues, which exist in every build.

#include "alpaka/backend/host/Event.hpp"
#include "alpaka/backend/host/QueueState.hpp"
#include "alpaka/backend/host/Transfers.hpp"

namespace alpaka
{
    template<typename TKind>
    class QueueCpu
    {
    public:
        using Event = EventCpu;
        static constexpr bool isBlocking = std::is_same_v<TKind, Blocking>;
        static_assert(isBlocking || std::is_same_v<TKind, NonBlocking>, "A queue is alpaka::Blocking or NonBlocking.");

        [[gnu::cold]] ALPAKA_FN_OUTLINED QueueCpu(DevCpu const& /*dev*/)
            : m_spQueueImpl(std::make_shared<detail::CpuQueueState>())
        {
            line().runsOnCallers = isBlocking;
            detail::Registry<detail::TaskLine>::add(m_spQueueImpl->tasks.line);
        }

        [[nodiscard]] static auto device() -> DevCpu
        {
            return {};
        }

        [[nodiscard]] auto recorder() const -> detail::QueueRecorder*
        {
            return static_cast<detail::QueueRecorder*>(detail::findRecorder(m_spQueueImpl.get()));
        }

        //! Runs `work` in queue order; `keptAlive` lives until then. Every launch, copy and fill ends here.
        template<typename TWork, typename TKeptAlive>
            requires(!std::is_reference_v<TWork> && !std::is_reference_v<TKeptAlive>)
        void submit(TWork&& work, TKeptAlive&& keptAlive, detail::Activity const& activity = {}) const
        {
            if constexpr(!isBlocking)
                detail::submitTask(
                    *m_spQueueImpl,
                    detail::makeTask(std::forward<TWork>(work), std::forward<TKeptAlive>(keptAlive)),
                    activity);
            else if(auto* const take = detail::services().interceptWork.load(std::memory_order_acquire);
                    take == nullptr || !detail::offer(work, keptAlive, activity, take, *m_spQueueImpl))
                line().runHere(work);
        }

        //! Holds `owner` until the work that has been queued so far is done.
        template<typename TOwner>
        void retain(TOwner owner) const
        {
            submit([] {}, std::move(owner));
        }

        template<typename TFunction>
        void runHostTask(TFunction function) const
        {
            // The task may drop the last handle, even this one.
            QueueCpu const self = *this;
            if(auto* const recording = recorder())
                recording->addHostStep(detail::makeTask(std::move(function), 0));
            else if constexpr(isBlocking)
                self.line().runHere([&] { TFunction(std::move(function))(); });
            else
                self.line().push(detail::HostTask<TFunction>{std::make_unique<TFunction>(std::move(function))});
        }

        template<typename TTarget, typename TSource, typename TOwners>
        void copy(TTarget const& target, TSource const& source, TOwners&& owners) const
        {
            submitCopy(
                detail::HostCopy<TTarget, TSource>(target, source, m_spQueueImpl->team),
                detail::inCommonForm(std::forward<TOwners>(owners)),
                detail::copyActivity(target, source));
        }

        //! Copies during the call, without waiting for the queue's pending work.
        template<typename TTarget, typename TSource>
        void copyAtOnce(TTarget const& target, TSource const& source) const
        {
            detail::HostCopy<TTarget, TSource>(target, source, m_spQueueImpl->team)();
        }

        template<typename TTarget, typename TValue, typename TOwner>
        void fill(TTarget const& target, TValue const& value, TOwner owner) const
        {
            submit(
                detail::HostFill<TTarget, TValue>(target, value, m_spQueueImpl->team),
                std::move(owner),
                detail::fillActivity(target));
        }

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
            auto lease = m_spQueueImpl->pool.borrow(
                {},
                bytes,
                alignment,
                [&](std::size_t size, std::size_t /*outgrown*/) { return DevCpu::allocate(size, alignment); });
            void* const first = lease.get();
            if constexpr(isBlocking)
                return {first, [kept = std::move(lease)](void*) mutable { auto const ended = std::move(kept); }};
            else
                return {first, endInOrder(std::move(lease))};
        }

        //! Memory that only queued work may touch. End the lease as soon as that work is queued: later work on this
        //! queue then reuses the memory in queue order.
        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> detail::PoolLease
        {
            if(auto* const recording = recorder())
                return recording->scratch(bytes, alignment);
            auto const fresh = [&](std::size_t size, [[maybe_unused]] std::size_t outgrown) -> std::shared_ptr<void>
            {
                if constexpr(isBlocking)
                    return DevCpu::allocate(size, alignment);
                else
                {
                    awaitOutgrown(outgrown);
                    auto memory = DevCpu::allocate(size, alignment);
                    void* const first = memory.get();
                    return {first, endInOrder(std::move(memory))};
                }
            };
            detail::BlockKind const kind{isBlocking ? nullptr : &detail::blockSource<QueueCpu>};
            return m_spQueueImpl->pool.borrow(kind, bytes, alignment, fresh);
        }

        void wait() const
        {
            detail::requireNotRecording(*this, "a wait for the queue");
            detail::LineMark{m_spQueueImpl->tasks.line, line().mark()}.waitAndRethrow();
        }

        template<typename TEvent>
        void wait(TEvent const& event) const
        {
            detail::requireNotRecording(*this, "a wait for an event");
            submit(event.waiter(), 0);
        }

        //! Whether the caller is one of the queue's own tasks, for which `wait` returns at once.
        [[nodiscard]] auto isRunningCaller() const -> bool
        {
            return line().isRunningHere();
        }

        [[nodiscard]] auto isIdle() const -> bool
        {
            return line().isIdle();
        }

        friend auto operator==(QueueCpu const&, QueueCpu const&) -> bool = default;

        std::shared_ptr<detail::CpuQueueState> m_spQueueImpl;

    private:
        [[nodiscard]] auto line() const -> detail::TaskLine&
        {
            return *m_spQueueImpl->tasks.line;
        }

        template<typename TCopy, typename TOwners>
        ALPAKA_FN_OUTLINED void submitCopy(TCopy&& work, TOwners&& owners, detail::Activity const& activity) const
        {
            submit(std::forward<TCopy>(work), std::forward<TOwners>(owners), activity);
        }

        //! A deleter that destroys `owner` once the work queued by then has run.
        template<typename TOwner>
        [[nodiscard]] auto endInOrder(TOwner owner) const
        {
            return [tasks = m_spQueueImpl->tasks.line, kept = std::move(owner)](void*) mutable
            { tasks->afterPushed([last = std::move(kept)] {}); };
        }

        //! Gives the queue time to free `bytes` of outgrown scratch. A caller that runs ahead of its queue would
        //! otherwise hold a block of every size that its data has grown through.
        void awaitOutgrown(std::size_t bytes) const
        {
            constexpr std::size_t worthWaiting = std::size_t{256} << 10U;
            constexpr unsigned patienceMilliseconds = 500;
            auto& stalledAt = m_spQueueImpl->stalledAt;
            if(bytes >= worthWaiting && line().isReleased(stalledAt)
               && !detail::awaitWhileMoving(line(), patienceMilliseconds))
            {
                auto const last = line().mark();
                stalledAt = last - line().backlog(last) + 1;
            }
        }
    };

    using QueueCpuBlocking = QueueCpu<Blocking>;
    using QueueCpuNonBlocking = QueueCpu<NonBlocking>;

    template<typename TKind>
    struct trait::QueueType<DevCpu, TKind>
    {
        using type = QueueCpu<TKind>;
    };
} // namespace alpaka

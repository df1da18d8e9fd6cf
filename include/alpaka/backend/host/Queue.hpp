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
            : m_spQueueImpl(std::make_shared<detail::CpuQueueState>(makeLine()))
        {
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

        //! For `detail::CompoundStep`.
        [[nodiscard]] auto holdWork() const -> detail::HeldWork
            requires(!isBlocking)
        {
            return detail::HeldWork(line());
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
            auto const fresh = [&](std::size_t size) { return DevCpu::allocate(size, alignment); };
            auto lease = m_spQueueImpl->pool.borrow({}, bytes, alignment, fresh);
            void* const first = lease.get();
            if constexpr(isBlocking)
                return {first, [kept = std::move(lease)](void*) mutable { auto const ended = std::move(kept); }};
            else
                return {first, detail::releaseInOrder(m_spQueueImpl->line, std::move(lease))};
        }

        //! Memory that only queued work may touch. End the lease as soon as that work is queued: later work on this
        //! queue then reuses the memory in queue order.
        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> detail::PoolLease
        {
            if(auto* const recording = recorder())
                return detail::PoolLease::outsidePool(recording->scratch(bytes, alignment));
            auto const fresh = [&](std::size_t size) -> std::shared_ptr<void>
            {
                if constexpr(isBlocking)
                    return DevCpu::allocate(size, alignment);
                else
                {
                    auto memory = DevCpu::allocate(size, alignment);
                    void* const first = memory.get();
                    return {first, detail::releaseInOrder(m_spQueueImpl->line, std::move(memory))};
                }
            };
            detail::BlockKind const kind{isBlocking ? nullptr : &detail::blockSource<QueueCpu>};
            // A busy queue still holds each block that it has outgrown, so its blocks grow in fewer and larger steps.
            auto const headroom = isBlocking || isIdle() ? bytes / 8 : bytes / 2;
            return m_spQueueImpl->pool.borrow(kind, bytes, alignment, fresh, headroom);
        }

        void wait() const
        {
            detail::requireNotRecording(*this, "a wait for the queue");
            detail::LineMark{m_spQueueImpl->line, line().mark()}.waitAndRethrow();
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
            return line().isRunningHere();
        }

        [[nodiscard]] auto isIdle() const -> bool
        {
            return line().isIdle();
        }

        friend auto operator==(QueueCpu const&, QueueCpu const&) -> bool = default;

        std::shared_ptr<detail::CpuQueueState> m_spQueueImpl;

    private:
        static auto makeLine() -> std::shared_ptr<detail::TaskLine>
        {
            if constexpr(isBlocking)
            {
                auto made = std::make_shared<detail::TaskLine>();
                made->runsOnCallers = true;
                return made;
            }
            else
                return detail::TaskLine::makeWatched();
        }

        [[nodiscard]] auto line() const -> detail::TaskLine&
        {
            return *m_spQueueImpl->line;
        }

        template<typename TCopy, typename TOwners>
        ALPAKA_FN_OUTLINED void submitCopy(TCopy&& work, TOwners&& owners, detail::Activity const& activity) const
        {
            submit(std::forward<TCopy>(work), std::forward<TOwners>(owners), activity);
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

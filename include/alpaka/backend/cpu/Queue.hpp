#pragma once

// The host's queues and events, which exist in every build.

#include "alpaka/backend/cpu/EventWaits.hpp"
#include "alpaka/backend/cpu/MemoryPool.hpp"
#include "alpaka/backend/cpu/Registry.hpp"
#include "alpaka/backend/cpu/TaskLine.hpp"
#include "alpaka/mem/HostCopy.hpp"
#include "alpaka/model/Queue.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A point of a line; without a line it has always been reached.
        struct LineMark
        {
            std::shared_ptr<TaskLine> line;
            TaskLine::Ticket ticket = 0;
            //! An event's, from `divideErrorsAt`.
            std::shared_ptr<void> division{};

            [[nodiscard]] auto isReached() const -> bool
            {
                return !line || line->hasRun(ticket);
            }

            void operator()() const
            {
                if(line)
                    line->waitFor(ticket);
            }

            // A template, so that programs without such waits never compile it.
            template<typename TAwaited = Awaited<void>>
            [[nodiscard]] auto awaited() const -> TAwaited
            {
                return {
                    line,
                    ticket,
                    [](void* source, TaskLine::Ticket at) { return static_cast<TaskLine*>(source)->hasLetGo(at); },
                    [](void* source, TaskLine::Ticket at) { static_cast<TaskLine*>(source)->waitFor(at); },
                    nullptr};
            }

            template<typename TDropped = Failures::Dropped>
            void waitAndRethrow() const
            {
                (*this)();
                if(line)
                    detail::rethrowIfAny(line->takeError<TDropped>(ticket));
            }
        };

        //! What an event's copies share.
        template<typename TMark>
        class LatestMark
        {
        public:
            [[nodiscard]] auto get() -> TMark
            {
                std::lock_guard const lock(m_mutex);
                return m_mark;
            }

            void set(TMark mark)
            {
                std::lock_guard const lock(m_mutex);
                std::swap(m_mark, mark);
            }

        private:
            std::mutex m_mutex;
            TMark m_mark;
        };

        struct CpuQueueState
        {
            PoolUser pool;
            //! The task that did not end while a growing block waited for it. Until it has, none waits again.
            std::atomic<TaskLine::Ticket> stalledAt{0};
            OpenLine tasks;
        };
    } // namespace detail

    template<typename TKind>
    class QueueCpu;

    class EventCpu
    {
    public:
        // A template, so that programs without events never compile it.
        template<typename TMark = detail::LineMark>
        EventCpu(DevCpu const& /*dev*/, bool /*busyWait*/ = true)
            : m_spEventImpl(std::make_shared<detail::LatestMark<TMark>>())
        {
        }

        [[nodiscard]] static auto device() -> DevCpu
        {
            return {};
        }

        template<typename TKind>
        void enqueueOn(QueueCpu<TKind> const& queue) const
        {
            auto const& line = queue.m_spQueueImpl->tasks.line;
            auto const ticket = line->mark();
            m_spEventImpl->set({line, ticket, QueueCpu<TKind>::isBlocking ? nullptr : line->divideErrorsAt(ticket)});
            if constexpr(QueueCpu<TKind>::isBlocking)
                line->runHere([] {});
        }

        [[nodiscard]] auto isComplete() const -> bool
        {
            return m_spEventImpl->get().isReached();
        }

        template<typename TDropped = detail::Failures::Dropped>
        void wait() const
        {
            m_spEventImpl->get().waitAndRethrow<TDropped>();
        }

        //! A callable that blocks until the current mark is reached, whatever happens to the event later.
        [[nodiscard]] auto waiter() const -> detail::LineMark
        {
            return m_spEventImpl->get();
        }

        friend auto operator==(EventCpu const&, EventCpu const&) -> bool = default;

        std::shared_ptr<detail::LatestMark<detail::LineMark>> m_spEventImpl;
    };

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

        //! Runs `work` in queue order; `keptAlive` lives until then.
        template<typename TWork, typename TKeptAlive>
        void submit(TWork&& work, [[maybe_unused]] TKeptAlive&& keptAlive) const
        {
            if constexpr(isBlocking)
                line().runHere(work);
            else
                line().push(std::forward<TWork>(work), std::forward<TKeptAlive>(keptAlive));
        }

        template<typename TFunction>
        void runHostTask(TFunction function) const
        {
            // The task may drop the last handle, even this one.
            QueueCpu const self = *this;
            if constexpr(isBlocking)
                self.line().runHere([&] { TFunction(std::move(function))(); });
            else
                self.line().push(detail::HostTask<TFunction>{std::make_unique<TFunction>(std::move(function))});
        }

        template<typename TTarget, typename TSource, typename TOwners>
        void copy(TTarget const& target, TSource const& source, TOwners owners) const
        {
            submit([=] { detail::copyOnHost(target, source); }, std::move(owners));
        }

        template<typename TTarget, typename TValue, typename TOwner>
        void fill(TTarget const& target, TValue const& value, TOwner owner) const
        {
            submit([=] { detail::fillOnHost(target, value); }, std::move(owner));
        }

        template<typename TOwner>
        static void prefetch(void const* /*first*/, std::size_t /*bytes*/, TOwner const& /*owner*/)
        {
        }

        //! Memory that the host may use at once, and so is reused only once the work queued before its release has run.
        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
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

        //! Memory for queued work alone. End the lease once that is queued: later work then takes its turn on it.
        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> detail::PoolLease
        {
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
            detail::LineMark{m_spQueueImpl->tasks.line, line().mark()}.waitAndRethrow();
        }

        template<typename TEvent>
        void wait(TEvent const& event) const
        {
            submit(event.waiter(), 0);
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

        //! A deleter that destroys `owner` once the work queued by then has run.
        template<typename TOwner>
        [[nodiscard]] auto endInOrder(TOwner owner) const
        {
            return [tasks = m_spQueueImpl->tasks.line, kept = std::move(owner)](void*) mutable
            { tasks->afterPushed([last = std::move(kept)] {}); };
        }

        //! A caller that runs ahead of its queue would hold a block of every size that its data has grown through.
        void awaitOutgrown(std::size_t bytes) const
        {
            constexpr std::size_t worthWaiting = std::size_t{256} << 10U;
            constexpr unsigned patienceMilliseconds = 500;
            auto& stalledAt = m_spQueueImpl->stalledAt;
            if(bytes >= worthWaiting && line().hasLetGo(stalledAt)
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

    template<std::same_as<DevCpu> TDev>
    struct trait::Wait<TDev>
    {
        using Lines = detail::Registry<detail::TaskLine>;

        void operator()(TDev const& /*dev*/) const
        {
            auto const lines = Lines::living();
            for(auto const& line : lines)
                line->waitFor(line->mark());
            std::exception_ptr first;
            for(auto const& line : lines)
                if(auto const error = line->takeError(line->mark()); !first)
                    first = error;
            detail::rethrowIfAny(first);
        }

        template<typename TEvent>
        void operator()(TDev const& /*dev*/, TEvent const& event) const
        {
            auto const awaited = event.waiter().awaited();
            using Waits = detail::EventWaits<detail::Bare<decltype(awaited)>>;
            if(awaited.isOver())
                return;
            auto const source = awaited.source.lock();
            for(auto const& line : Lines::living())
            {
                if(line == source
                   || line->template holdBack<Waits>([&](Waits& waits) { return waits.covers(awaited); }))
                    continue;
                // A line with a thread only remembers the wait, so as not to queue it twice.
                if(!line->runsOnCallers)
                    line->push(awaited);
                line->template holdBack<Waits>([&](Waits& waits) { waits.add(awaited); });
            }
        }
    };
} // namespace alpaka

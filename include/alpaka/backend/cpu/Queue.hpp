#pragma once

// The host's queues and events, which exist in every build.

#include "alpaka/backend/cpu/MemoryCache.hpp"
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

            [[nodiscard]] auto isReached() const -> bool
            {
                return !line || line->hasRun(ticket);
            }

            void operator()() const
            {
                if(line)
                    line->waitFor(ticket);
            }

            void waitAndRethrow() const
            {
                (*this)();
                if(line)
                    rethrowIfAny(line->takeError(ticket));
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
            ScratchCache scratch;
            //! Made by the first `allocate`, so that other programs never compile it.
            std::shared_ptr<FreeBlocks> freeBlocks;
            std::once_flag hasFreeBlocks;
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
            m_spEventImpl->set({line, line->mark()});
            if constexpr(QueueCpu<TKind>::isBlocking)
                line->runHere([] {});
        }

        [[nodiscard]] auto isComplete() const -> bool
        {
            return m_spEventImpl->get().isReached();
        }

        void wait() const
        {
            m_spEventImpl->get().waitAndRethrow();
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

        //! Memory that becomes free for reuse once the work that was queued before its release has run.
        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            auto const makeCache = [&] { m_spQueueImpl->freeBlocks = std::make_shared<detail::FreeBlocks>(); };
            std::call_once(m_spQueueImpl->hasFreeBlocks, makeCache);
            auto block = m_spQueueImpl->freeBlocks->take(bytes, alignment);
            if(!block.memory)
                block = {DevCpu::allocate(bytes, alignment), bytes};
            void* const first = block.memory.get();
            auto giveBack = [cache = m_spQueueImpl->freeBlocks, kept = std::move(block)]() mutable
            { cache->put(std::move(kept)); };
            auto release = [tasks = m_spQueueImpl->tasks.line, done = std::move(giveBack)](void*) mutable
            {
                if constexpr(isBlocking)
                    done();
                else
                    tasks->afterPushed(std::move(done));
            };
            return {first, std::move(release)};
        }

        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            // A launch from inside a kernel runs while that one still uses the queue's block.
            if(isBlocking && line().isRunningHere())
                return DevCpu::allocate(bytes, alignment);
            return m_spQueueImpl->scratch.take(DevCpu{}, bytes, alignment);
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
            for(auto const& line : lines)
                detail::rethrowIfAny(line->takeError(line->mark()));
        }

        template<typename TEvent>
        void operator()(TDev const& /*dev*/, TEvent const& event) const
        {
            for(auto const& line : Lines::living())
                if(line->runsOnCallers)
                    line->holdBack(event.waiter());
                else
                    line->push(event.waiter());
        }
    };
} // namespace alpaka

#pragma once

#include "alpaka/backend/gpu/HostTasks.hpp"
#include "alpaka/backend/gpu/KeptAlive.hpp"
#include "alpaka/backend/gpu/Timing.hpp"
#include "alpaka/backend/host/MemoryPool.hpp"
#include "alpaka/backend/host/Registry.hpp"

#include <atomic>
#include <optional>

namespace alpaka::detail
{
    //! One of the runtime's streams, with its host tasks and what its work keeps alive. It may outlive its queue.
    template<typename TApi>
    class Stream : public std::enable_shared_from_this<Stream<TApi>>
    {
    public:
        using Native = typename TApi::Stream;

        //! Uses the `borrowed` stream, if there is one, and never destroys it. Otherwise creates a stream.
        Stream(DevGpu<TApi> const& dev, std::optional<Native> borrowed, bool blocking)
            : m_dev(dev)
            , m_native(open(dev, borrowed, blocking))
            , m_owned(!borrowed)
        {
            m_turns.runsOnCallers = blocking;
        }

        Stream(Stream const&) = delete;
        auto operator=(Stream const&) -> Stream& = delete;

        ~Stream()
        {
            if(m_owned)
                detail::releaseSafely<TApi>(
                    m_dev.getNativeHandle(),
                    [native = m_native] { detail::ignore<TApi>(TApi::streamDestroy(native)); });
        }

        [[nodiscard]] auto device() const -> DevGpu<TApi>
        {
            return m_dev;
        }

        [[nodiscard]] auto native() const -> Native
        {
            return m_native;
        }

        [[nodiscard]] auto isRunningHere() const -> bool
        {
            return m_hostTasks.isRunningHere();
        }

        void requireUsable() const
        {
            if(m_turns.isInherited())
                detail::fail(
                    "a forked child cannot use its parent's ",
                    TApi::name,
                    " queue: fork before the first use of the device");
            if constexpr(TApi::emulated)
                if(detail::threadRole().streamOfKernel == m_native)
                    detail::fail(
                        "a GPU kernel cannot use its own queue: make the call from the host, or from a host task");
        }

        //! Calls `work`. On a blocking queue, callers take turns, so that each gets the exception of its own work.
        template<typename TWork>
        void inTurn(TWork const& work)
        {
            requireUsable();
            if(m_turns.runsOnCallers)
                m_turns.runHere(work);
            else
                work();
        }

        //! Keeps `owner` alive until the work now in the stream is done or, if no thread can start, until a wait.
        void keep(std::shared_ptr<void const> owner)
        {
            auto const sweep = [self = this->shared_from_this()] { self->m_kept.sweep(); };
            if(m_kept.add(std::move(owner)) && !tryToPush(*m_sweeper, sweep))
                m_kept.postponeSweep();
        }

        //! Keeps `owner` alive as long as this stream. For data that a graph captured by the program reads: no call
        //! tells when that graph is destroyed.
        void keepWhileOpen(std::shared_ptr<void const> owner)
        {
            std::lock_guard const lock(m_mutex);
            m_keptWhileOpen.push_back(std::move(owner));
        }

        [[nodiscard]] auto isCaptured() const -> bool
        {
            return detail::isBeingCaptured<TApi>(m_native);
        }

        //! Calls `issue(native stream)`, and tells the profiler how long that work takes.
        template<typename TIssue>
        void issueTimed(ProfileEntry const& profile, TIssue const& issue)
        {
            std::unique_lock lock(m_mutex);
            if(!m_clock)
                m_clock = std::make_shared<ClockOrigin<TApi>>(m_dev);
            lock.unlock();
            auto timing = std::make_shared<Timing<TApi>>(m_dev, m_clock, profile, this);
            timing->around(m_native, issue);
            keep(std::move(timing));
        }

        template<typename TFunction>
        void runHostTask(TFunction function)
        {
            requireUsable();
            m_kept.addCheckpoint();
            m_hostTasks.enqueue(m_dev, selected(), std::move(function));
            ++m_hostWriters;
        }

        //! Stalls the stream until `waiter()` returns, which blocks on an event of another runtime or of the CPU. That
        //! event may depend on a pending host task of any stream, and callbacks may run one at a time. So the stream
        //! first waits for those tasks, or their callbacks could be stuck behind this one.
        template<typename TWaiter>
        void waitOnHost(TWaiter waiter)
        {
            for(auto const& other : Registry<Stream>::living())
                if(auto const earlier = other.get() == this ? nullptr : other->m_hostTasks.endOfPending())
                    waitFor(*earlier);
            runHostTask(std::move(waiter));
        }

        void waitFor(Marker<TApi> const& marker)
        {
            requireUsable();
            m_kept.addCheckpoint();
            detail::check<TApi>(TApi::streamWaitEvent(selected(), marker.native()), "make a queue wait for an event");
            ++m_hostWriters;
        }

        //! Call it before a copy from host memory. The runtime may read pageable memory during the call, so this
        //! blocks while earlier work, in this stream or behind an event, may have yet to write it.
        void beforeCopyFrom(void const* source)
        {
            auto const writers = m_hostWriters.load();
            if(writers == m_finishedHostWriters || detail::threadRole().ownerOfTask != nullptr
               || !TApi::isPageable(source) || isCaptured())
                return;
            Marker<TApi> end(m_dev);
            end.record(selected());
            end.await();
            m_finishedHostWriters = writers;
        }

        //! `issue()` queues a copy to host memory. The runtime may block a copy to pageable memory until it is done.
        template<typename TIssue>
        void copyTo(void const* target, TIssue const& issue)
        {
            bool const isPageable = TApi::isPageable(target);
            if(isPageable && isRunningHere())
                fail("a host task cannot copy to pageable memory on its own queue, since that would wait for the task: "
                     "copy to a buffer from allocMappedBuf, or on another queue");
            issue();
            // Counted only after `issue`, or another thread could take the copy for done before it is even queued.
            if(isPageable)
                ++m_hostWriters;
        }

        //! Frees memory from `mallocAsync` in stream order.
        void freeInOrder(void* block)
        {
            // A library thread's free must not become part of the program's graph.
            if(detail::onLibraryThread() && detail::isBeingCaptured<TApi>(selected()))
                return keep({block, [self = this->shared_from_this()](void* later) { self->freeInOrder(later); }});
            detail::ignore<TApi>(TApi::freeAsync(block, selected()));
            ++m_freeCount;
        }

        //! Gives the current device's streams a while to run their queued frees, so that the pool can be trimmed.
        static void awaitFrees()
        {
            using namespace std::chrono;
            auto const deadline = steady_clock::now() + milliseconds{allocationPatienceMilliseconds};
            auto const device = detail::currentDevice<TApi>();
            for(auto const& stream : Registry<Stream>::living())
                if(stream->m_freeCount != 0 && stream->m_dev.getNativeHandle() == device && !stream->m_isClosed
                   && !stream->isRunningHere() && !detail::isBeingCaptured<TApi>(stream->m_native))
                {
                    Marker<TApi> end(stream->m_dev);
                    end.record(stream->m_native);
                    while(!end.isReached() && steady_clock::now() < deadline)
                        std::this_thread::sleep_for(microseconds{200});
                }
        }

        [[nodiscard]] auto isIdle() -> bool
        {
            requireUsable();
            return m_turns.isIdle() && detail::isDone<TApi>(TApi::streamQuery(selected()));
        }

        //! A position in the stream, as the numbers of owners and host tasks queued before it.
        struct Progress
        {
            std::uint64_t owners = 0;
            TaskLine::Ticket hostTasks = 0;

            auto operator==(Progress const&) const -> bool = default;
        };

        [[nodiscard]] auto progress() -> Progress
        {
            return {m_kept.added(), m_hostTasks.count()};
        }

        //! `TaskLine::addErrorBoundary` for the host tasks up to `reached`.
        [[nodiscard]] auto addErrorBoundary(Progress const& reached) -> std::shared_ptr<void>
        {
            return m_hostTasks.addErrorBoundary(reached.hostTasks);
        }

        //! Calls `synchronize`, which must wait for the work up to `reached`. Then releases that work's owners, and
        //! throws its first error.
        template<typename TSynchronize>
        void finish(Progress const& reached, TSynchronize synchronize)
        {
            requireUsable();
            if(isRunningHere())
                return;
            std::exception_ptr error;
            try
            {
                detail::check<TApi>(synchronize(), "finish the queued work");
            }
            catch(...)
            {
                error = std::current_exception();
            }
            m_kept.release(reached.owners);
            auto const ofHostTask = m_hostTasks.takeError(reached.hostTasks);
            detail::rethrowIfAny(error ? error : ofHostTask);
        }

        void wait()
        {
            inTurn([&] { finishAll(); });
        }

        //! Waits only for the native stream: owners and the exceptions of host tasks are left for a later wait.
        void waitIgnoringErrors() noexcept
        {
            try
            {
                detail::ignore<TApi>(TApi::streamSynchronize(selected()));
            }
            catch(...) // NOLINT(bugprone-empty-catch): the caller has an earlier error, or no handle to report through.
            {
            }
        }

        //! Completes the pending work and ends the stream's threads. On a library thread it does not wait, and another
        //! thread does that.
        void close() noexcept
        {
            m_isClosed = true;
            // In a forked child the stream is leaked: its locks and its work's owners belong to threads of the parent.
            if(m_turns.isInherited())
            {
                m_keptForEver = this->shared_from_this();
                return;
            }
            m_kept.close();
            auto drain = [self = this->shared_from_this()]
            {
                // A deleter or a host task may have queued more.
                for(std::optional<std::uint64_t> drained; drained != self->m_kept.added();)
                    try
                    {
                        drained = self->m_kept.added();
                        self->wait();
                    }
                    catch(...) // NOLINT(bugprone-empty-catch): no handle is left to report it through.
                    {
                    }
                self->m_hostTasks.close();
            };
            if(!detail::onLibraryThread() && m_kept.added() == 0)
                return drain();
            if(!tryToPush(*m_sweeper, drain))
                tryToPush(releaseLine(), drain);
            if(!detail::onLibraryThread())
                waitForDrain();
            m_sweeper->close(m_sweeper->isIdle());
        }

    private:
        //! False if the process has no thread or no memory left.
        template<typename TWork>
        static auto tryToPush(TaskLine& line, TWork const& work) noexcept -> bool
        try
        {
            line.push(work);
            return true;
        }
        catch(...)
        {
            return false;
        }

        void finishAll()
        {
            auto const synchronize = [&] { return TApi::streamSynchronize(selected()); };
            auto const chores = [&] { return m_freeCount + m_kept.checkpointCount(); };
            auto const choresBefore = chores();
            auto const writers = m_hostWriters.load();
            auto const reached = progress();
            finish(reached, synchronize);
            if(!isRunningHere())
                m_finishedHostWriters = writers;
            // Waits again for frees or checkpoints that the library has queued meanwhile, to leave the stream idle.
            if(chores() != choresBefore && progress() == reached)
                finish(reached, synchronize);
        }

        //! The native stream, after making its device current where that matters: on a library thread, and for a
        //! borrowed stream, which may be the current device's default stream.
        [[nodiscard]] auto selected() const noexcept -> Native
        {
            if(!m_owned || detail::onLibraryThread())
                detail::ignore<TApi>(TApi::setDevice(m_dev.getNativeHandle()));
            return m_native;
        }

        //! Waits for the work, but only briefly for the deleters: they may need a lock that the caller holds.
        void waitForDrain() noexcept
        {
            waitIgnoringErrors();
            auto const deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{200};
            while(!m_sweeper->isIdle() && std::chrono::steady_clock::now() < deadline)
                std::this_thread::yield();
        }

        static auto open(DevGpu<TApi> const& dev, std::optional<Native> borrowed, bool blocking) -> Native
        {
            if(borrowed && !blocking && TApi::isPerThread(*borrowed))
                fail(
                    "a non-blocking queue cannot use ",
                    TApi::name,
                    "'s per-thread stream, which is another stream on the library's threads: give it a stream of its "
                    "own");
            prepareReleases();
            if(borrowed)
            {
                detail::programHasStreams() = true;
                return *borrowed;
            }
            dev.makeCurrent();
            Native native{};
            detail::check<TApi>(TApi::streamCreate(&native), "create a stream");
            return native;
        }

        DevGpu<TApi> m_dev;
        Native m_native;
        bool m_owned;
        KeptAlive<TApi> m_kept{m_dev, m_native};
        HostTasks<TApi> m_hostTasks;
        //! Counts the steps that may write pageable memory, and those of them known to be done.
        std::atomic<std::uint64_t> m_hostWriters{0};
        std::atomic<std::uint64_t> m_finishedHostWriters{0};
        std::atomic<std::uint64_t> m_freeCount{0};
        std::atomic<bool> m_isClosed{false};
        //! Guards the next two.
        std::mutex m_mutex;
        std::vector<std::shared_ptr<void const>> m_keptWhileOpen;
        std::shared_ptr<ClockOrigin<TApi>> m_clock;
        //! Serialises the callers of a blocking queue. On any queue, it also tells whether the process has forked.
        TaskLine m_turns;
        std::shared_ptr<TaskLine> m_sweeper = std::make_shared<TaskLine>();
        std::shared_ptr<Stream> m_keptForEver;
    };
} // namespace alpaka::detail

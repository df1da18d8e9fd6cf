#pragma once

#include "alpaka/backend/gpu/RuntimePool.hpp"
#include "alpaka/backend/gpu/queue/HostTasks.hpp"
#include "alpaka/backend/gpu/queue/Timing.hpp"
#include "alpaka/runtime/KeptAlive.hpp"
#include "alpaka/runtime/Turns.hpp"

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

        //! Set by HeldSteps. Only the thread that has the turn may touch it.
        bool defersWaits = false;

        //! Uses the `borrowed` stream, if there is one, and never destroys it. Otherwise creates a stream.
        Stream(DevGpu<TApi> const& dev, std::optional<Native> borrowed, bool blocking)
            : m_dev(dev)
            , m_owned(!borrowed)
            , m_isBlocking(blocking)
            , m_native(open(dev, borrowed, blocking))
        {
        }

        Stream(Stream const&) = delete;
        auto operator=(Stream const&) -> Stream& = delete;

        ~Stream()
        {
            if(m_owned)
                m_release(m_native);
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
            if(m_process.isInherited())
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
            if(m_isBlocking)
                m_turns.runHere(work);
            else
                work();
        }

        //! `inTurn` as an object, for a blocking queue.
        [[nodiscard]] auto takeTurn() -> Turns::Turn
        {
            requireUsable();
            return Turns::Turn(m_turns);
        }

        //! Whether a call on this stream's queue must return only when its work is done.
        [[nodiscard]] auto callerMustWait() const -> bool
        {
            return m_isBlocking && !callerDefersWaits();
        }

        //! Call it before the program's work is queued.
        void noteWork()
        {
            ++m_calls;
            m_hostTasks.noteWork();
        }

        //! Keeps `owners` alive until the work now in the stream is done or, without a thread or memory, until a wait.
        void keep(OwnerList owners) noexcept
        {
            auto const sweep = [self = this->shared_from_this()] { self->m_kept.sweep(); };
            if(!owners.empty() && m_kept.add(std::move(owners), callerDefersWaits())
               && !succeeds([&] { m_sweeper->push(sweep); }))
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

        //! For work that CUDA refuses in the program's capture, and that ROCm would run at once instead.
        void requireNotCaptured(char const* work) const
        {
            bool capturing = false;
            if(detail::programHasStreams())
                detail::check<TApi>(TApi::streamIsCapturing(selected(), &capturing), "queue ", work);
            if(capturing)
                detail::fail(work, " cannot be part of the program's own stream capture: use alpaka::record");
        }

        //! Calls `issue(native stream)`, and tells the profiler how long that work takes.
        template<typename TIssue>
        void issueTimed(ProfileEntry const& profile, TIssue const& issue)
        {
            std::unique_lock lock(m_mutex);
            if(!m_clock)
                m_clock = std::make_shared<DeviceClock<TApi>>(m_dev, [] { return detail::activeProfiler()->now(); });
            lock.unlock();
            auto timing = std::make_shared<Timing<TApi>>(m_dev, m_clock, profile, this);
            OwnerList kept{timing};
            timing->around(m_native, issue);
            timing.reset();
            keep(std::move(kept));
        }

        void runHostTask(std::unique_ptr<Task> task)
        {
            requireUsable();
            requireNotCaptured("a host task, a copy from host to host or a wait for another back-end");
            m_kept.addCheckpoint();
            noteWork();
            m_hostTasks.enqueue(m_dev, selected(), std::move(task));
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
            runHostTask(detail::makeHostTask(std::move(waiter)));
        }

        void waitFor(Marker<TApi> const& marker)
        {
            requireUsable();
            m_kept.addCheckpoint();
            noteWork();
            auto const wait = [&](typename TApi::Event event) { return TApi::streamWaitEvent(selected(), event); };
            detail::check<TApi>(marker.ifStreamExists(wait), "make a queue wait for an event");
            ++m_eventWaits;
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

        //! Allocates from the device's pool in stream order. The device must be current.
        [[nodiscard]] auto allocateInOrder(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            m_pool = &RuntimePool<TApi>::opened(m_dev);
            auto const take = [&](void** block, std::size_t size) { return TApi::mallocAsync(block, size, m_native); };
            auto const free
                = [self = this->shared_from_this(), bytes](void* block) { self->freeInOrder(block, bytes); };
            return detail::allocateWith<TApi>("queue-ordered", bytes, alignment, take, free);
        }

        //! Frees memory from `mallocAsync` in stream order.
        void freeInOrder(void* block, std::size_t bytes) noexcept
        {
            // A library thread's free must not become part of the program's graph. A closed stream has no later chance.
            if(!m_isClosed && detail::onLibraryThread() && detail::isBeingCaptured<TApi>(selected()))
                return detail::callPrintingErrors([&] { freeAfterCapture(block, bytes); });
            detail::ignore<TApi>(TApi::freeAsync(block, selected()));
            ++m_freeCount;
            m_pool.load()->noteFree(bytes);
        }

        //! Frees what the library keeps for reuse, and lets the current device's idle streams run those frees. A busy
        //! stream is left alone, since its work may be waiting for the caller.
        static void makeRoom()
        {
            auto const device = detail::currentDevice<TApi>();
            auto idle = Registry<Stream>::living();
            std::erase_if(idle, [&](auto const& stream) { return !stream->hasOnlyFreesOn(device); });
            detail::tryToMakeRoom();
            // Freeing another device's memory may have selected that device.
            detail::ignore<TApi>(TApi::setDevice(device));
            for(auto const& stream : idle)
                if(stream->m_freeCount != 0)
                {
                    Marker<TApi> end(stream->m_dev);
                    end.record(stream->m_native);
                    end.await();
                }
        }

        [[nodiscard]] auto isIdle() -> bool
        {
            requireUsable();
            m_dev.makeCurrent();
            return m_turns.isIdle() && detail::isDone<TApi>(TApi::streamQuery(selected()));
        }

        //! A position in the stream, as the numbers of owners, host tasks, waits for events and all calls before it.
        struct Progress
        {
            std::uint64_t owners = 0;
            Ticket hostTasks = 0;
            std::uint64_t eventWaits = 0;
            std::uint64_t calls = 0;

            auto operator==(Progress const&) const -> bool = default;
        };

        [[nodiscard]] auto progress() -> Progress
        {
            return {m_kept.added(), m_hostTasks.count(), m_eventWaits, m_calls};
        }

        [[nodiscard]] auto hostTasks() const -> std::shared_ptr<TaskQueue> const&
        {
            return m_hostTasks.queue();
        }

        //! Waits for `marker`, which was recorded at `reached`.
        void finishUpTo(Progress const& reached, Marker<TApi> const& marker)
        {
            requireUsable();
            m_dev.makeCurrent();
            if(isRunningHere() && !m_hostTasks.haveEnded(reached.hostTasks))
                detail::failToWaitForLaterWork();
            if(mayNeedCallersCallback(reached) && !marker.isReached())
                failToWaitInHostTask();
            finish(reached, [&] { return TApi::eventSynchronize(marker.native()); }, Exceptions::areRethrown);
        }

        void wait()
        {
            inTurn([&] { finishAll(Exceptions::areRethrown); });
        }

        //! `wait`, unless an earlier one has covered all the work and released its owners.
        void waitIfPending()
        {
            if(m_calls != m_finishedCalls || !m_kept.isEmpty())
                wait();
        }

        //! For a caller that has an error already. Owners and the exceptions of host tasks are left for a later wait.
        void waitAfterError() noexcept
        {
            detail::callPrintingErrors([&] { detail::ignore<TApi>(TApi::streamSynchronize(selected())); });
        }

        //! Completes the pending work and releases its owners. A library thread does not wait for that.
        void close() noexcept
        {
            m_isClosed = true;
            m_self = this->shared_from_this();
            // In a forked child the stream is leaked: its locks and its work's owners belong to threads of the parent.
            if(m_process.isInherited())
                return;
            m_kept.close();
            // Deleters run on the sweeper, and so never under the caller's locks.
            bool const needsThread = detail::onLibraryThread() || m_kept.added() != 0;
            if(!needsThread || !succeeds([&] { m_sweeper->push(m_drain); }))
                detail::onLibraryThread() ? detail::callPrintingErrors([&] { releaseQueue().push(m_drain); }) : drain();
            m_sweeper->close();
        }

    private:
        enum class Exceptions
        {
            areRethrown,
            stay
        };

        //! False if the process has no thread or no memory left.
        template<typename TWork>
        static auto succeeds(TWork const& work) noexcept -> bool
        try
        {
            work();
            return true;
        }
        catch(...)
        {
            return false;
        }

        [[nodiscard]] auto callerDefersWaits() const -> bool
        {
            return m_turns.isRunningHere() && defersWaits;
        }

        //! Leaves the exceptions of host tasks to the events that cover them.
        void drain() noexcept
        {
            auto const lasting = std::move(m_self);
            // A deleter or a host task may have queued more.
            for(std::optional<Progress> drained; drained != progress();)
            {
                drained = progress();
                detail::callPrintingErrors([&] { inTurn([&] { finishAll(Exceptions::stay); }); });
            }
        }

        void freeAfterCapture(void* block, std::size_t bytes)
        {
            auto const free = [self = this->shared_from_this(), bytes](void** later)
            {
                if(*later != nullptr)
                    self->freeInOrder(*later, bytes);
                delete later;
            };
            // The block is handed over last, so that a lack of memory does not lead here again.
            std::shared_ptr<void*> holder(new void*(), free);
            OwnerList kept{holder};
            *std::exchange(holder, nullptr) = block;
            keep(std::move(kept));
        }

        [[nodiscard]] auto hasOnlyFreesOn(int device) -> bool
        {
            if(m_dev.getNativeHandle() != device || m_isClosed || m_process.isInherited() || isCaptured())
                return false;
            return (m_calls == m_finishedCalls && !detail::programHasStreams() && !isRunningHere())
                || detail::isDone<TApi>(TApi::streamQuery(m_native));
        }

        //! Whether the caller is another stream's host task, and the work up to `reached` may lie behind a callback.
        //! The runtime may not start that before the caller's has returned.
        [[nodiscard]] auto mayNeedCallersCallback(Progress const& reached) const -> bool
        {
            return detail::threadRole().ownerOfTask != nullptr && !isRunningHere() && !m_isBlocking
                && (!m_hostTasks.haveEnded(reached.hostTasks) || reached.eventWaits > m_finishedEventWaits);
        }

        [[noreturn]] static void failToWaitInHostTask()
        {
            detail::fail(
                "a host task of a non-blocking GPU queue cannot wait for a queue with a pending host task or wait for "
                "an event, since ",
                TApi::name,
                " may run one such task at a time: order the queues with wait(queue, event)");
        }

        //! Calls `synchronize`, which must wait for the work up to `reached`. Then releases that work's owners, and
        //! throws its first error.
        template<typename TSynchronize>
        void finish(Progress const& reached, TSynchronize synchronize, Exceptions ofHostTasks)
        {
            if(isRunningHere())
                return;
            FirstError first;
            first.attempt([&] { detail::check<TApi>(synchronize(), "finish the queued work"); });
            m_finishedEventWaits = larger(m_finishedEventWaits.load(), reached.eventWaits);
            m_finishedCalls = larger(m_finishedCalls.load(), reached.calls);
            m_kept.release(reached.owners);
            if(ofHostTasks == Exceptions::areRethrown)
                first.attempt([&] { hostTasks()->rethrowUpTo(reached.hostTasks); });
            first.rethrow();
        }

        void finishAll(Exceptions ofHostTasks)
        {
            if(m_hostTasks.callerHasQueuedWork())
                detail::failToWaitForLaterWork();
            if(isRunningHere())
                return;
            auto const writers = m_hostWriters.load();
            auto const reached = progress();
            if(mayNeedCallersCallback(reached) && !isIdle())
                failToWaitInHostTask();
            auto const synchronize = [&]
            {
                bool const hadWork = reached.calls > m_finishedCalls;
                auto const status = TApi::streamSynchronize(selected());
                // When the queue dies, a failure that a wait has seen, or the end of the runtime, is no news.
                if(!m_isClosed || (hadWork && status != TApi::shutDown))
                    return status;
                detail::ignore<TApi>(status);
                return TApi::success;
            };
            auto const chores = [&] { return m_freeCount + m_kept.checkpointCount(); };
            auto const choresBefore = chores();
            finish(reached, synchronize, ofHostTasks);
            m_finishedHostWriters = writers;
            // Waits again for frees or checkpoints that the library has queued meanwhile, to leave the stream idle.
            if(chores() != choresBefore && progress() == reached)
                finish(reached, synchronize, ofHostTasks);
            if(auto* const pool = m_pool.load())
                pool->limit();
        }

        //! The native stream, after making its device current where that matters: on a library thread, and for a
        //! borrowed stream, which may be the current device's default stream.
        [[nodiscard]] auto selected() const noexcept -> Native
        {
            if(!m_owned || detail::onLibraryThread())
                detail::ignore<TApi>(TApi::setDevice(m_dev.getNativeHandle()));
            return m_native;
        }

        static auto open(DevGpu<TApi> const& dev, std::optional<Native> borrowed, bool blocking) -> Native
        {
            if(borrowed && !blocking && TApi::isPerThread(*borrowed))
                fail(
                    "a non-blocking queue cannot use ",
                    TApi::name,
                    "'s per-thread stream, which is another stream on the library's threads: give it a stream of its "
                    "own");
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
        bool m_owned;
        bool m_isBlocking;
        ForkStamp m_process;
        Releaser<TApi, Native> m_release{m_dev.getNativeHandle(), &TApi::streamDestroy};
        HostTasks<TApi> m_hostTasks;
        std::shared_ptr<TaskQueue> m_sweeper = TaskQueue::make();
        //! Made in advance, so that `close` needs no memory.
        TaskQueue::Prepared m_drain = TaskQueue::prepare(detail::makeTask([this] { drain(); }));
        //! Keeps a closed stream alive until it is drained.
        std::shared_ptr<Stream> m_self;
        //! After all members whose construction may throw.
        Native m_native;
        KeptAlive<StreamEvents<TApi>> m_kept{{m_dev, m_native}};
        //! Count the calls that have queued work, and those of them that a wait has covered.
        std::atomic<std::uint64_t> m_calls{0};
        std::atomic<std::uint64_t> m_finishedCalls{0};
        std::atomic<std::uint64_t> m_eventWaits{0};
        std::atomic<std::uint64_t> m_finishedEventWaits{0};
        //! Counts the steps that may write pageable memory, and those of them known to be done.
        std::atomic<std::uint64_t> m_hostWriters{0};
        std::atomic<std::uint64_t> m_finishedHostWriters{0};
        std::atomic<std::uint64_t> m_freeCount{0};
        //! Null until the first allocation.
        std::atomic<RuntimePool<TApi>*> m_pool{nullptr};
        std::atomic<bool> m_isClosed{false};
        //! Guards the next two.
        std::mutex m_mutex;
        std::vector<std::shared_ptr<void const>> m_keptWhileOpen;
        std::shared_ptr<DeviceClock<TApi>> m_clock;
        //! Serialises the callers of a blocking queue.
        Turns m_turns;
    };
} // namespace alpaka::detail

#pragma once

#include "alpaka/backend/gpu/KeptAlive.hpp"

#include <atomic>
#include <optional>

namespace alpaka::detail
{
    //! The stream whose host task this thread is running.
    ALPAKA_PROCESS_WIDE inline thread_local void const* streamOfThisTask = nullptr;

    //! One of the runtime's streams, with its host tasks and what its work keeps alive. It may outlive its queue.
    template<typename TApi>
    class Stream : public std::enable_shared_from_this<Stream<TApi>>
    {
    public:
        using Native = typename TApi::Stream;

        //! Uses the caller's stream, if there is one, and leaves it to them.
        Stream(DevGpu<TApi> const& dev, std::optional<Native> borrowed)
            : m_dev(dev)
            , m_native(borrowed ? *borrowed : create(dev))
            , m_owned(!borrowed)
        {
        }

        Stream(Stream const&) = delete;
        auto operator=(Stream const&) -> Stream& = delete;

        ~Stream()
        {
            if(m_owned)
                releaseSafely<TApi>(
                    m_dev.getNativeHandle(),
                    [native = m_native] { ignore<TApi>(TApi::streamDestroy(native)); });
        }

        [[nodiscard]] auto device() const -> DevGpu<TApi>
        {
            return m_dev;
        }

        [[nodiscard]] auto native() const -> Native
        {
            return m_native;
        }

        [[nodiscard]] auto insideOwnTask() const -> bool
        {
            return streamOfThisTask == this;
        }

        //! Holds `owner` until the work that is now in the stream is done.
        void keep(std::shared_ptr<void const> owner)
        {
            if(m_kept.add(std::move(owner)))
                m_sweeper->push([self = this->shared_from_this()] { self->m_kept.sweep(); });
        }

        //! The runtime forbids its calls inside a callback, so the callback has a library thread run the task.
        template<typename TFunction>
        void runHostTask(TFunction function)
        {
            struct Pending
            {
                std::shared_ptr<TaskLine> line;
                void const* stream;
                HostTask<TFunction> task;
            };

            auto const callback = [](Native, typename TApi::Status status, void* data)
            {
                std::unique_ptr<Pending> const pending(static_cast<Pending*>(data));
                auto run = [task = std::move(pending->task), stream = pending->stream, status]() mutable
                {
                    streamOfThisTask = stream;
                    // After a device error the task would only see broken data.
                    if(status == TApi::success)
                        task();
                };
                pending->line->push(std::move(run));
                pending->line->waitFor(pending->line->mark());
            };
            m_kept.seal();
            auto pending = std::make_unique<Pending>(
                Pending{m_hostTasks, this, {std::make_unique<TFunction>(std::move(function))}});
            check<TApi>(TApi::streamAddCallback(selected(), callback, pending.get()), "queue a host task");
            static_cast<void>(pending.release()); // NOLINT(bugprone-unused-return-value): the callback owns it now.
            ++m_hostTaskCount;
        }

        void waitFor(Marker<TApi> const& marker)
        {
            m_kept.seal();
            check<TApi>(TApi::streamWaitEvent(selected(), marker.native()), "make a queue wait for an event");
            ++m_eventWaitCount;
        }

        //! Call it before a copy from host memory. A runtime that has `isPageable` may read such memory during the
        //! call, so this blocks while a host task, of this stream or behind an event, may have yet to write it.
        void beforeCopyFrom([[maybe_unused]] void const* source)
        {
            if constexpr(requires { &TApi::isPageable; })
                if(auto const queued = m_hostTaskCount + m_eventWaitCount;
                   queued != m_awaitedForCopy && streamOfThisTask == nullptr && TApi::isPageable(source))
                {
                    check<TApi>(TApi::streamSynchronize(selected()), "finish the queued work");
                    m_awaitedForCopy = queued;
                }
        }

        //! For memory from `mallocAsync`.
        void freeInOrder(void* block)
        {
            ignore<TApi>(TApi::freeAsync(block, selected()));
            ++m_freeCount;
        }

        [[nodiscard]] auto isIdle() const -> bool
        {
            return isDone<TApi>(TApi::streamQuery(selected()));
        }

        //! How far the stream has been filled.
        struct Progress
        {
            std::uint64_t owners = 0;
            TaskLine::Ticket hostTasks = 0;

            auto operator==(Progress const&) const -> bool = default;
        };

        [[nodiscard]] auto progress() -> Progress
        {
            return {m_kept.added(), m_hostTaskCount};
        }

        //! Calls `synchronize`, which waits for that much work; lets go of its owners; throws its first error.
        template<typename TSynchronize>
        void finish(Progress const& reached, TSynchronize synchronize)
        {
            if(insideOwnTask())
                return;
            std::exception_ptr error;
            try
            {
                check<TApi>(synchronize(), "finish the queued work");
            }
            catch(...)
            {
                error = std::current_exception();
            }
            m_kept.release(reached.owners);
            auto const ofHostTask = m_hostTasks->takeError(reached.hostTasks);
            rethrowIfAny(error ? error : ofHostTask);
        }

        void wait()
        {
            auto const synchronize = [&] { return TApi::streamSynchronize(selected()); };
            auto const chores = [&] { return m_freeCount + m_kept.sealed(); };
            auto const choresBefore = chores();
            auto const reached = progress();
            finish(reached, synchronize);
            // What the library has queued meanwhile must not leave an otherwise empty stream busy.
            if(chores() != choresBefore && progress() == reached)
                finish(reached, synchronize);
        }

        //! Completes the pending work and ends the stream's threads. A library thread leaves that to another.
        void close() noexcept
        {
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
                self->m_hostTasks->close();
            };
            if(!onLibraryThread && m_kept.added() == 0)
                return drain();
            m_sweeper->push(std::move(drain));
            if(!onLibraryThread)
                waitForDrain();
            m_sweeper->close(m_sweeper->isIdle());
        }

    private:
        //! The handle, for a call. A borrowed one may be the default stream, which means the current device's.
        [[nodiscard]] auto selected() const noexcept -> Native
        {
            if(!m_owned || onLibraryThread)
                ignore<TApi>(TApi::setDevice(m_dev.getNativeHandle()));
            return m_native;
        }

        //! Waits for the work, but only briefly for the deleters: they may need a lock that the caller holds.
        void waitForDrain() noexcept
        {
            try
            {
                ignore<TApi>(TApi::streamSynchronize(selected()));
            }
            catch(...) // NOLINT(bugprone-empty-catch): no handle is left to report a kernel's exception through.
            {
            }
            auto const deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{200};
            while(!m_sweeper->isIdle() && std::chrono::steady_clock::now() < deadline)
                std::this_thread::yield();
        }

        static auto create(DevGpu<TApi> const& dev) -> Native
        {
            dev.makeCurrent();
            Native native{};
            check<TApi>(TApi::streamCreate(&native), "create a stream");
            return native;
        }

        DevGpu<TApi> m_dev;
        Native m_native;
        bool m_owned;
        KeptAlive<TApi> m_kept{m_dev, m_native};
        std::atomic<TaskLine::Ticket> m_hostTaskCount{0};
        std::atomic<std::uint64_t> m_eventWaitCount{0};
        std::atomic<std::uint64_t> m_awaitedForCopy{0};
        std::atomic<std::uint64_t> m_freeCount{0};
        std::shared_ptr<TaskLine> m_hostTasks = std::make_shared<TaskLine>();
        std::shared_ptr<TaskLine> m_sweeper = std::make_shared<TaskLine>();
    };
} // namespace alpaka::detail

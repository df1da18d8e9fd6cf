#pragma once

#include "alpaka/backend/cpu/MemoryPool.hpp"
#include "alpaka/backend/gpu/ElementCopies.hpp"
#include "alpaka/backend/gpu/Event.hpp"
#include "alpaka/mem/HostCopy.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TApi>
        struct GpuQueueState
        {
            GpuQueueState(DevGpu<TApi> const& dev, std::optional<typename TApi::Stream> borrowed, bool blocking)
                : stream(std::make_shared<Stream<TApi>>(dev, borrowed, blocking))
            {
                Registry<Stream<TApi>>::add(stream);
            }

            GpuQueueState(GpuQueueState const&) = delete;
            auto operator=(GpuQueueState const&) -> GpuQueueState& = delete;

            ~GpuQueueState()
            {
                stream->close();
            }

            std::shared_ptr<Stream<TApi>> stream;
            PoolUser pool;
        };
    } // namespace detail

    template<typename TApi, typename TKind>
    class QueueGpu
    {
        using Native = typename TApi::Stream;
        using State = detail::GpuQueueState<TApi>;

    public:
        using Event = EventGpu<TApi>;
        static constexpr bool isBlocking = std::is_same_v<TKind, Blocking>;
        static_assert(isBlocking || std::is_same_v<TKind, NonBlocking>, "A queue is alpaka::Blocking or NonBlocking.");

        QueueGpu(DevGpu<TApi> const& dev) : m_spQueueImpl(std::make_shared<State>(dev, std::nullopt, isBlocking))
        {
        }

        //! Works on the caller's stream of `dev`, which must outlive the queue and its asynchronous buffers.
        QueueGpu(DevGpu<TApi> const& dev, Native stream)
            : m_spQueueImpl(std::make_shared<State>(dev, stream, isBlocking))
        {
        }

        //! The same for a stream of the current device.
        explicit QueueGpu(Native stream)
            : QueueGpu(PlatformGpu<TApi>::device(static_cast<std::size_t>(detail::currentDevice<TApi>())), stream)
        {
        }

        [[nodiscard]] auto stream() const -> detail::Stream<TApi>&
        {
            return *m_spQueueImpl->stream;
        }

        [[nodiscard]] auto device() const -> DevGpu<TApi>
        {
            return stream().device();
        }

        //! For the program. The library's own calls use `stream().native()`.
        [[nodiscard]] auto getNativeHandle() const -> Native
        {
            detail::programHasStreams() = true;
            return stream().native();
        }

        //! Calls `issue(native stream)` now; `keptAlive` lives until the work that it has queued is done.
        template<typename TIssue, typename TKeptAlive = detail::Nothing>
        void submit(TIssue const& issue, TKeptAlive&& keptAlive = {}) const
        {
            auto const issueAndFinish = [&]
            {
                device().makeCurrent();
                try
                {
                    issue(stream().native());
                }
                catch(...)
                {
                    isBlocking ? stream().settle() : keep(std::forward<TKeptAlive>(keptAlive));
                    throw;
                }
                isBlocking ? wait() : keep(std::forward<TKeptAlive>(keptAlive));
            };
            stream().inTurn(issueAndFinish);
        }

        //! A blocking queue runs it on the caller's thread, and so needs no callback.
        template<typename TFunction>
        void runHostTask(TFunction function) const
        {
            // The task may drop the last handle, even this one.
            auto const lasting = m_spQueueImpl->stream;
            if constexpr(isBlocking)
                lasting->inTurn(
                    [&]
                    {
                        lasting->device().makeCurrent();
                        lasting->wait();
                        TFunction(std::move(function))();
                        lasting->wait();
                    });
            else
                lasting->runHostTask(std::move(function));
        }

        template<typename TTarget, typename TSource, typename TOwners>
        void copy(TTarget const& target, TSource const& source, TOwners owners) const
        {
            // The runtime would block the caller.
            if constexpr(
                std::is_same_v<MemorySpace<TTarget>, space::Host> && std::is_same_v<MemorySpace<TSource>, space::Host>)
                runHostTask(
                    [=, kept = std::move(owners)]
                    {
                        static_cast<void>(kept);
                        detail::copyOnHost(target, source);
                    });
            else
                submit([&](Native) { detail::issueAnyCopy(*this, target, source); }, std::move(owners));
        }

        template<typename TTarget, typename TValue, typename TOwner>
        void fill(TTarget const& target, TValue const& value, TOwner owner) const
        {
            if constexpr(std::is_same_v<MemorySpace<TTarget>, space::Host>)
                runHostTask(
                    [=, kept = std::move(owner)]
                    {
                        static_cast<void>(kept);
                        detail::fillOnHost(target, value);
                    });
            else if(!device().reaches(target.data()))
                detail::fail("a queue of device ", device().getNativeHandle(), " cannot fill another device's memory");
            else if constexpr(sizeof(TValue) == 1)
            {
                auto const issue = [&](Native native)
                {
                    detail::issueSet(
                        device(),
                        native,
                        detail::planCopy(target, target),
                        detail::bitCast<std::byte>(value));
                };
                submit(issue, std::move(owner));
            }
            else
            {
                auto const raw = detail::bitCast<detail::RawElement<sizeof(TValue), alignof(TValue)>>(value);
                submit([&](Native) { detail::assignElements(*this, target, raw); }, std::move(owner));
            }
        }

        template<typename TOwner>
        void prefetch(void const* first, std::size_t bytes, TOwner owner) const
        {
            auto const issue = [&](Native native)
            {
                detail::check<TApi>(
                    TApi::prefetch(first, bytes, device().getNativeHandle(), native),
                    "prefetch memory");
            };
            // It is only a hint: without it, memory moves at the launch.
            if(device().facts().canPrefetch)
                submit(issue, std::move(owner));
        }

        //! Memory that is allocated and freed in queue order.
        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            auto const dev = device();
            // Plain memory is as safe, since freeing it waits for the device.
            if(!dev.facts().hasMemoryPools)
                return dev.allocate(bytes, alignment);
            dev.makeCurrent();
            auto const take
                = [&](void** block, std::size_t size) { return TApi::mallocAsync(block, size, stream().native()); };
            auto const free = [lasting = m_spQueueImpl->stream](void* block) { lasting->freeInOrder(block); };
            auto memory = detail::allocateWith<TApi>("queue-ordered", bytes, alignment, take, free);
            if constexpr(isBlocking)
                wait();
            return memory;
        }

        //! Lets go of memory from `allocate` without waiting for the work that uses it, as a plain free would.
        void dropInOrder(std::shared_ptr<void> memory) const
        {
            if(!device().facts().hasMemoryPools)
                stream().keep(std::move(memory));
        }

        //! Memory for queued work alone. End the lease once that is queued: later work then takes its turn on it.
        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> detail::PoolLease
        {
            // In queue order, so that replacing a smaller block does not wait for the device.
            auto const fresh = [&](std::size_t size, std::size_t /*outgrown*/) { return allocate(size, alignment); };
            return m_spQueueImpl->pool.borrow({.ofRuntime = true}, bytes, alignment, fresh);
        }

        void wait() const
        {
            stream().wait();
        }

        template<typename TEvent>
        void wait(TEvent const& event) const
        {
            if constexpr(isBlocking && !std::is_same_v<TEvent, Event>)
                runHostTask(event.waiter());
            else
                submit([&](Native) { detail::makeWait(stream(), event); });
        }

        [[nodiscard]] auto isIdle() const -> bool
        {
            return stream().isIdle();
        }

        friend auto operator==(QueueGpu const&, QueueGpu const&) -> bool = default;

        std::shared_ptr<State> m_spQueueImpl;

    private:
        template<typename TKeptAlive>
        void keep([[maybe_unused]] TKeptAlive&& keptAlive) const
        {
            if constexpr(!std::is_trivially_destructible_v<detail::Bare<TKeptAlive>>)
                stream().keep(std::make_shared<detail::Bare<TKeptAlive>>(std::forward<TKeptAlive>(keptAlive)));
        }
    };

    template<typename TApi, typename TKind>
    struct trait::QueueType<DevGpu<TApi>, TKind>
    {
        using type = QueueGpu<TApi, TKind>;
    };

    template<typename TApi>
    struct trait::Wait<DevGpu<TApi>>
    {
        void operator()(DevGpu<TApi> const& dev) const
        {
            std::exception_ptr error;
            for(auto const& stream : streamsOf(dev))
                try
                {
                    stream->wait();
                }
                catch(...)
                {
                    error = error ? error : std::current_exception();
                }
            detail::rethrowIfAny(error);
            // Also the program's own streams; but inside a host task that would never return.
            if(detail::threadRole().ownerOfTask != nullptr)
                return;
            dev.makeCurrent();
            detail::check<TApi>(TApi::deviceSynchronize(), "finish the queued work");
        }

        template<typename TEvent>
        void operator()(DevGpu<TApi> const& dev, TEvent const& event) const
        {
            for(auto const& stream : streamsOf(dev))
                detail::makeWait(*stream, event);
        }

    private:
        static auto streamsOf(DevGpu<TApi> const& dev)
        {
            auto streams = detail::Registry<detail::Stream<TApi>>::living();
            std::erase_if(streams, [&](auto const& stream) { return stream->device() != dev; });
            return streams;
        }
    };
} // namespace alpaka

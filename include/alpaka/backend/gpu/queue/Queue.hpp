#pragma once

#include "alpaka/backend/gpu/copy/ElementCopies.hpp"
#include "alpaka/backend/gpu/copy/Fills.hpp"
#include "alpaka/backend/gpu/queue/Erased.hpp"
#include "alpaka/backend/gpu/queue/Event.hpp"
#include "alpaka/backend/gpu/queue/HeldSteps.hpp"
#include "alpaka/backend/gpu/queue/Recorder.hpp"
#include "alpaka/mem/copy/HostCopy.hpp"
#include "alpaka/runtime/MemoryPool.hpp"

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
            PoolClient pool;
        };
    } // namespace detail

    //! The `Queue` of CUDA, HIP and the emulator, which stands for one stream.
    //!
    //! A non-blocking queue runs a host task on a thread of the library, while a callback holds up the stream. The
    //! runtime may run one callback at a time, and may need the device idle to free memory or to load a kernel. So:
    //! - Such a task may queue work. It gets an `Error` if it waits for another GPU queue that has a pending host task
    //!   or wait for an event, or if it copies to pageable memory on its own queue.
    //! - A wait for an event of the CPU or of another back-end also waits in a callback. It first waits for the host
    //!   tasks that the back-end's other queues already hold, since the event may lie behind them. The work before that
    //!   event must not queue a further host task on a non-blocking GPU queue and wait for it.
    //! - The runtime may read pageable memory during the call that queues a copy. That call therefore blocks while a
    //!   host task, a wait for an event or a copy to pageable memory may be pending. Inside a non-blocking queue's host
    //!   task it cannot block, and may read at once.
    template<typename TApi, typename TKind>
    class QueueGpu
    {
        using Native = typename TApi::Stream;
        using State = detail::GpuQueueState<TApi>;

    public:
        //! The type of its events.
        using Event = EventGpu<TApi>;
        //! Whether each call returns only when its work is done.
        static constexpr bool isBlocking = std::is_same_v<TKind, Blocking>;
        static_assert(isBlocking || std::is_same_v<TKind, NonBlocking>, "A queue is alpaka::Blocking or NonBlocking.");

        QueueGpu(DevGpu<TApi> const& dev) : m_spQueueImpl(std::make_shared<State>(dev, std::nullopt, isBlocking))
        {
        }

        //! Works on the caller's stream of `dev`, which must outlive the queue and its asynchronous buffers. A
        //! non-blocking queue throws `Error` for `cudaStreamPerThread` and `hipStreamPerThread`, which would be other
        //! streams on the library's threads.
        QueueGpu(DevGpu<TApi> const& dev, Native stream)
            : m_spQueueImpl(std::make_shared<State>(dev, stream, isBlocking))
        {
        }

        //! The same for a stream of the current device.
        explicit QueueGpu(Native stream)
            : QueueGpu(PlatformGpu<TApi>::device(static_cast<std::size_t>(detail::currentDevice<TApi>())), stream)
        {
        }

        //! The library's own state of the stream. Programs call `getNativeHandle` instead.
        [[nodiscard]] auto stream() const -> detail::Stream<TApi>&
        {
            return *m_spQueueImpl->stream;
        }

        //! What `getDev` returns.
        [[nodiscard]] auto device() const -> DevGpu<TApi>
        {
            return stream().device();
        }

        //! Null unless the calling thread is within `record` on this queue.
        [[nodiscard]] auto recorder() const -> detail::GpuRecorder<TApi>*
        {
            return static_cast<detail::GpuRecorder<TApi>*>(detail::findRecorder(m_spQueueImpl.get()));
        }

        //! Where the calling thread's work goes: during `record` that is a stream which is being captured.
        [[nodiscard]] auto native() const -> Native
        {
            auto* const recording = recorder();
            return recording != nullptr ? recording->stream() : stream().native();
        }

        //! The stream for the program's own runtime calls.
        //!
        //! Inside `record` it is a stream that is being captured, so a vendor's call on it becomes a step. Ask anew for
        //! each such call. Until the next step, a `wait` for any GPU throws, since ROCm allows none during a capture.
        //! From ROCm 6.2, `hipDeviceSynchronize`, `hipMemcpy` and `hipMemset` on any thread make `record` throw: use
        //! their asynchronous forms.
        //!
        //! You may also capture a non-blocking queue's stream yourself, and the library's threads then leave it alone:
        //! - Keep the graph's buffers alive. Scratch and temporaries become allocations of the graph, and the arguments
        //!   of a launch with `asConstant` last as long as the queue.
        //! - A host task, a copy from host to host and a graph of the library throw during the capture.
        //! - On ROCm 6.2 and 6.3, wait for the queue first. They end a capture when an earlier event of the stream is
        //!   queried, which a thread of the library may be doing.
        //! - If the program neither calls this function nor builds a queue on a stream of its own, it must capture
        //!   other streams in the thread-local or relaxed mode.
        [[nodiscard]] auto getNativeHandle() const -> Native
        {
            if(auto* const recording = recorder())
                return recording->lendStream();
            detail::programHasStreams() = true;
            return stream().native();
        }

        //! Calls `issue(native stream)` now; `keptAlive` lives until the work that it has queued is done.
        //! Every launch, copy and fill ends here.
        template<typename TIssue, typename TKeptAlive = detail::Nothing>
        void submit(TIssue const& issue, TKeptAlive&& keptAlive = {}, detail::Activity const& activity = {}) const
        {
            submitAs(
                detail::ProfileEntry::of(activity),
                issue,
                [&] { return ownerOf(std::forward<TKeptAlive>(keptAlive)); });
        }

        //! `submit` without its types. It calls `takeOwner` once if the work may outlast the call.
        void submitAs(
            detail::ProfileEntry const& profile,
            detail::CallRef<void, Native> issue,
            detail::CallRef<detail::Owner> takeOwner) const
        {
            auto* const recording = recorder();
            bool const waits = recording == nullptr && stream().callerMustWait();
            auto const issueAndFinish = [&]
            {
                device().makeCurrent();
                // Taken first: once the work is queued, nothing may fail.
                auto owners = waits ? detail::OwnerList{} : listOf(takeOwner());
                if(recording == nullptr)
                    stream().noteWork();
                try
                {
                    if(recording != nullptr)
                        recording->addStep(issue, profile);
                    else if(profile.row != nullptr && !stream().isCaptured())
                        stream().issueTimed(profile, issue);
                    else
                        issue(stream().native());
                }
                catch(...)
                {
                    waits ? stream().waitAfterError() : keep(recording, std::move(owners));
                    throw;
                }
                waits ? stream().wait() : keep(recording, std::move(owners));
            };
            recording != nullptr ? issueAndFinish() : stream().inTurn(issueAndFinish);
        }

        //! Holds `owner` until the work that has been queued so far is done.
        template<typename TOwner>
        void retain(TOwner owner) const
        {
            if(auto* const recording = recorder(); recording != nullptr || !stream().callerMustWait())
                keep(recording, listOf(ownerOf(std::move(owner))));
        }

        //! For `detail::CompoundStep`. A real runtime cannot take work back.
        [[nodiscard]] auto holdWork() const
            requires(isBlocking || TApi::emulated)
        {
            if constexpr(isBlocking)
                return detail::HeldSteps<TApi>(recorder() == nullptr ? &stream() : nullptr);
            else
                return detail::HeldWork(TApi::lineOf(stream().native()));
        }

        //! A blocking queue runs it on the caller's thread, and so needs no callback.
        template<typename TFunction>
        void runHostTask(TFunction function) const
        {
            // The task may drop the last handle, even this one.
            auto const lasting = m_spQueueImpl->stream;
            if(auto* const recording = recorder())
                recording->addHostStep(detail::makeTask(std::move(function)));
            else if constexpr(isBlocking)
                lasting->inTurn(
                    [&]
                    {
                        lasting->device().makeCurrent();
                        lasting->wait();
                        TFunction(std::move(function))();
                        lasting->wait();
                    });
            else
                lasting->runHostTask(detail::makeHostTask(std::move(function)));
        }

        //! Queues the copy of a `memcpy`.
        //!
        //! A copy with unlike strides, such as a transpose, is a kernel that moves tiles of 32 x 32 through shared
        //! memory. Between host and device, the host's side moves as it lies, through a temporary device buffer of the
        //! copy's size. Under a host compiler, or if that side is contiguous along no dimension, the copy engine moves
        //! one line of elements at a time instead, which is slow.
        //!
        //! The first copy between two GPUs enables peer access both ways where they have it, and on CUDA opens each
        //! one's pool to the other. Your own later `cudaDeviceEnablePeerAccess` then reports that it is enabled.
        template<typename TTarget, typename TSource, typename TOwners>
        void copy(TTarget const& target, TSource const& source, TOwners owners) const
        {
            auto const activity = detail::copyActivity(target, source);
            // The runtime would block the caller during a copy from host to host.
            if constexpr(
                std::is_same_v<MemorySpace<TTarget>, space::Host> && std::is_same_v<MemorySpace<TSource>, space::Host>)
                transferOnHost([=] { detail::copyOnHost(target, source); }, std::move(owners), activity);
            else
                submit([&](Native) { detail::issueAnyCopy(*this, target, source); }, std::move(owners), activity);
        }

        //! Queues a `fill` or `memset`. Where nvcc and hipcc use a kernel, a host compiler uses copies that each double
        //! the part that is done. Throws `Error` for another device's memory.
        template<typename TTarget, typename TValue, typename TOwner>
        void fill(TTarget const& target, TValue const& value, TOwner owner) const
        {
            auto const activity = detail::fillActivity(target);
            if constexpr(std::is_same_v<MemorySpace<TTarget>, space::Host>)
                transferOnHost([=] { detail::fillOnHost(target, value); }, std::move(owner), activity);
            else if(!device().reaches(target.data()))
                detail::fail("a queue of device ", device().getNativeHandle(), " cannot fill another device's memory");
            else
            {
                auto const given = detail::fillValueOf<TApi>(value);
                auto const issue = [&](Native) { detail::issueFill(*this, target, given); };
                submit(issue, detail::both(std::move(owner), detail::ownerOfFillValue(given)), activity);
            }
        }

        //! Asks the runtime to move managed memory to this device. In a graph it does nothing.
        template<typename TOwner>
        void prefetch(void const* first, std::size_t bytes, TOwner owner) const
        {
            auto const issue = [&](Native native)
            {
                detail::check<TApi>(
                    TApi::prefetch(first, bytes, device().getNativeHandle(), native),
                    "prefetch memory");
            };
            // It is only a hint: without it, memory moves at the launch. A capture would refuse it.
            if(device().facts().canPrefetch && !isInGraph())
                submit(issue, std::move(owner));
        }

        //! Memory that is allocated and freed in queue order.
        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            if(auto* const recording = recorder())
                return recording->allocate(bytes, alignment);
            auto const dev = device();
            // Plain memory is as safe, since freeing it waits for the device.
            if(!dev.facts().hasMemoryPools)
                return dev.allocate(bytes, alignment);
            dev.makeCurrent();
            auto memory = stream().allocateInOrder(bytes, alignment);
            if(stream().callerMustWait())
                finishWork();
            return memory;
        }

        //! `allocate` for memory that one step fills and reads, and so a graph's later steps may reuse.
        [[nodiscard]] auto allocateForStep(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            auto* const recording = recorder();
            return recording != nullptr ? recording->scratch(bytes, alignment) : allocate(bytes, alignment);
        }

        //! Releases memory from `allocate` without blocking. On a device without memory pools, freeing it here would
        //! wait for the work that uses it.
        void dropInOrder(std::shared_ptr<void> memory) const
        {
            if(!device().facts().hasMemoryPools && recorder() == nullptr)
                stream().keep(listOf(std::move(memory)));
        }

        //! Memory that only queued work may touch. End the lease as soon as that work is queued: later work on this
        //! queue then reuses the memory in queue order.
        [[nodiscard]] auto scratch(std::size_t bytes, std::size_t alignment) const -> detail::PoolLease
        {
            if(auto* const recording = recorder())
                return detail::PoolLease::outsidePool(recording->scratch(bytes, alignment));
            // The pool may free its block while the program's graph still uses it.
            if(stream().isCaptured())
                return detail::PoolLease::outsidePool(allocate(bytes, alignment));
            // In queue order, so that replacing a smaller block does not wait for the device.
            auto const fresh = [&](std::size_t size) { return allocate(size, alignment); };
            return m_spQueueImpl->pool.borrow({.ofRuntime = true}, bytes, alignment, fresh);
        }

        //! Whether work now becomes part of a graph: by `record`, or by the program's own capture.
        [[nodiscard]] auto isInGraph() const -> bool
        {
            return recorder() != nullptr || stream().isCaptured();
        }

        //! Whether the caller is one of the queue's own tasks, which cannot wait for what they queue.
        [[nodiscard]] auto isRunningCaller() const -> bool
        {
            return stream().isRunningHere();
        }

        //! What `wait(queue)` does.
        void wait() const
        {
            detail::requireNotRecording(*this, "a wait for the queue");
            finishWork();
        }

        template<typename TEvent>
        void wait(TEvent const& event) const
        {
            detail::requireNotRecording(*this, "a wait for an event");
            if constexpr(isBlocking && !std::is_same_v<TEvent, Event>)
                runHostTask(event.waiter());
            else
                submit([&](Native) { detail::makeWait(stream(), event); });
        }

        //! What `empty` returns.
        [[nodiscard]] auto isIdle() const -> bool
        {
            return stream().isIdle();
        }

        friend auto operator==(QueueGpu const&, QueueGpu const&) -> bool = default;

        //! The state that all copies of this queue share.
        std::shared_ptr<State> m_spQueueImpl;

    private:
        void finishWork() const
        {
            stream().requireUsable();
            device().makeCurrent();
            stream().wait();
        }

        //! Empty if there is nothing to keep alive.
        template<typename TKeptAlive>
        static auto ownerOf([[maybe_unused]] TKeptAlive&& keptAlive) -> detail::Owner
        {
            if constexpr(std::is_trivially_destructible_v<detail::Bare<TKeptAlive>>)
                return {};
            else
                return detail::ownedCopyOf(std::forward<TKeptAlive>(keptAlive));
        }

        static auto listOf(detail::Owner owner) -> detail::OwnerList
        {
            detail::OwnerList owners;
            if(owner)
                owners.push_back(std::move(owner));
            return owners;
        }

        void keep(detail::GpuRecorder<TApi>* recording, detail::OwnerList owners) const
        {
            recording != nullptr ? recording->keep(std::move(owners)) : stream().keep(std::move(owners));
        }

        template<typename TWork, typename TOwners>
        void transferOnHost(TWork const& work, TOwners owners, detail::Activity const& activity) const
        {
            auto task = detail::makeTask(work, std::move(owners));
            if(auto* const profiler = detail::activeProfiler())
                profiler->time(task, activity);
            runHostTask([kept = std::move(task)] { kept->run(); });
        }
    };

    template<typename TApi, typename TKind>
    struct trait::QueueType<DevGpu<TApi>, TKind>
    {
        using type = QueueGpu<TApi, TKind>;
    };
} // namespace alpaka

#pragma once

// All that the library asks of a back-end, in the order in which a new one can be built. Each step needs only those
// before it, and test/support/Conformance.hpp tests what each promises. Programs need not include this.
//
// Every call names its device or queue, so there is no current device. Launches receive typed jobs, and a host task may
// run on any thread, the caller's too.
//
// A device with a compiler pass of its own also needs a header in target/intrinsics/ that meets `detail::Intrinsics`.
//
// What follows the steps is optional, and so are the hooks of model/Backend.hpp and Hooks.hpp. A call that needs one of
// the concepts after step 7 does not compile for a back-end that lacks it.

#include "alpaka/backend/Hooks.hpp"
#include "alpaka/kernel/Warp.hpp"
#include "alpaka/launch/Exec.hpp"
#include "alpaka/launch/ForEach.hpp"
#include "alpaka/launch/Graph.hpp"

#include <concepts>

//! The concepts that a new back-end must meet. Programs do not need them.
namespace alpaka::contract
{
    //! Stand-ins for the types that a back-end's templates are given.
    namespace sample
    {
        struct Kernel
        {
        };

        using Owner = std::shared_ptr<void const>;
        using Size = std::size_t;

        template<typename TElem, typename TSpace>
        using Accessor
            = detail::BasicAccessorFor<TElem, detail::DynamicExtents<Size, 2>, TSpace, 1, detail::Layout::strided>;

        template<typename TTag>
        using Acc = TagToAcc<TTag, DimInt<1>, int>;

        template<typename TAcc>
        using Launch = alpaka::Launch<TAcc, false, 0>;

        using Captured = decltype(detail::captureAll());

        template<typename TAcc>
        using Args = decltype(detail::stageAll(std::declval<Launch<TAcc>&>(), Captured{}));

        template<typename TAcc>
        using IndexJob = detail::IndexJob<Launch<TAcc>, Kernel, Args<TAcc>, decltype(detail::indexSpaceOf(1))>;

        template<typename TAcc>
        using GridJob = detail::GridJob<Launch<TAcc>, Kernel, Args<TAcc>>;
    } // namespace sample

    //! Also specialise `trait::MemorySpace` and `trait::Alignment` for the device type, and `trait::StaticExtents` for
    //! its `detail::Allocation`. A default-constructed device is device 0.
    template<typename T>
    concept Device
        = std::regular<T> && requires(T const& dev, typename T::Platform const& platform, sample::Size size) {
              requires std::same_as<typename T::Platform::Device, T>;
              { platform.deviceCount() } -> std::same_as<sample::Size>;
              // Throws an Error unless the index is below `deviceCount()`.
              { platform.device(size) } -> std::same_as<T>;
              { dev.getNativeHandle() } -> std::same_as<int>;
              { dev.name() } -> std::same_as<std::string>;
              { dev.memBytes() } -> std::same_as<sample::Size>;
              { dev.freeMemBytes() } -> std::same_as<sample::Size>;
              { dev.warpSize() } -> std::same_as<sample::Size>;
              dev.reset();
              // Takes bytes and an alignment. Throws an Error if memory is short.
              { dev.allocate(size, size) } -> std::same_as<std::shared_ptr<void>>;
              // Takes the bytes of a row and of an element. Returns the row's bytes unless the device `padsRows`.
              { dev.rowPitch(size, size) } -> std::same_as<sample::Size>;
              typename std::bool_constant<T::padsRows>;
              // Whether its launches are checked even if the program does not ask for that.
              typename std::bool_constant<T::alwaysChecked>;
          };

    //! Copies refer to the same event. An event that has never been enqueued is complete.
    template<typename T, typename TQueue>
    concept Event
        = std::copyable<T> && std::constructible_from<T, Dev<TQueue>> && requires(T const& event, TQueue const& queue) {
              // The state that all copies of the event share.
              event.m_spEventImpl;
              { event.device() } -> std::same_as<Dev<TQueue>>;
              event.enqueueOn(queue);
              { event.isComplete() } -> std::same_as<bool>;
              event.wait();
          };

    //! Runs work in order. Copies refer to the same queue, and destroying the last one finishes the pending work.
    //! `trait::QueueType` names the type.
    template<typename T>
    concept Queue = std::copyable<T> && std::constructible_from<T, Dev<T>> && Event<typename T::Event, T>
        && requires(T const& queue, typename T::Event const& event, void (*task)()) {
               // Points to the state that all copies of the queue share. That address identifies the queue.
               queue.m_spQueueImpl;
               // Whether each call returns only once its work is done. A non-blocking queue may also block.
               typename std::bool_constant<T::isBlocking>;
               { queue.device() } -> std::same_as<Dev<T>>;
               // Takes any callable. Its exception is thrown by this call or by the next `wait`.
               queue.runHostTask(task);
               queue.wait();
               // Later work waits for the event.
               queue.wait(event);
               { queue.isIdle() } -> std::same_as<bool>;
           };

    //! The accessors have been checked: they have the same extents, none 0, and do not overlap. The queue must keep
    //! `owner` alive until the work is done.
    template<typename T>
    concept TransferQueue = Queue<T>
        && requires(T const& queue,
                    sample::Accessor<int, MemorySpace<T>> const& device,
                    sample::Accessor<int, space::Host> const& host,
                    sample::Owner owner,
                    sample::Size size) {
               queue.copy(device, host, owner);
               queue.copy(host, device, owner);
               queue.copy(device, device, owner);
               // Sets each element, or each byte.
               queue.fill(device, 1, owner);
               queue.fill(device, std::byte{1}, owner);
               // Like the device's `allocate`, but the memory lasts until the work queued before its release is done.
               { queue.allocate(size, size) } -> std::same_as<std::shared_ptr<void>>;
           };

    //! What the threads of one block do together. `forEach` gets a default-constructed block, and needs only `pause`
    //! and `fence`.
    template<typename T>
    concept Block = std::semiregular<T> && requires(T const& block, bool vote, std::uint32_t word, int n) {
        // Called after each atomic, so that threads which share a host thread can yield to each other.
        block.pause();
        // Orders memory accesses for the block's threads; `fence<false>` does so for all threads.
        block.template fence<true>();
        // The shared memory that the launch has set aside: `launch.shared.bytes` long, and aligned to 128.
        { block.dynShared() } -> std::same_as<void*>;
        block.sync();
        // A barrier that counts the votes.
        { block.syncCount(vote) } -> std::same_as<int>;
        // `warpSize()` if that is the same on all devices, and else 0.
        block.fixedWarpSize;
        { block.warpSize() } -> std::same_as<int>;
        { block.activeLanes() } -> std::unsigned_integral;
        { block.ballot(vote) } -> std::unsigned_integral;
        // Returns `word` of the lane that `n` selects. The last argument is the width of a group of lanes.
        { block.template shuffle<detail::Shuffle::index>(word, n, n) } -> std::same_as<std::uint32_t>;
    };

    //! One shared variable for each pair of storage type and id. The kernel's compiler may declare it, or the back-end
    //! may take it from memory that it has set aside before the launch, as `detail::BlockMemory` does. A back-end that
    //! can do neither says `hasOnlyDynamicShared`. Its kernels then have no shared variables and no block collectives.
    template<typename T>
    concept BlockWithVariables = requires(T const& block) {
        { block.template sharedVar<int, 0>() } -> std::same_as<void*>;
    };

    //! `exists` is false for the block of `forEach`, whose atomics are never plain.
    template<typename T>
    concept BlockThatTakesTurns = requires(T const& block) {
        { block.exists() } -> std::same_as<bool>;
    };

    //! A `Block` that also has the members which the back-end's own claims call for.
    template<typename T, typename TTag, typename TBackend = trait::Backend<TTag>>
    concept BlockOf = Block<T> && (BlockWithVariables<T> || !detail::HasSharedVariables<TTag>)
        && (BlockThatTakesTurns<T> || !(TBackend::threadsTakeTurns || TBackend::blocksTakeTurns));

    //! clang lets no host code name a device function, so only the conformance test's kernel checks a GPU's block.
    template<typename TTag>
    concept HiddenFromHost =
#if defined(__clang__)
        detail::RunsDeviceCode<TTag>;
#else
        false;
#endif

    //! Step 1. `trait::Backend<Tag>` has `using Device`. Then `getDevByIdx` and `allocBuf` work.
    template<typename TTag>
    concept HasDevices = concepts::Tag<TTag> && Device<Dev<TTag>>;

    //! Step 2. The back-end has both kinds of queue, with host tasks and events. Then `wait` works.
    template<typename TTag>
    concept HasQueues
        = HasDevices<TTag> && Queue<alpaka::Queue<TTag, Blocking>> && Queue<alpaka::Queue<TTag, NonBlocking>>;

    //! Step 3. Its queues copy, fill and allocate. Then `memcpy`, `fill`, `makeBuf` and `allocAsyncBuf` work.
    template<typename TTag>
    concept HasTransfers = HasQueues<TTag> && TransferQueue<alpaka::Queue<TTag, Blocking>>
        && TransferQueue<alpaka::Queue<TTag, NonBlocking>>;

    //! Step 4. `Acc` derives from `detail::AccBase`. A launch has been checked and is not empty. The back-end calls
    //! `job.run(index, resources)` for each index, with the ThreadResources that `job.needs` asks for, and keeps the
    //! last argument, the captured kernel arguments, alive until then. This step gives `forEach` and `transform`.
    template<typename TTag, typename TBackend = trait::Backend<TTag>>
    concept HasForEach = HasTransfers<TTag>
        && requires(alpaka::Queue<TTag, Blocking> const& queue,
                    sample::IndexJob<detail::ForEachAcc<sample::Acc<TTag>>> const& job,
                    sample::Launch<detail::ForEachAcc<sample::Acc<TTag>>>& launch) {
               // Whether a block's threads, and a grid's blocks, share one host thread: then atomics among them are
               // plain.
               typename std::bool_constant<TBackend::threadsTakeTurns>;
               typename std::bool_constant<TBackend::blocksTakeTurns>;
               TBackend::launchIndices(queue, job, launch, sample::Captured{});
           };

    //! Step 5. As step 4, but the back-end calls `job.run(Acc(place, block), resources)` for each thread. `place` is
    //! `job.origin()` with the indices of the block and the thread filled in. This step gives `exec`.
    template<typename TTag, typename TBackend = trait::Backend<TTag>>
    concept HasBlocks = HasForEach<TTag>
        && (HiddenFromHost<TTag> || BlockOf<typename sample::Acc<TTag>::AccBlock, TTag>)
        && requires(alpaka::Queue<TTag, Blocking> const& queue,
                    Dev<TTag> const& dev,
                    sample::GridJob<sample::Acc<TTag>> const& job,
                    sample::Launch<sample::Acc<TTag>>& launch) {
               // The largest block that any device of this back-end allows.
               typename std::integral_constant<sample::Size, TBackend::maxBlockThreads>;
               { TBackend::limits(dev) } -> std::convertible_to<detail::Limits>;
               {
                   TBackend::template attributes<sample::GridJob<sample::Acc<TTag>>>(dev)
               } -> std::same_as<KernelFunctionAttributes>;
               TBackend::launchGrid(queue, job, launch, sample::Captured{});
           };

    //! Step 6. The algorithms are built from launches and these three calls.
    template<typename TTag>
    concept HasAlgorithms = HasBlocks<TTag>
        && requires(alpaka::Queue<TTag, NonBlocking> const& queue, Dev<TTag> const& dev, sample::Owner owner) {
               // The most threads that run at once. Each has a `slot` below this.
               { trait::Backend<TTag>::slotCount(dev) } -> std::same_as<sample::Size>;
               // Keeps `owner` alive until the work queued so far is done.
               queue.retain(owner);
               // Whether the caller is one of the queue's host tasks, and so cannot wait for it.
               { queue.isRunningCaller() } -> std::same_as<bool>;
           };

    //! Step 7. While `recorder()` is not null, the queue hands its work to the recorder, `allocate` returns memory that
    //! the graph owns, and waits and events call `detail::requireNotRecording`. `trait::GraphType` names the graph.
    template<typename TTag>
    concept HasGraphs
        = HasAlgorithms<TTag> && requires(alpaka::Queue<TTag, NonBlocking> const& queue, void (*function)()) {
              { queue.recorder() } -> std::convertible_to<detail::Recorder*>;
              { GraphOf<TTag>::record(queue, function) } -> std::semiregular;
              GraphOf<TTag>{}.enqueueOn(queue);
          };

    //! For `allocMappedBuf`: host memory that the platform's devices reach. It takes bytes and an alignment.
    template<typename TTag>
    concept HasMappedMemory = requires(sample::Size size) {
        { Platform<TTag>::allocateMapped(size, size) } -> std::same_as<std::shared_ptr<void>>;
    };

    //! For `deviceView` and `getPtrDev` on a device other than the host: the address at which it sees mapped memory.
    template<typename TTag>
    concept MapsHostAddresses = requires(Dev<TTag> const& dev, void const* pinned) {
        { dev.mapHostAddress(pinned) } -> std::same_as<void*>;
    };

    //! For `allocManagedBuf` and `prefetch`.
    template<typename TTag>
    concept HasManagedMemory
        = requires(alpaka::Queue<TTag, NonBlocking> const& queue, void* first, sample::Size size, sample::Owner owner) {
              { Platform<TTag>::allocateManaged(size, size) } -> std::same_as<std::shared_ptr<void>>;
              queue.prefetch(first, size, owner);
          };

    //! For other back-ends' queues to wait for an event: a callable that blocks until its current mark is reached.
    template<typename TTag>
    concept HasWaiters = requires(alpaka::Event<TTag> const& event) { event.waiter()(); };

    // Hooks whose concepts or defaults stand beside the code that uses them:
    //
    // Of the back-end
    //   runsDeviceCode      A GPU's compiler builds its kernels: `detail::RunsDeviceCode`.
    //   interleavesScratch  Neighbouring threads' scratch elements lie side by side: `detail::InterleavesScratch`.
    //   widestLoadBytes     Sets `simdWidth`, and widens transforms and reductions: `detail::HasWideLoads`.
    //   tryTransform        May run a transform in a faster way, and says if it did: launch/Transform.hpp.
    //
    // Of the device
    //   KernelTag  The tag for the kernels of runtime/ElementKernels.hpp: `detail::RunsLibraryKernels`.
    //
    // Specialised for the device
    //   trait::Wait          `wait(dev)` and `wait(dev, event)`.
    //   detail::TextureUnit  Samples textures in hardware.
    //
    // Specialised for the tag
    //   detail::GlobalStorage  Keeps a `DevGlobal` in the device's own memory: GlobalStorage.hpp.
    //
    // Of the block. Kernels probe for these in place, since to clang a concept is host code.
    //   syncWarp()                           Without it, a ballot must order a warp's memory accesses.
    //   isDivergent()                        A `bool&` or `int&` of the calling thread, initially false. It is set
    //                                        inside a block's loop, to refuse collectives there.
    //   beforeAtomic(address, bytes, local)  Is told of each atomic, and whether only the block competes for it.
    //   site                                 Is set to the CallSite of each barrier, vote and shuffle.
} // namespace alpaka::contract

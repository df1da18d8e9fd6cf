#pragma once

// Tags, the back-ends that they name, and the concepts by which generic code finds a back-end's optional hooks.
// backend/Contract.hpp lists what is required.

#include "alpaka/model/Device.hpp"

#include <memory>

namespace alpaka
{
    namespace concepts
    {
        //! An empty type that names a back-end, such as `TagCpuSerial`. Its static `get_name()` returns that name. The
        //! library's tags exist in every build, whether their back-ends are enabled or not.
        template<typename T>
        concept Tag = std::is_empty_v<T> && requires { T::get_name(); };

        //! An accelerator, which is a back-end with a rank and an index type. A kernel's `acc` is one.
        template<typename T>
        concept Acc = Tag<typename detail::Bare<T>::AccTag>;
    } // namespace concepts

    namespace trait
    {
        //! Everything that a back-end provides. Only a new back-end specialises it; `contract` lists the members.
        template<typename TTag, typename TSfinae = void>
        struct Backend
        {
            static_assert(
                detail::alwaysFalse<TTag>,
                "This is not the tag of an enabled back-end. Define its ALPAKA_ACC_..._ENABLED macro, or link its "
                "CMake target.");
        };
    } // namespace trait

    //! The tag of an accelerator's back-end.
    template<typename TAcc>
    using AccToTag = typename detail::Bare<TAcc>::AccTag;
} // namespace alpaka

namespace alpaka::detail
{
    template<typename TAccOrTag>
    struct TagOfType
    {
        using type = TAccOrTag;
    };

    template<concepts::Acc TAcc>
    struct TagOfType<TAcc>
    {
        using type = AccToTag<TAcc>;
    };

    template<typename TAccOrTag>
    using TagOf = typename TagOfType<TAccOrTag>::type;

    template<typename TAccOrTag>
    using BackendOf = trait::Backend<TagOf<TAccOrTag>>;

    //! `adopt` sets up a queue that `makeQueue` has made for this tag.
    template<typename TTag, typename TQueue>
    concept AdoptsQueues = requires(TQueue const& queue) { BackendOf<TTag>::adopt(queue); };

    //! Whether kernels may declare shared variables. With `hasOnlyDynamicShared`, a block has just the memory that its
    //! launch asks for.
    template<typename TAccOrTag>
    concept HasSharedVariables = !requires { requires BackendOf<TAccOrTag>::hasOnlyDynamicShared; };

    //! `residentBlocks` takes a block's threads and bytes of dynamic shared memory, and tells how many such blocks of a
    //! GridJob the device runs at once.
    template<typename TTag, typename TJob>
    concept TellsResidentBlocks = requires(Dev<TTag> const& dev, std::size_t size) {
        BackendOf<TTag>::template residentBlocks<TJob>(dev, size, size);
    };

    //! Whether one core runs all threads of a block in turn. They can then read each other's local variables, and one
    //! thread does their common work faster than all.
    template<typename TAccOrTag>
    concept HasSerialBlocks = requires { requires Dev<TAccOrTag>::hasSerialBlocks; };

    //! `notePadding` learns of a new buffer's first byte, its rows, the bytes of each and their pitch.
    template<typename TDev>
    concept NotesPadding = requires(TDev const& dev, void* first, std::size_t n) { dev.notePadding(first, n, n, n); };

    //! `checkTexture` throws for a texture whose extents the device does not allow.
    template<typename TDev, typename TElem, typename TDim>
    concept ChecksTextures
        = requires(TDev const& dev, Sizes<TDim> const& extents) { dev.template checkTexture<TElem>(extents); };

    //! `hasAllocated` tells whether an owner holds memory from the device's `allocate`. MPI gets only that as it is.
    template<typename TDev>
    concept KnowsItsAllocations = requires(std::shared_ptr<void const> const& owner) { TDev::hasAllocated(owner); };

    //! `scratch` takes bytes and an alignment, and returns a PoolLease for the work that is queued while that lives.
    template<typename TQueue>
    concept LendsScratch = requires(TQueue const& queue, std::size_t size) { queue.scratch(size, size); };

    //! `copyAtOnce` copies between two accessors during the call, whatever work is pending.
    template<typename TQueue, typename TView>
    concept CopiesAtOnce = requires(TQueue const& queue, TView const& view) { queue.copyAtOnce(view, view); };

    //! While the result of `holdWork` lives, new work waits. It is dropped if an exception ends that scope.
    template<typename TQueue>
    concept HoldsWork = requires(TQueue const& queue) { queue.holdWork(); };

    //! `submit` takes a function, an owner to keep alive and an Activity. It calls the function at once, with any
    //! handles of its own, and makes one step of what that launches on the queue. The device's `reaches` tells whether
    //! its kernels can use an address, which may be another device's.
    template<typename TQueue>
    concept SubmitsLaunches = requires(TQueue const& queue, void (*issue)(...), std::shared_ptr<void> const& owner) {
        queue.submit(issue, owner, {});
        queue.device().reaches(owner.get());
    };

    //! `recorder` gives the Recorder of the calling thread on this queue, or null.
    template<typename TQueue>
    concept CanRecord = requires(TQueue const& queue) { queue.recorder(); };

    //! `isInGraph` tells whether new work becomes part of a graph, also of one that the program captures by itself.
    template<typename TQueue>
    concept TellsIfInGraph = requires(TQueue const& queue) { queue.isInGraph(); };
} // namespace alpaka::detail

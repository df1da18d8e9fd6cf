#pragma once

// Shared memory, barriers and fences.

#include "alpaka/kernel/Atomics.hpp"
#include "alpaka/mem/accessor/BasicAccessor.hpp"

namespace alpaka
{
    //! Makes syncBlockThreadsPredicate return 1 if the predicate is true in all threads, and else 0.
    struct BlockAnd
    {
    };

    //! Makes syncBlockThreadsPredicate return 1 if the predicate is true in any thread, and else 0.
    struct BlockOr
    {
    };

    //! Makes syncBlockThreadsPredicate return the number of threads whose predicate is true.
    struct BlockCount
    {
    };

    //! The argument of mem_fence, which says which threads see the caller's accesses in order.
    namespace memory_scope
    {
        //! The threads of the caller's block.
        struct Block
        {
        };

        //! All threads of the caller's launch.
        struct Grid
        {
        };

        //! All threads on the device.
        struct Device
        {
        };
    } // namespace memory_scope

    namespace detail
    {
        //! The alignment of dynamic shared memory, on every back-end.
        inline constexpr std::size_t dynSharedAlignment = 128;

        //! The accessor of a shared array or view. It is aligned to 16 bytes, for loads and stores of packs.
        template<typename TElem, typename TExtents, bool Checked>
        using SharedAccessor
            = BasicAccessorFor<TElem, TExtents, space::Shared, 16, Layout::dense, Mode::plain, Checked>;

        //! Whether the arrays that a kernel declares get checked accessors: because the caller, the device or a checked
        //! `forEachBlock` asks for that.
        template<typename TAcc, bool Checked>
        inline constexpr bool checksDeclared
            = Checked || Dev<TAcc>::alwaysChecked || requires { requires TAcc::isChecked; };

        //! Storage for `Count` objects of `T`, on which no constructor runs.
        template<typename T, std::size_t Count = 1, std::size_t Alignment = alignof(T)>
        struct alignas(larger(Alignment, alignof(T))) Uninitialized
        {
            unsigned char bytes[sizeof(T) * larger<std::size_t>(Count, 1)];
        };
    } // namespace detail

    //! Returns a reference to an uninitialised `T` that all threads of the block share.
    //! Each block has one such object for each type and `Id`, and every call gives the same one. `__COUNTER__` serves
    //! as an `Id`. The call is not a barrier, and does not compile in forEach.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, std::size_t Id, concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto declareSharedVar(TAcc const& acc) -> T&
    {
        static_assert(
            detail::HasSharedVariables<TAcc>,
            "This back-end has no shared variables: pass alpaka::declareSharedView to the launch.");
        return *static_cast<T*>(detail::blockOf(acc).template sharedVar<detail::Uninitialized<T>, Id>());
    }

    //! Returns the accessor of an uninitialised array with the extents `Sizes` that all threads of the block share.
    //! `Id` is as in declareSharedVar. For extents that are known only at run time, pass declareSharedView to the
    //! launch. The accessor checks its bounds with ALPAKA_CHECKED, on the emulator and in a checked forEachBlock, but
    //! not for `exec<Tag, true>` alone.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, std::size_t Id, std::size_t... Sizes, concepts::Acc TAcc, bool Checked = ALPAKA_CHECKED>
    [[nodiscard]] ALPAKA_FN_HOT auto declareSharedArray(TAcc const& acc)
    {
        static_assert(
            ((Sizes != dynamic) && ...),
            "declareSharedArray needs static sizes: launch with tileWorkDiv, or pass declareSharedView as an "
            "argument.");
        static_assert(
            detail::HasSharedVariables<TAcc>,
            "This back-end has no shared variables: pass alpaka::declareSharedView to the launch.");
        using Shape = Extents<Idx<TAcc>, Sizes...>;
        using Storage = detail::Uninitialized<T, detail::staticCount<Shape>(), 16>;
        auto* const first = static_cast<T*>(detail::blockOf(acc).template sharedVar<Storage, Id>());
        using Shared = detail::SharedAccessor<T, Shape, detail::checksDeclared<TAcc, Checked>>;
        return Shared(detail::Trusted{}, first, Shape{}.toVec());
    }

    //! Returns the address of the block's dynamic shared memory, which is aligned to 128 bytes.
    //! trait::BlockSharedMemDynSizeBytes sets its size.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto getDynSharedMem(TAcc const& acc) -> T*
    {
        static_assert(
            alignof(T) <= detail::dynSharedAlignment,
            "Dynamic shared memory is aligned to 128 bytes: use declareSharedVar for this type.");
        return static_cast<T*>(detail::blockOf(acc).dynShared());
    }

    //! Waits until all threads of the block have reached this call, and makes their writes visible to each other.
    //! Threads that have returned from the kernel do not count, but see threadSlot. Leave out `site`, which is the
    //! caller's file and line for error messages. It does not compile in forEach.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT void syncBlockThreads(TAcc const& acc, detail::CallSite site = detail::CallSite())
    {
        detail::blockAt(acc, site).sync();
    }

    //! Waits as syncBlockThreads does, and returns the threads' predicates combined by `TOp`.
    //! `TOp` is BlockAnd, BlockOr or BlockCount.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TOp, concepts::Acc TAcc>
    ALPAKA_FN_HOT auto syncBlockThreadsPredicate(
        TAcc const& acc,
        int predicate,
        detail::CallSite site = detail::CallSite()) -> int
    {
        if constexpr(std::is_same_v<TOp, BlockAnd>)
            return detail::blockAt(acc, site).syncCount(predicate == 0) == 0 ? 1 : 0;
        else if constexpr(std::is_same_v<TOp, BlockOr>)
            return detail::blockAt(acc, site).syncCount(predicate != 0) != 0 ? 1 : 0;
        else
        {
            static_assert(std::is_same_v<TOp, BlockCount>, "The operation is BlockAnd, BlockOr or BlockCount.");
            return detail::blockAt(acc, site).syncCount(predicate != 0);
        }
    }

    //! Makes other threads see the caller's earlier accesses to memory before its later ones.
    //! The scope, from alpaka::memory_scope, says which threads. It waits for none of them, and works in forEach too.
    //! One of alpaka::mem_order may precede the scope; all but `relaxed` give this full fence.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc, typename TScope>
    ALPAKA_FN_HOT void mem_fence(TAcc const& acc, TScope const& /*scope*/)
    {
        constexpr bool blockOnly = std::is_same_v<TScope, memory_scope::Block>;
        static_assert(
            blockOnly || std::is_same_v<TScope, memory_scope::Grid> || std::is_same_v<TScope, memory_scope::Device>,
            "The scope of a fence is memory_scope::Block{}, Grid{} or Device{}.");
        acc.m_block.template fence<blockOnly>();
    }

    template<concepts::Acc TAcc, bool Releases, bool Acquires, typename TScope>
    ALPAKA_FN_HOT void mem_fence(
        [[maybe_unused]] TAcc const& acc,
        mem_order::Order<Releases, Acquires> /*order*/,
        [[maybe_unused]] TScope const& scope)
    {
        if constexpr(Releases || Acquires)
            alpaka::mem_fence(acc, scope);
    }
} // namespace alpaka

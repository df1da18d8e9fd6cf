#pragma once

// Shared memory, barriers and fences. Threads that have returned from the kernel no longer count at a barrier.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/mem/accessor/BasicAccessor.hpp"

namespace alpaka
{
    struct BlockAnd
    {
    };

    struct BlockOr
    {
    };

    struct BlockCount
    {
    };

    namespace memory_scope
    {
        struct Block
        {
        };

        struct Grid
        {
        };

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

    //! One uninitialised `T` per block and `Id`, the same on every call. No barrier is implied.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, std::size_t Id, concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto declareSharedVar(TAcc const& acc) -> T&
    {
        static_assert(
            detail::HasSharedVariables<TAcc>,
            "This back-end has no shared variables: pass alpaka::declareSharedView to the launch.");
        return *static_cast<T*>(detail::blockOf(acc).template sharedVar<detail::Uninitialized<T>, Id>());
    }

    //! The accessor of one uninitialised array per block and `Id`.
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

    //! The block's area whose size `trait::BlockSharedMemDynSizeBytes` gives.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto getDynSharedMem(TAcc const& acc) -> T*
    {
        static_assert(
            alignof(T) <= detail::dynSharedAlignment,
            "Dynamic shared memory is aligned to 128 bytes: use declareSharedVar for this type.");
        return static_cast<T*>(detail::blockOf(acc).dynShared());
    }

    //! Waits for the block's other threads, and makes their writes visible.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT void syncBlockThreads(TAcc const& acc, detail::CallSite site = detail::CallSite())
    {
        detail::blockAt(acc, site).sync();
    }

    //! A barrier that combines the threads' votes: 0 or 1 for `BlockAnd` and `BlockOr`, their number for `BlockCount`.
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

    //! Orders the caller's memory accesses as the threads of that `memory_scope` see them.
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
} // namespace alpaka

#pragma once

#include "alpaka/core/Atomic.hpp"
#include "alpaka/kernel/Accelerator.hpp"

namespace alpaka
{
    //! The last argument of an atomic function, which says who else may update the value meanwhile.
    //! A narrower one can be faster. In forEach, every atomic function acts as with `Grids`.
    namespace hierarchy
    {
        //! The threads of one block.
        struct Threads
        {
        };

        //! All blocks of the grid.
        struct Blocks
        {
        };

        //! All kernels on the device.
        struct Grids
        {
        };
    } // namespace hierarchy

    namespace detail
    {
        template<typename T>
        concept Hierarchy = std::is_same_v<T, hierarchy::Threads> || std::is_same_v<T, hierarchy::Blocks>
            || std::is_same_v<T, hierarchy::Grids>;

        //! Applies `TOp`, atomically among the threads of `THierarchy`. If those all share one host thread, a plain
        //! update does.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TOp, typename THierarchy, typename TAcc, typename T, typename... TOperands>
        ALPAKA_FN_HOT auto scopedAtomicUpdate(TAcc const& acc, T* target, TOperands... operands) -> T
        {
            static_assert(AtomicValue<T>, "Atomics take writable integers or floats of 32 or 64 bits.");
            constexpr bool onBits
                = std::is_same_v<TOp, AtomicAnd> || std::is_same_v<TOp, AtomicOr> || std::is_same_v<TOp, AtomicXor>;
            static_assert(!onBits || std::integral<T>, "atomicAnd, atomicOr and atomicXor take integers, not floats.");
            using Backend = BackendOf<TAcc>;
            constexpr bool blockScoped = std::is_same_v<THierarchy, hierarchy::Threads>;
            constexpr bool onOneHostThread = (blockScoped && Backend::threadsTakeTurns)
                || (std::is_same_v<THierarchy, hierarchy::Blocks> && Backend::blocksTakeTurns);
            if constexpr(requires { acc.m_block.beforeAtomic(target, sizeof(T), blockScoped); })
                acc.m_block.beforeAtomic(target, sizeof(T), blockScoped);
            T old;
            // In forEach, vector lanes compete whatever the hierarchy says.
            if constexpr(onOneHostThread && TAcc::hasBlocks)
                old = acc.m_block.exists() ? TOp{}(target, operands...)
                                           : detail::atomicUpdate<TOp>(target, operands...);
            else
                old = detail::atomicUpdate<TOp>(target, operands...);
            acc.m_block.pause();
            return old;
        }
    } // namespace detail

    //! Is the atomic function that `TOp` names: `atomicOp<AtomicAdd>(acc, target, value)` is atomicAdd.
    template<typename TOp, concepts::Acc TAcc, typename T, detail::Hierarchy THierarchy = hierarchy::Grids>
    ALPAKA_FN_HOT auto atomicOp(TAcc const& acc, T* target, std::type_identity_t<T> value, THierarchy = {}) -> T
    {
        return detail::scopedAtomicUpdate<TOp, THierarchy>(acc, target, value);
    }

    template<typename TOp, concepts::Acc TAcc, typename T, detail::Hierarchy THierarchy = hierarchy::Grids>
    ALPAKA_FN_HOT auto atomicOp(
        TAcc const& acc,
        T* target,
        std::type_identity_t<T> compare,
        std::type_identity_t<T> value,
        THierarchy = {}) -> T
    {
        return detail::scopedAtomicUpdate<TOp, THierarchy>(acc, target, compare, value);
    }

    //! Atomically stores `value` if `*target` has the same bits as `compare`, and returns the old value.
    //! The rules of atomicAdd apply.
    template<concepts::Acc TAcc, typename T, detail::Hierarchy THierarchy = hierarchy::Grids>
    ALPAKA_FN_HOT auto atomicCas(
        TAcc const& acc,
        T* target,
        std::type_identity_t<T> compare,
        std::type_identity_t<T> value,
        THierarchy = {}) -> T
    {
        return alpaka::atomicOp<AtomicCas>(acc, target, compare, value, THierarchy{});
    }

#define ALPAKA_ATOMIC_FUNCTION(Name)                                                                               \
    template<concepts::Acc TAcc, typename T, detail::Hierarchy THierarchy = hierarchy::Grids>                      \
    ALPAKA_FN_HOT auto atomic##Name(TAcc const& acc, T* target, std::type_identity_t<T> value, THierarchy = {})->T \
    {                                                                                                              \
        return detail::scopedAtomicUpdate<Atomic##Name, THierarchy>(acc, target, value);                           \
    }
    //! Atomically adds `value` to `*target`, and returns the old value. Integers wrap around.
    //!
    //! These rules hold for all atomic functions. `T` is an integer or a floating-point type of 32 or 64 bits. The last
    //! argument, from alpaka::hierarchy, says who competes; by default all kernels on the device do. The call does not
    //! order any other access to memory: use mem_fence for that. It works in every kind of launch.
    ALPAKA_ATOMIC_FUNCTION(Add)
    //! Atomically subtracts `value`, and returns the old value. Integers wrap around. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Sub)
    //! Atomically keeps the lesser value, and returns the old one. A number wins against NaN. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Min)
    //! Atomically keeps the greater value, and returns the old one. A number wins against NaN. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Max)
    //! Atomically stores `value`, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Exch)
    //! Atomically stores `old >= value ? 0 : old + 1`, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Inc)
    //! Atomically stores `old == 0 || old > value ? value : old - 1`, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Dec)
    //! Atomically stores `old & value` in an integer, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(And)
    //! Atomically stores `old | value` in an integer, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Or)
    //! Atomically stores `old ^ value` in an integer, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Xor)
#undef ALPAKA_ATOMIC_FUNCTION
} // namespace alpaka

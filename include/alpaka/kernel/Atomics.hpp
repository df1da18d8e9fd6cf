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

    //! An argument of an atomic function, before the hierarchy, which says how the call orders the caller's other
    //! accesses to memory. The meanings are those of `std::memory_order`, among the threads of the hierarchy.
    namespace mem_order
    {
        //! The type of these arguments.
        template<bool Releases, bool Acquires>
        struct Order
        {
        };

        //! Orders nothing, as without this argument.
        inline constexpr Order<false, false> relaxed{};
        //! No later access moves before the call.
        inline constexpr Order<false, true> acquire{};
        //! No earlier access moves after the call.
        inline constexpr Order<true, false> release{};
        //! Both `acquire` and `release`.
        inline constexpr Order<true, true> acq_rel{};
        //! Both, and all threads see such calls in one order. Here `acq_rel` does that too.
        inline constexpr Order<true, true> seq_cst{};
    } // namespace mem_order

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
            static_assert(AtomicValue<T>, "Atomics take writable integers, floats or doubles.");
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

        //! The same between the fences that the order asks for.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TOp, typename THierarchy, bool Releases, bool Acquires, typename T>
        ALPAKA_FN_HOT auto orderedAtomicUpdate(
            auto const& acc,
            mem_order::Order<Releases, Acquires> /*order*/,
            T* target,
            auto... operands) -> T
        {
            // In forEach, every thread of the device competes.
            constexpr bool blockOnly = std::is_same_v<THierarchy, hierarchy::Threads> && Bare<decltype(acc)>::hasBlocks;
            if constexpr(Releases)
                acc.m_block.template fence<blockOnly>();
            T const old = detail::scopedAtomicUpdate<TOp, THierarchy>(acc, target, operands...);
            if constexpr(Acquires)
                acc.m_block.template fence<blockOnly>();
            return old;
        }
    } // namespace detail

// Defines the function with and without a memory order. `parameters` and `operands` follow `target`, in parentheses.
#define ALPAKA_UNWRAP(...) __VA_ARGS__
#define ALPAKA_ATOMIC_FORMS(name, TOp, before, parameters, operands)                                               \
    template<ALPAKA_UNWRAP before concepts::Acc TAcc, typename T, detail::Hierarchy THierarchy = hierarchy::Grids> \
    ALPAKA_FN_HOT auto name(TAcc const& acc, T* target, ALPAKA_UNWRAP parameters THierarchy = {}) -> T             \
    {                                                                                                              \
        return detail::scopedAtomicUpdate<TOp, THierarchy>(acc, target, ALPAKA_UNWRAP operands);                   \
    }                                                                                                              \
    template<                                                                                                      \
        ALPAKA_UNWRAP before concepts::Acc TAcc,                                                                   \
        typename T,                                                                                                \
        bool Releases,                                                                                             \
        bool Acquires,                                                                                             \
        detail::Hierarchy THierarchy = hierarchy::Grids>                                                           \
    ALPAKA_FN_HOT auto name(                                                                                       \
        TAcc const& acc,                                                                                           \
        T* target,                                                                                                 \
        ALPAKA_UNWRAP parameters mem_order::Order<Releases, Acquires> order,                                       \
        THierarchy = {}) -> T                                                                                      \
    {                                                                                                              \
        return detail::orderedAtomicUpdate<TOp, THierarchy>(acc, order, target, ALPAKA_UNWRAP operands);           \
    }
#define ALPAKA_ATOMIC_FUNCTION(Name) \
    ALPAKA_ATOMIC_FORMS(atomic##Name, Atomic##Name, (), (std::type_identity_t<T> value, ), (value))

    //! Is the atomic function that `TOp` names: `atomicOp<AtomicAdd>(acc, target, value)` is atomicAdd.
    ALPAKA_ATOMIC_FORMS(atomicOp, TOp, (typename TOp, ), (std::type_identity_t<T> value, ), (value))
    ALPAKA_ATOMIC_FORMS(
        atomicOp,
        TOp,
        (typename TOp, ),
        (std::type_identity_t<T> compare, std::type_identity_t<T> value, ),
        (compare, value))
    //! Atomically stores `value` if `*target` has the same bits as `compare`, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FORMS(
        atomicCas,
        AtomicCas,
        (),
        (std::type_identity_t<T> compare, std::type_identity_t<T> value, ),
        (compare, value))
    //! Atomically adds `value` to `*target`, and returns the old value. Integers wrap around.
    //!
    //! These rules hold for all atomic functions. `T` is an integer, `float` or `double`. The last argument, from
    //! alpaka::hierarchy, says who competes; by default all kernels on the device do. The call orders no other access
    //! to memory, unless one of alpaka::mem_order follows the value. It works in every kind of launch.
    ALPAKA_ATOMIC_FUNCTION(Add)
    //! Atomically subtracts `value`, and returns the old value. Integers wrap around. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Sub)
    //! Atomically keeps the lesser value, and returns the old one. A number wins against NaN. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Min)
    //! Atomically keeps the greater value, and returns the old one. A number wins against NaN. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Max)
    //! Atomically stores `value`, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Exch)
    //! Atomically stores `old >= value ? 0 : old + 1`, and returns the old value. Without a `value`, that is the
    //! greatest `T`. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Inc)
    ALPAKA_ATOMIC_FORMS(atomicInc, AtomicInc, (), (), (detail::maxOf<T>))
    //! Atomically stores `old == 0 || old > value ? value : old - 1`, and returns the old value. Without a `value`,
    //! that is the greatest `T`. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Dec)
    ALPAKA_ATOMIC_FORMS(atomicDec, AtomicDec, (), (), (detail::maxOf<T>))
    //! Atomically stores `old & value` in an integer, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(And)
    //! Atomically stores `old | value` in an integer, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Or)
    //! Atomically stores `old ^ value` in an integer, and returns the old value. See atomicAdd.
    ALPAKA_ATOMIC_FUNCTION(Xor)
#undef ALPAKA_ATOMIC_FUNCTION
#undef ALPAKA_ATOMIC_FORMS
#undef ALPAKA_UNWRAP
} // namespace alpaka

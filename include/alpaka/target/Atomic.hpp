#pragma once

// The read-modify-write operations, and their relaxed atomic form on the processor that is being compiled for.

#include "alpaka/core/Integers.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename T>
        using BitsOf = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

        //! The type in which to add or subtract `T`s: unsigned for an integer, so that it wraps as in hardware atomics.
        template<typename T>
        using Wrapping =
            typename std::conditional_t<std::integral<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

        template<typename TOp>
        struct UpdateInPlace
        {
            //! The update without atomicity. Returns the old value.
            template<typename T, typename... TOperands>
            ALPAKA_FN_HOT auto operator()(T* target, TOperands const&... operands) const -> T
            {
                T const old = *target;
                *target = TOp::updated(old, static_cast<T>(operands)...);
                return old;
            }
        };
    } // namespace detail

#define ALPAKA_ATOMIC_OPERATION(Name, ...)                                                \
    struct Name : detail::UpdateInPlace<Name>                                             \
    {                                                                                     \
        template<typename T>                                                              \
        ALPAKA_FN_HOT static constexpr auto updated([[maybe_unused]] T old, T value) -> T \
        {                                                                                 \
            return static_cast<T>(__VA_ARGS__);                                           \
        }                                                                                 \
    }
    ALPAKA_ATOMIC_OPERATION(AtomicAdd, detail::Wrapping<T>(old) + detail::Wrapping<T>(value));
    ALPAKA_ATOMIC_OPERATION(AtomicSub, detail::Wrapping<T>(old) - detail::Wrapping<T>(value));
    // As with fmin and fmax, a number wins against NaN.
    ALPAKA_ATOMIC_OPERATION(AtomicMin, value < old || old != old ? value : old); // NOLINT(misc-redundant-expression)
    ALPAKA_ATOMIC_OPERATION(AtomicMax, value > old || old != old ? value : old); // NOLINT(misc-redundant-expression)
    ALPAKA_ATOMIC_OPERATION(AtomicExch, value);
    ALPAKA_ATOMIC_OPERATION(AtomicInc, old >= value ? 0 : old + 1);
    ALPAKA_ATOMIC_OPERATION(AtomicDec, old == 0 || old > value ? value : old - 1);
    ALPAKA_ATOMIC_OPERATION(AtomicAnd, (old & value));
    ALPAKA_ATOMIC_OPERATION(AtomicOr, old | value);
    ALPAKA_ATOMIC_OPERATION(AtomicXor, old ^ value);
#undef ALPAKA_ATOMIC_OPERATION

    struct AtomicCas : detail::UpdateInPlace<AtomicCas>
    {
        template<typename T>
        ALPAKA_FN_HOT static auto updated(T old, T compare, T value) -> T
        {
            return detail::bitCast<detail::BitsOf<T>>(old) == detail::bitCast<detail::BitsOf<T>>(compare) ? value : old;
        }
    };
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    concept AtomicValue = std::is_arithmetic_v<T> && !std::is_const_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

    template<typename T>
    ALPAKA_FN_HOT auto atomicRead(T const* source) -> T
    {
#if ALPAKA_DEVICE_PASS
        return *static_cast<T const volatile*>(source);
#else
        T value;
        __atomic_load(source, &value, __ATOMIC_RELAXED);
        return value;
#endif
    }

    //! Stores `value` if `*target` has the bits of `compare`. Returns the old value.
    template<typename T>
    ALPAKA_FN_HOT auto compareAndSwap(T* target, T compare, T value) -> T
    {
#if ALPAKA_DEVICE_PASS
        using Bits = BitsOf<T>;
        return detail::bitCast<T>(
            ::atomicCAS(reinterpret_cast<Bits*>(target), detail::bitCast<Bits>(compare), detail::bitCast<Bits>(value)));
#else
        __atomic_compare_exchange(target, &compare, &value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
        return compare;
#endif
    }

    //! A compare-and-swap loop, for operations that have no instruction. It compares bits, so it terminates on NaN too.
    template<typename TOp, typename T>
    ALPAKA_FN_HOT auto updateByCasLoop(T* target, T value) -> T
    {
        for(T old = detail::atomicRead(target);;)
        {
            T updated = TOp::updated(old, value);
            if(detail::bitCast<BitsOf<T>>(updated) == detail::bitCast<BitsOf<T>>(old))
                return old;
#if ALPAKA_DEVICE_PASS
            T const seen = detail::compareAndSwap(target, old, updated);
            if(detail::bitCast<BitsOf<T>>(seen) == detail::bitCast<BitsOf<T>>(old))
                return old;
            old = seen;
#else
            // The instruction's flag tells of success sooner than a comparison of what it has seen.
            if(__atomic_compare_exchange(target, &old, &updated, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
                return old;
#endif
        }
    }

#if ALPAKA_DEVICE_PASS
// Defines the concept `nameTakes<T>`: whether the GPU's function `name` has an overload for `T`. nvcc 12.4 crashes on
// such a test inside a function.
#    define ALPAKA_DETECT_INSTRUCTION(name) \
        template<typename T>                \
        concept name##Takes = requires(T value) { ::name(&value, value); }
    ALPAKA_DETECT_INSTRUCTION(atomicAdd);
    ALPAKA_DETECT_INSTRUCTION(atomicExch);
    ALPAKA_DETECT_INSTRUCTION(atomicMin);
    ALPAKA_DETECT_INSTRUCTION(atomicMax);
    ALPAKA_DETECT_INSTRUCTION(atomicInc);
    ALPAKA_DETECT_INSTRUCTION(atomicDec);
    ALPAKA_DETECT_INSTRUCTION(atomicAnd);
    ALPAKA_DETECT_INSTRUCTION(atomicOr);
    ALPAKA_DETECT_INSTRUCTION(atomicXor);
#    undef ALPAKA_DETECT_INSTRUCTION
#endif

    //! Applies `TOp` atomically, with the processor's instruction if it has one. Returns the old value.
    template<typename TOp, typename T>
    ALPAKA_FN_HOT auto atomicUpdate(T* target, T value) -> T
    {
        constexpr bool integer = std::integral<T>;
#if ALPAKA_DEVICE_PASS
        using Bits = BitsOf<T>;
        using Signed = std::conditional_t<sizeof(T) == 4, int, long long>;
        using Ordered = std::conditional_t<std::is_signed_v<T>, Signed, Bits>;
        using Summed = std::conditional_t<integer, Bits, T>;
#    define ALPAKA_USE_INSTRUCTION(Op, applies, TAs, gpuName, cpuName)                                         \
        if constexpr(std::is_same_v<TOp, Op> && (applies) && gpuName##Takes<TAs>)                              \
            return detail::bitCast<T>(::gpuName(reinterpret_cast<TAs*>(target), detail::bitCast<TAs>(value))); \
        else
        if constexpr(std::is_same_v<TOp, AtomicSub>)
            return detail::atomicUpdate<AtomicAdd>(target, static_cast<T>(-Wrapping<T>(value)));
        // clang-format off
        else
        ALPAKA_USE_INSTRUCTION(AtomicAdd, !integer, Summed, atomicAdd, )
        ALPAKA_USE_INSTRUCTION(AtomicExch, !integer, Bits, atomicExch, )
        ALPAKA_USE_INSTRUCTION(AtomicMin, integer, Ordered, atomicMin, )
        ALPAKA_USE_INSTRUCTION(AtomicMax, integer, Ordered, atomicMax, )
        ALPAKA_USE_INSTRUCTION(AtomicInc, std::is_unsigned_v<T>, Bits, atomicInc, )
        ALPAKA_USE_INSTRUCTION(AtomicDec, std::is_unsigned_v<T>, Bits, atomicDec, )
#else
#    define ALPAKA_USE_INSTRUCTION(Op, applies, TAs, gpuName, cpuName)                                                \
        if constexpr(std::is_same_v<TOp, Op> && (applies))                                                            \
            return cpuName(target, value, __ATOMIC_RELAXED);                                                          \
        else
        ALPAKA_USE_INSTRUCTION(AtomicSub, integer, , , __atomic_fetch_sub)
#endif
        ALPAKA_USE_INSTRUCTION(AtomicAdd, integer, Bits, atomicAdd, __atomic_fetch_add)
        ALPAKA_USE_INSTRUCTION(AtomicExch, integer, Bits, atomicExch, __atomic_exchange_n)
        ALPAKA_USE_INSTRUCTION(AtomicAnd, integer, Bits, atomicAnd, __atomic_fetch_and)
        ALPAKA_USE_INSTRUCTION(AtomicOr, integer, Bits, atomicOr, __atomic_fetch_or)
        ALPAKA_USE_INSTRUCTION(AtomicXor, integer, Bits, atomicXor, __atomic_fetch_xor)
        return detail::updateByCasLoop<TOp>(target, value);
        // clang-format on
#undef ALPAKA_USE_INSTRUCTION
    }

    template<std::same_as<AtomicCas> TOp, typename T>
    ALPAKA_FN_HOT auto atomicUpdate(T* target, T compare, T value) -> T
    {
        return detail::compareAndSwap(target, compare, value);
    }
} // namespace alpaka::detail

#pragma once

// The read-modify-write operations, and their relaxed atomic form on the processor that is being compiled for.

#include "alpaka/target/Intrinsics.hpp"

namespace alpaka
{
    namespace detail
    {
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
        /*! Returns what the target holds after the operation, if it held `old`. */       \
        template<typename T>                                                              \
        ALPAKA_FN_HOT static constexpr auto updated([[maybe_unused]] T old, T value) -> T \
        {                                                                                 \
            return static_cast<T>(__VA_ARGS__);                                           \
        }                                                                                 \
    }
    //! The operation of `atomicAdd`: it adds the value. Integers wrap around.
    ALPAKA_ATOMIC_OPERATION(AtomicAdd, detail::Wrapping<T>(old) + detail::Wrapping<T>(value));
    //! The operation of `atomicSub`: it subtracts the value. Integers wrap around.
    ALPAKA_ATOMIC_OPERATION(AtomicSub, detail::Wrapping<T>(old) - detail::Wrapping<T>(value));
    //! The operation of `atomicMin`: it keeps the smaller number. As with `fmin`, a number wins against NaN.
    ALPAKA_ATOMIC_OPERATION(AtomicMin, value < old || old != old ? value : old); // NOLINT(misc-redundant-expression)
    //! The operation of `atomicMax`: it keeps the larger number. As with `fmax`, a number wins against NaN.
    ALPAKA_ATOMIC_OPERATION(AtomicMax, value > old || old != old ? value : old); // NOLINT(misc-redundant-expression)
    //! The operation of `atomicExch`: it stores the value.
    ALPAKA_ATOMIC_OPERATION(AtomicExch, value);
    //! The operation of `atomicInc`: it adds 1, or stores 0 if the target has reached the value.
    ALPAKA_ATOMIC_OPERATION(AtomicInc, old >= value ? 0 : old + 1);
    //! The operation of `atomicDec`: it subtracts 1, or stores the value if the target is 0 or above the value.
    ALPAKA_ATOMIC_OPERATION(AtomicDec, old == 0 || old > value ? value : old - 1);
    //! The operation of `atomicAnd`: it clears the bits that are not set in the value.
    ALPAKA_ATOMIC_OPERATION(AtomicAnd, (old & value));
    //! The operation of `atomicOr`: it sets the bits that are set in the value.
    ALPAKA_ATOMIC_OPERATION(AtomicOr, old | value);
    //! The operation of `atomicXor`: it flips the bits that are set in the value.
    ALPAKA_ATOMIC_OPERATION(AtomicXor, old ^ value);
#undef ALPAKA_ATOMIC_OPERATION

    //! The operation of `atomicCas`: it stores the value only if the target has the bits of `compare`.
    struct AtomicCas : detail::UpdateInPlace<AtomicCas>
    {
        //! Returns what the target holds after the operation, if it held `old`.
        template<typename T>
        ALPAKA_FN_HOT static auto updated(T old, T compare, T value) -> T
        {
            return detail::hasSameBits(old, compare) ? value : old;
        }
    };
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    concept AtomicValue = std::is_arithmetic_v<T> && !std::is_const_v<T> && sizeof(T) <= 8
        && (std::is_integral_v<T> ? !std::is_same_v<std::remove_volatile_t<T>, bool> : sizeof(T) >= 4);

    //! Applies `TOp` atomically, with the target's instruction if it has one. Returns the old value.
    template<typename TOp, typename T>
    ALPAKA_FN_HOT auto atomicUpdate(T* target, T value) -> T
    {
        if constexpr(HasAtomicInstruction<TOp, T>)
            return ThisTarget::atomic(TOp{}, target, value);
        else if constexpr(std::is_same_v<TOp, AtomicSub>)
            return detail::atomicUpdate<AtomicAdd>(target, static_cast<T>(-Wrapping<T>(value)));
        else
            return ThisTarget::atomicLoop<TOp>(target, value);
    }

    template<std::same_as<AtomicCas> TOp, typename T>
    ALPAKA_FN_HOT auto atomicUpdate(T* target, T compare, T value) -> T
    {
        return ThisTarget::compareAndSwap(target, compare, value);
    }
} // namespace alpaka::detail

#pragma once

// Arithmetic on counts, bytes and addresses.

#include "alpaka/core/Error.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

//! Small helpers for integers and type names.
namespace alpaka::core
{
    //! The quotient rounded up, for `a >= 0` and `b > 0`. It never overflows.
    template<std::integral TA, std::integral TB>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto divCeil(TA a, TB b) -> std::common_type_t<TA, TB>
    {
        using Common = std::common_type_t<TA, TB>;
        auto const dividend = static_cast<Common>(a);
        auto const divisor = static_cast<Common>(b);
        return static_cast<Common>(dividend / divisor + (dividend % divisor != 0 ? 1 : 0));
    }
} // namespace alpaka::core

namespace alpaka::detail
{
    template<typename T>
    inline constexpr T maxOf = std::numeric_limits<T>::max();

    template<typename T>
    ALPAKA_FN_HOT constexpr auto smaller(T a, T b) -> T
    {
        return b < a ? b : a;
    }

    template<typename T>
    ALPAKA_FN_HOT constexpr auto larger(T a, T b) -> T
    {
        return a < b ? b : a;
    }

    template<std::integral T>
    ALPAKA_FN_HOT constexpr auto isNegative([[maybe_unused]] T value) -> bool
    {
        if constexpr(std::is_signed_v<T>)
            return value < 0;
        else
            return false;
    }

    template<std::integral TTo, std::integral TFrom>
    ALPAKA_FN_HOT constexpr auto fits(TFrom value) -> bool
    {
        auto const converted = static_cast<TTo>(value);
        return static_cast<TFrom>(converted) == value && isNegative(converted) == isNegative(value);
    }

    //! `value` as a `TTo`, or the largest `TTo` if it does not fit.
    template<std::integral TTo>
    ALPAKA_FN_HOT constexpr auto saturate(std::size_t value) -> TTo
    {
        return static_cast<TTo>(smaller(value, static_cast<std::size_t>(maxOf<TTo>)));
    }

    //! The product, or the largest `size_t` if it overflows. A later factor of 0 still gives 0.
    constexpr auto saturatingProduct(std::size_t a, std::size_t b) -> std::size_t
    {
        return (a | b) >> (4 * sizeof a) != 0 && b != 0 && a > maxOf<std::size_t> / b ? maxOf<std::size_t> : a * b;
    }

    constexpr auto saturatingSum(std::size_t a, std::size_t b) -> std::size_t
    {
        return a > maxOf<std::size_t> - b ? maxOf<std::size_t> : a + b;
    }

    //! `value` rounded up to a multiple of `unit`, or the largest `size_t` if that overflows.
    constexpr auto roundUp(std::size_t value, std::size_t unit) -> std::size_t
    {
        return saturatingProduct(core::divCeil(value, unit), unit);
    }

    //! The alignment of an address `offset` bytes past one that is aligned to `alignment`, a power of two.
    ALPAKA_FN_HOST_ACC constexpr auto commonAlignment(std::size_t alignment, std::size_t offset) -> std::size_t
    {
        auto const bits = alignment | offset;
        return bits & (~bits + 1);
    }

    ALPAKA_FN_HOT auto addressOf(void const volatile* pointer) -> std::uintptr_t
    {
        return reinterpret_cast<std::uintptr_t>(pointer);
    }

    //! `pointer` moved by a number of bytes. Not through an integer, which would hide the address space from a GPU.
    template<typename T>
    ALPAKA_FN_HOT auto advanceBytes(T* pointer, std::ptrdiff_t bytes) -> T*
    {
        using Byte = std::conditional_t<std::is_const_v<T>, char const, char>;
        using Void = std::conditional_t<std::is_const_v<T>, void const, void>;
        return static_cast<T*>(static_cast<Void*>(reinterpret_cast<Byte*>(pointer) + bytes));
    }
} // namespace alpaka::detail

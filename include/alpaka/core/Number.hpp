#pragma once

#include "alpaka/target/Compiler.hpp"

#include <cmath>
#include <limits>
#include <type_traits>

namespace alpaka::detail
{
    template<typename T>
    concept Number = std::is_arithmetic_v<T>;

    //! The type in which <cmath> computes with these arguments: integers count as `double`.
    template<typename... Ts>
    using Floating = std::common_type_t<std::conditional_t<std::is_integral_v<Ts>, double, Ts>...>;

    //! clang warns of `numeric_limits::infinity()` under -ffast-math, although no code that uses this is reached there.
    template<typename T>
    inline constexpr T infinity = static_cast<T>(__builtin_huge_valf());

    // Unlike those of <cmath>, these are constant expressions.

    template<typename T>
    ALPAKA_FN_HOT constexpr auto isNan(T x) -> bool
    {
        return x != x; // NOLINT(misc-redundant-expression)
    }

    template<typename T>
    ALPAKA_FN_HOT constexpr auto isInfinite(T x) -> bool
    {
        return x > std::numeric_limits<T>::max() || x < std::numeric_limits<T>::lowest();
    }

    template<typename T>
    ALPAKA_FN_HOT constexpr auto isFinite(T x) -> bool
    {
        return !detail::isNan(x) && !detail::isInfinite(x);
    }
} // namespace alpaka::detail

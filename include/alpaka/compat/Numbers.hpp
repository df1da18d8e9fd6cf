#pragma once

// Small functions on numbers that need no accelerator.

#include "alpaka/core/Integers.hpp"

namespace alpaka::core
{
    //! `base` to the power of `n`, for `n >= 0` and a result that `T` can hold.
    template<std::integral T, std::integral TExponent>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto intPow(T base, TExponent n) -> T
    {
        T power = 1;
        for(; n > 0; n /= 2)
        {
            if(n % 2 != 0)
                power = static_cast<T>(power * base);
            if(n > 1) // A square after the last bit could overflow although the result does not.
                base = static_cast<T>(base * base);
        }
        return power;
    }

    //! The largest number whose `n`-th power is at most `value`, for `value >= 0` and `n >= 1`.
    template<std::integral T, std::integral TDegree>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto nthRootFloor(T value, TDegree n) -> T
    {
        if(value < 2)
            return value;
        T root = 1;
        for(T step = value; step != 0; step /= 2)
            while(step <= value - root)
            {
                // Dividing `n` times tests the power without overflowing.
                auto const candidate = static_cast<T>(root + step);
                auto left = value;
                for(TDegree divisions = 0; divisions < n && left != 0; ++divisions)
                    left = static_cast<T>(left / candidate);
                if(left == 0)
                    break;
                root = candidate;
            }
        return root;
    }
} // namespace alpaka::core

namespace alpaka::math
{
    //! `a == b`, without the warning of -Wfloat-equal.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TA, typename TB>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto floatEqualExactNoWarning(TA const& a, TB const& b) -> bool
    {
        if constexpr(std::is_arithmetic_v<TA> && std::is_arithmetic_v<TB>)
            return a <= b && a >= b;
        else if constexpr(requires { a.imag(), b.imag(); })
            return math::floatEqualExactNoWarning(a.real(), b.real())
                && math::floatEqualExactNoWarning(a.imag(), b.imag());
        else
            return a == b;
    }
} // namespace alpaka::math

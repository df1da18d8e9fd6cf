#pragma once

// The math functions that <cmath> lacks, or has in a form that does not suit kernels.

#include "alpaka/kernel/math/ComplexFunctions.hpp"
#include "alpaka/target/SquareRoot.hpp"

namespace alpaka::detail::scalar
{
    template<Number T>
    ALPAKA_FN_HOT auto abs(T x)
    {
        if constexpr(std::is_unsigned_v<T>)
            return x;
        else if constexpr(std::is_integral_v<T>)
            return x < 0 ? -x : +x;
        else
            return std::fabs(x);
    }

    template<Number T>
    ALPAKA_FN_HOT auto arg(T x) -> Floating<T>
    {
        return std::atan2(Floating<T>(0), static_cast<Floating<T>>(x));
    }

    template<Number T>
    ALPAKA_FN_HOT auto conj(T x) -> Complex<Floating<T>>
    {
        return {static_cast<Floating<T>>(x), -Floating<T>(0)};
    }

    //! The maximum or minimum; a number wins against NaN. CPUs use comparisons, which vectorise, where `std::fmin`
    //! would be a call.
    template<bool Greater, typename TA, typename TB>
    ALPAKA_FN_HOT auto extreme(TA first, TB second)
    {
        using T = std::conditional_t<
            std::is_integral_v<TA> && std::is_integral_v<TB>,
            std::common_type_t<TA, TB>,
            Floating<TA, TB>>;
        auto const a = static_cast<T>(first);
        auto const b = static_cast<T>(second);
        if constexpr(ALPAKA_DEVICE_PASS && std::is_floating_point_v<T>)
            return Greater ? std::fmax(a, b) : std::fmin(a, b);
        else
        {
            T const chosen = (Greater ? b < a : a < b) ? a : b;
            return detail::isNan(b) ? a : chosen;
        }
    }

    template<Number TA, Number TB>
    ALPAKA_FN_HOT auto min(TA a, TB b)
    {
        return scalar::extreme<false>(a, b);
    }

    template<Number TA, Number TB>
    ALPAKA_FN_HOT auto max(TA a, TB b)
    {
        return scalar::extreme<true>(a, b);
    }

    //! Unlike `std::sqrt` it need not set `errno`, which would keep a loop scalar.
    template<std::floating_point T>
    ALPAKA_FN_HOT auto sqrt(T x) -> T
    {
        if constexpr(std::is_same_v<T, float> || std::is_same_v<T, double>)
            return detail::sqrtWithoutErrno(x);
        else
            return std::sqrt(x);
    }

    //! Unlike `std::lgamma` it does not write the global `signgam`, on which threads would race.
    template<std::floating_point T>
    ALPAKA_FN_HOT auto lgamma(T x) -> T
    {
#if !ALPAKA_DEVICE_PASS && defined(__linux__)
        int sign = 0;
        if constexpr(std::is_same_v<T, float>)
            return ::lgammaf_r(x, &sign);
        else if constexpr(std::is_same_v<T, double>)
            return ::lgamma_r(x, &sign);
        else
            return ::lgammal_r(x, &sign);
#else
        return std::lgamma(x);
#endif
    }

    //! This and `log1p` keep the sign of a zero, which ROCm 5.2's device library does not.
    template<std::floating_point T>
    ALPAKA_FN_HOT auto expm1(T x) -> T
    {
        return ALPAKA_DEVICE_PASS && x == 0 ? x : std::expm1(x);
    }

    template<std::floating_point T>
    ALPAKA_FN_HOT auto log1p(T x) -> T
    {
        return ALPAKA_DEVICE_PASS && x == 0 ? x : std::log1p(x);
    }

    template<Number T>
    ALPAKA_FN_HOT auto rsqrt(T x) -> Floating<T>
    {
#if ALPAKA_DEVICE_PASS
        if constexpr(std::is_same_v<T, float>)
            return ::rsqrtf(x);
        else
            return ::rsqrt(static_cast<double>(x));
#else
        return 1 / scalar::sqrt(static_cast<Floating<T>>(x));
#endif
    }

    template<typename T>
    ALPAKA_FN_HOT auto rsqrt(Complex<T> const& z) -> Complex<T>
    {
        return T(1) / alpaka::sqrt(z);
    }

    //! For any type with `sin` and `cos`; a `sincos` that ADL finds for it is more specialised, and goes first.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    ALPAKA_FN_HOT void sincos(T const& angle, T& sine, T& cosine)
    {
#if ALPAKA_DEVICE_PASS
        if constexpr(std::is_same_v<T, float>)
            ::sincosf(angle, &sine, &cosine);
        else if constexpr(std::is_same_v<T, double>)
            ::sincos(angle, &sine, &cosine);
        else
#endif
        {
            using std::cos, std::sin;
            sine = sin(angle);
            cosine = cos(angle);
        }
    }
} // namespace alpaka::detail::scalar

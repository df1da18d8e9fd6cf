#pragma once

// The math functions that <cmath> lacks, or has in a form that does not suit kernels.

#include "alpaka/kernel/math/ComplexFunctions.hpp"
#include "alpaka/target/Intrinsics.hpp"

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

    //! The maximum or minimum; a number wins against NaN.
    template<bool Greater, typename TA, typename TB>
    ALPAKA_FN_HOT auto extreme(TA first, TB second)
    {
        using T = std::conditional_t<
            std::is_integral_v<TA> && std::is_integral_v<TB>,
            std::common_type_t<TA, TB>,
            Floating<TA, TB>>;
        auto const a = static_cast<T>(first);
        auto const b = static_cast<T>(second);
        if constexpr(std::is_floating_point_v<T>)
            return ThisTarget::extreme<Greater>(a, b);
        else
            return (Greater ? b < a : a < b) ? a : b;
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

    template<Number T>
    ALPAKA_FN_HOT auto rsqrt(T x) -> Floating<T>
    {
        return ThisTarget::rsqrt(static_cast<Floating<T>>(x));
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
        if constexpr(std::is_same_v<T, float> || std::is_same_v<T, double>)
            ThisTarget::sincos(angle, sine, cosine);
        else
        {
            using std::cos, std::sin;
            sine = sin(angle);
            cosine = cos(angle);
        }
    }
} // namespace alpaka::detail::scalar

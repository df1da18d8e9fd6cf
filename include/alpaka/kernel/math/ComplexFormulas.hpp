#pragma once

// Complex functions from real ones, for GPUs, which have no C library for them. Branch cuts, signed zeros, infinities
// and NaN follow annex G of the C standard.

#include "alpaka/kernel/math/Complex.hpp"

#include <numbers>

namespace alpaka::detail::formula
{
    template<typename T>
    ALPAKA_FN_HOT auto timesI(Complex<T> const& z) -> Complex<T>
    {
        return {-z.imag(), z.real()};
    }

    template<typename T>
    ALPAKA_FN_HOT auto overI(Complex<T> const& z) -> Complex<T>
    {
        return {z.imag(), -z.real()};
    }

    //! A product in which an exact zero stays zero, even against infinity and NaN.
    template<typename T>
    ALPAKA_FN_HOT auto zeroWins(T a, T b) -> T
    {
        return a == 0 || b == 0 ? std::copysign(T(0), a) * std::copysign(T(1), b) : a * b;
    }

    //! Whether products of the parts could overflow. Then 1 is negligible beside `z` too.
    template<typename T>
    ALPAKA_FN_HOT auto isHuge(Complex<T> const& z) -> bool
    {
        return std::hypot(z.real(), z.imag()) > 1 / std::numeric_limits<T>::epsilon();
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto exp(Complex<T> const& z) -> Complex<T>
    {
        T const x = z.real();
        T const y = z.imag();
        if(detail::isInfinite(x) && !detail::isFinite(y))
            return x < 0 ? Complex<T>(0, std::copysign(T(0), y)) : Complex<T>(x, y - y);
        // In two halves, so that a small sine or cosine can prevent an overflow.
        T const half = std::exp(x / 2);
        return {half * std::cos(y) * half, y == 0 ? y : half * std::sin(y) * half};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto log(Complex<T> const& z) -> Complex<T>
    {
        T const large = std::fmax(std::fabs(z.real()), std::fabs(z.imag()));
        T const small = std::fmin(std::fabs(z.real()), std::fabs(z.imag()));
        T const length = std::hypot(z.real(), z.imag());
        T const angle = std::atan2(z.imag(), z.real());
        if(length > T(0.5) && length < 2)
            return {std::log1p((large - 1) * (large + 1) + small * small) / 2, angle};
        if(detail::isInfinite(length))
            return {std::log(std::hypot(large / 2, small / 2)) + T(std::numbers::ln2_v<T>), angle};
        return {std::log(length), angle};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto sqrt(Complex<T> const& z) -> Complex<T>
    {
        T const x = z.real();
        T const y = z.imag();
        if(detail::isInfinite(y))
            return {std::fabs(y), y};
        if(z == T(0))
            return {0, y};
        T const scale = formula::isHuge(z) ? T(0.5) : T(2);
        auto const scaled = z * (scale * scale);
        T const large = std::sqrt((std::fabs(scaled.real()) + std::hypot(scaled.real(), scaled.imag())) / 2) / scale;
        T const small = std::fabs(y) / (2 * large);
        return x < 0 ? Complex<T>(small, std::copysign(large, y)) : Complex<T>(large, std::copysign(small, y));
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto sinh(Complex<T> const& z) -> Complex<T>
    {
        if(detail::isInfinite(z.real()) && !detail::isFinite(z.imag()))
            return {z.real(), z.imag() - z.imag()};
        return {
            formula::zeroWins(std::sinh(z.real()), std::cos(z.imag())),
            formula::zeroWins(std::cosh(z.real()), std::sin(z.imag()))};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto cosh(Complex<T> const& z) -> Complex<T>
    {
        if(detail::isInfinite(z.real()) && !detail::isFinite(z.imag()))
            return {std::fabs(z.real()), z.imag() - z.imag()};
        return {std::cosh(z.real()) * std::cos(z.imag()), formula::zeroWins(std::sinh(z.real()), std::sin(z.imag()))};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto tanh(Complex<T> const& z) -> Complex<T>
    {
        T const x = z.real();
        T const y = z.imag();
        T const sine = std::sin(y);
        T const cosine = std::cos(y);
        // From here on the real part rounds to 1, and the squares below could overflow.
        // NOLINTNEXTLINE(bugprone-integer-division): only a threshold.
        if(std::fabs(x) > std::numeric_limits<T>::digits / 2 && (detail::isFinite(y) || detail::isInfinite(x)))
            return {std::copysign(T(1), x), formula::zeroWins(4 * sine * cosine, std::exp(-2 * std::fabs(x)))};
        T const growth = std::sinh(x);
        T const divisor = growth * growth + cosine * cosine;
        return {x == 0 ? x : growth * std::cosh(x) / divisor, y == 0 ? y : sine * cosine / divisor};
    }

    // As in Kahan's formulas, the inverse functions take separate square roots of 1 - z and 1 + z, which avoids
    // cancellation near the branch cuts.

    template<typename T>
    ALPAKA_FN_HOST_ACC auto acos(Complex<T> const& z) -> Complex<T>
    {
        if(formula::isHuge(z))
        {
            auto const logarithm = formula::log(z);
            return {
                std::fabs(logarithm.imag()),
                -std::copysign(logarithm.real() + T(std::numbers::ln2_v<T>), z.imag())};
        }
        auto const below = formula::sqrt(T(1) - z);
        auto const above = formula::sqrt(T(1) + z);
        T const angle = z.real() == 0 ? std::numbers::pi_v<T> / 2 : 2 * std::atan2(below.real(), above.real());
        return {angle, std::asinh(above.real() * below.imag() - above.imag() * below.real())};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto acosh(Complex<T> const& z) -> Complex<T>
    {
        auto const turned = formula::acos(z);
        return {std::fabs(turned.imag()), std::copysign(turned.real(), z.imag())};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto asin(Complex<T> const& z) -> Complex<T>
    {
        T const x = z.real();
        T const across = formula::isHuge(z) ? std::fabs(z.imag())
                                            : detail::product(formula::sqrt(T(1) - z), formula::sqrt(T(1) + z)).real();
        return {x == 0 ? x : std::atan2(x, across), -formula::acos(z).imag()};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto atanh(Complex<T> const& z) -> Complex<T>
    {
        T const x = std::fabs(z.real());
        T const y = z.imag();
        if(formula::isHuge(z))
        {
            T const length = std::hypot(x, y);
            T const angle = detail::isNan(y) ? y : std::copysign(T(std::numbers::pi_v<T> / 2), y);
            return {std::copysign(detail::isInfinite(length) ? 0 : x / length / length, z.real()), angle};
        }
        T const gap = std::hypot(1 - x, y);
        T const level = x == 0 ? x
            : gap < T(0.5)     ? (std::log(std::hypot(1 + x, y)) - std::log(gap)) / 2
                               : std::log1p(4 * x / gap / gap) / 4;
        return {std::copysign(level, z.real()), std::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC auto cos(Complex<T> const& z) -> Complex<T>
    {
        return formula::cosh(formula::timesI(z));
    }

#define ALPAKA_ROTATED(name, partner)                                \
    template<typename T>                                             \
    ALPAKA_FN_HOST_ACC auto name(Complex<T> const& z) -> Complex<T>  \
    {                                                                \
        return formula::overI(formula::partner(formula::timesI(z))); \
    }
    ALPAKA_ROTATED(sin, sinh)
    ALPAKA_ROTATED(tan, tanh)
    ALPAKA_ROTATED(asinh, asin)
    ALPAKA_ROTATED(atan, atanh)
#undef ALPAKA_ROTATED
} // namespace alpaka::detail::formula

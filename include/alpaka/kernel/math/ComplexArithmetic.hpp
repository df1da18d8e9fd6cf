#pragma once

// Products and quotients of complex numbers. A product is the plain formula. In a quotient, as in C, an infinite
// operand gives an infinite or zero result, not NaN.

#include "alpaka/core/Number.hpp"

namespace alpaka
{
    template<typename T>
    class Complex;
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    ALPAKA_FN_HOT constexpr auto isInfinite(Complex<T> const& z) -> bool
    {
        return detail::isInfinite(z.real()) || detail::isInfinite(z.imag());
    }

    //! A finite number that points the same way as `z`.
    template<typename T>
    ALPAKA_FN_HOST_ACC auto directionOf(Complex<T> const& z) -> Complex<T>
    {
        bool const infinite = detail::isInfinite(z);
        auto const part
            = [infinite](T x) { return infinite || detail::isNan(x) ? std::copysign(T(detail::isInfinite(x)), x) : x; };
        return {part(z.real()), part(z.imag())};
    }

    template<typename T>
    ALPAKA_FN_HOT constexpr auto product(Complex<T> const& a, Complex<T> const& b) -> Complex<T>
    {
        return Complex<T>(a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real());
    }

    //! Smith's method: it divides by the larger part first, so no square overflows.
    template<typename T>
    ALPAKA_FN_HOST_ACC constexpr auto scaledQuotient(Complex<T> const& a, Complex<T> const& b) -> Complex<T>
    {
        T const c = b.real();
        T const d = b.imag();
        if((c < 0 ? -c : c) < (d < 0 ? -d : d))
        {
            T const ratio = c / d;
            return Complex<T>(a.real() * ratio + a.imag(), a.imag() * ratio - a.real()) / (c * ratio + d);
        }
        T const ratio = d / c;
        return Complex<T>(a.imag() * ratio + a.real(), a.imag() - a.real() * ratio) / (d * ratio + c);
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC constexpr auto quotient(Complex<T> const& a, Complex<T> const& b) -> Complex<T>
    {
        Complex<T> const mirrored(b.real(), -b.imag());
        if constexpr(!std::is_floating_point_v<T>)
            return detail::product(a, mirrored) / detail::product(b, mirrored).real();
        else
        {
            auto const result = detail::scaledQuotient(a, b);
            if(!detail::isNan(result.real()) || !detail::isNan(result.imag())) [[likely]]
                return result;
            auto const bounded = [](Complex<T> z) { return detail::isFinite(z.real()) && detail::isFinite(z.imag()); };
            if(b == T(0))
                return a * std::copysign(T(infinity<T>), b.real());
            if(detail::isInfinite(a) && bounded(b))
                return detail::product(detail::directionOf(a), mirrored) * T(infinity<T>);
            if(detail::isInfinite(b) && bounded(a))
                return detail::product(a, detail::directionOf(mirrored)) * T(0);
            return result;
        }
    }
} // namespace alpaka::detail

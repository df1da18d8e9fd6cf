#pragma once

#include "alpaka/core/Number.hpp"

#include <concepts>
#include <sstream>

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

namespace alpaka
{
    namespace detail
    {
        //! `std::complex`, recognised by its members so that <complex> need not be included.
        template<typename T>
        concept ForeignComplex = !std::is_base_of_v<Complex<typename T::value_type>, T> && requires(T z) {
            { z.real() } -> std::convertible_to<typename T::value_type>;
            z.imag(z.real());
        };
    } // namespace detail

    //! A complex number for kernels, which has the layout of `std::complex` and converts to and from it.
    //! It has the same arithmetic, comparisons, stream operators and free functions, and alpaka::math takes it too. A
    //! product is the plain formula, so one with an infinity may be NaN. In a quotient, as in C, an infinite operand
    //! gives an infinite or zero result. For functions such as `exp` the host calls the C library, while GPUs use
    //! formulas with the same branch cuts, signed zeros, infinities and NaN.
    template<typename T>
    class Complex
    {
    public:
        using value_type = T; //!< The type of each part.

        constexpr Complex() = default;

        ALPAKA_FN_HOT constexpr Complex(T real, T imag = T{}) : m_real(real), m_imag(imag)
        {
        }

        template<typename TOther>
        ALPAKA_FN_HOT constexpr Complex(Complex<TOther> const& other)
            : Complex(static_cast<T>(other.real()), static_cast<T>(other.imag()))
        {
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<detail::ForeignComplex TOther>
        ALPAKA_FN_HOT constexpr Complex(TOther const& other)
            : Complex(static_cast<T>(other.real()), static_cast<T>(other.imag()))
        {
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<detail::ForeignComplex TOther>
            requires std::is_same_v<typename TOther::value_type, T>
        ALPAKA_FN_HOT constexpr operator TOther() const
        {
            return TOther(m_real, m_imag);
        }

        //! Returns the real part. With an argument, it sets that part.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto real() const -> T
        {
            return m_real;
        }

        //! Returns the imaginary part. With an argument, it sets that part.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto imag() const -> T
        {
            return m_imag;
        }

        ALPAKA_FN_HOT constexpr void real(T value)
        {
            m_real = value;
        }

        ALPAKA_FN_HOT constexpr void imag(T value)
        {
            m_imag = value;
        }

// A real operand has no imaginary part, not a zero one: that keeps signed zeros and infinities as they are.
#define ALPAKA_COMPLEX_OPERATOR(op, both, realRight, realLeft)                                   \
    ALPAKA_FN_HOT friend constexpr auto operator op(Complex const& a, Complex const& b)->Complex \
    {                                                                                            \
        return both;                                                                             \
    }                                                                                            \
    ALPAKA_FN_HOT friend constexpr auto operator op(Complex const& a, T b)->Complex              \
    {                                                                                            \
        return realRight;                                                                        \
    }                                                                                            \
    ALPAKA_FN_HOT friend constexpr auto operator op(T a, Complex const& b)->Complex              \
    {                                                                                            \
        return realLeft;                                                                         \
    }                                                                                            \
    ALPAKA_FN_HOT constexpr auto operator op##=(Complex const& other)->Complex&                  \
    {                                                                                            \
        return *this = *this op other;                                                           \
    }                                                                                            \
    ALPAKA_FN_HOT constexpr auto operator op##=(T other)->Complex&                               \
    {                                                                                            \
        return *this = *this op other;                                                           \
    }
        ALPAKA_COMPLEX_OPERATOR(
            +,
            Complex(a.m_real + b.m_real, a.m_imag + b.m_imag),
            Complex(a.m_real + b, a.m_imag),
            b + a)
        ALPAKA_COMPLEX_OPERATOR(
            -,
            Complex(a.m_real - b.m_real, a.m_imag - b.m_imag),
            Complex(a.m_real - b, a.m_imag),
            -b + a)
        ALPAKA_COMPLEX_OPERATOR(*, detail::product(a, b), Complex(a.m_real* b, a.m_imag* b), (b * a))
        ALPAKA_COMPLEX_OPERATOR(/, detail::quotient(a, b), Complex(a.m_real / b, a.m_imag / b), Complex(a) / b)
#undef ALPAKA_COMPLEX_OPERATOR

        ALPAKA_FN_HOT friend constexpr auto operator+(Complex const& z) -> Complex
        {
            return z;
        }

        ALPAKA_FN_HOT friend constexpr auto operator-(Complex const& z) -> Complex
        {
            return Complex(-z.m_real, -z.m_imag);
        }

        ALPAKA_FN_HOT friend constexpr auto operator==(Complex const& a, Complex const& b) -> bool
        {
            return a.m_real == b.m_real && a.m_imag == b.m_imag;
        }

        //! Writes `(real,imag)`; a field width applies to the whole.
        template<typename TChar, typename TTraits>
        friend auto operator<<(std::basic_ostream<TChar, TTraits>& out, Complex const& z)
            -> std::basic_ostream<TChar, TTraits>&
        {
            std::basic_ostringstream<TChar, TTraits> text;
            text.copyfmt(out);
            text.width(0);
            text << '(' << z.m_real << ',' << z.m_imag << ')';
            return out << text.str();
        }

        //! Reads `real`, `(real)` or `(real,imag)`. On failure `z` keeps its value.
        template<typename TChar, typename TTraits>
        friend auto operator>>(std::basic_istream<TChar, TTraits>& in, Complex& z)
            -> std::basic_istream<TChar, TTraits>&
        {
            auto const skip = [&](char expected)
            { return (in >> std::ws).peek() == TTraits::to_int_type(in.widen(expected)) && in.ignore(); };
            Complex read;
            bool const bracketed = skip('(');
            in >> read.m_real;
            if(bracketed && skip(','))
                in >> read.m_imag;
            if(bracketed && !skip(')'))
                in.setstate(std::ios_base::failbit);
            if(in)
                z = read;
            return in;
        }

    private:
        T m_real{};
        T m_imag{};
    };

    template<detail::ForeignComplex TOther>
    ALPAKA_FN_GUIDE Complex(TOther) -> Complex<typename TOther::value_type>;
} // namespace alpaka

#pragma once

// The free functions of <complex>, for `Complex`.

#include "alpaka/kernel/math/ComplexFormulas.hpp"
#include "alpaka/target/Intrinsics.hpp"

namespace alpaka::detail
{
    __extension__ using CComplexFloat = __complex__ float;
    __extension__ using CComplexDouble = __complex__ double;

    template<typename T>
    ALPAKA_FN_HOT auto toC(Complex<T> const& z)
    {
        std::conditional_t<std::is_same_v<T, float>, CComplexFloat, CComplexDouble> native;
        __real__ native = z.real();
        __imag__ native = z.imag();
        return native;
    }

    template<typename T, typename TNative>
    ALPAKA_FN_HOT auto fromC(TNative native) -> Complex<T>
    {
        return {__real__ native, __imag__ native};
    }
} // namespace alpaka::detail

namespace alpaka
{
// Where there is a C library, it is asked, as `std::complex` does.
#define ALPAKA_COMPLEX_FUNCTION(name)                                                         \
    template<typename T>                                                                      \
    [[nodiscard]] ALPAKA_FN_HOT auto name(Complex<T> const& z) -> Complex<T>                  \
    {                                                                                         \
        if constexpr(detail::ThisTarget::hasComplexLibrary && std::is_same_v<T, float>)       \
            return detail::fromC<T>(__builtin_c##name##f(detail::toC(z)));                    \
        else if constexpr(detail::ThisTarget::hasComplexLibrary && std::is_same_v<T, double>) \
            return detail::fromC<T>(__builtin_c##name(detail::toC(z)));                       \
        else                                                                                  \
            return detail::formula::name(z);                                                  \
    }
    //!@{
    //! Returns what the function of this name in `<complex>` does, with the same branch cuts.
    ALPAKA_COMPLEX_FUNCTION(acos)
    ALPAKA_COMPLEX_FUNCTION(acosh)
    ALPAKA_COMPLEX_FUNCTION(asin)
    ALPAKA_COMPLEX_FUNCTION(asinh)
    ALPAKA_COMPLEX_FUNCTION(atan)
    ALPAKA_COMPLEX_FUNCTION(atanh)
    ALPAKA_COMPLEX_FUNCTION(cos)
    ALPAKA_COMPLEX_FUNCTION(cosh)
    ALPAKA_COMPLEX_FUNCTION(exp)
    ALPAKA_COMPLEX_FUNCTION(log)
    ALPAKA_COMPLEX_FUNCTION(sin)
    ALPAKA_COMPLEX_FUNCTION(sinh)
    ALPAKA_COMPLEX_FUNCTION(sqrt)
    ALPAKA_COMPLEX_FUNCTION(tan)
    ALPAKA_COMPLEX_FUNCTION(tanh)
    //!@}
#undef ALPAKA_COMPLEX_FUNCTION

    //! Returns the real part of `z`.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto real(Complex<T> const& z) -> T
    {
        return z.real();
    }

    //! Returns the imaginary part of `z`.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto imag(Complex<T> const& z) -> T
    {
        return z.imag();
    }

    //! Returns the magnitude of `z`, without overflow in between.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto abs(Complex<T> const& z) -> T
    {
        return std::hypot(z.real(), z.imag());
    }

    //! Returns the phase angle of `z`, from -pi to pi.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto arg(Complex<T> const& z) -> T
    {
        return std::atan2(z.imag(), z.real());
    }

    //! Returns the square of the magnitude of `z`.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto norm(Complex<T> const& z) -> T
    {
        return z.real() * z.real() + z.imag() * z.imag();
    }

    //! Returns the complex conjugate of `z`.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto conj(Complex<T> const& z) -> Complex<T>
    {
        return {z.real(), -z.imag()};
    }

    //! Returns `z`, but maps all infinities to one on the positive real axis.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto proj(Complex<T> const& z) -> Complex<T>
    {
        return detail::isInfinite(z) ? Complex<T>(detail::infinity<T>, std::copysign(T(0), z.imag())) : z;
    }

    //! Returns the Complex with this magnitude and phase angle.
    template<std::floating_point T>
    [[nodiscard]] ALPAKA_FN_HOT auto polar(T length, T angle = T(0)) -> Complex<T>
    {
        return {length * std::cos(angle), length * std::sin(angle)};
    }

    //! Returns the logarithm of `z` to the base 10.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto log10(Complex<T> const& z) -> Complex<T>
    {
        return alpaka::log(z) / std::numbers::ln10_v<T>;
    }

    //! Returns the principal value of `base` to the power `exponent`. One of the two may be a real number.
    template<typename TBase, typename TExponent>
    [[nodiscard]] ALPAKA_FN_HOST_ACC auto pow(Complex<TBase> const& base, Complex<TExponent> const& exponent)
        -> Complex<detail::Floating<TBase, TExponent>>
    {
        using Result = Complex<detail::Floating<TBase, TExponent>>;
        return alpaka::exp(Result(exponent) * alpaka::log(Result(base)));
    }

    //! With an integer exponent, it multiplies repeatedly and the result has the base's type.
    template<typename TBase, detail::Number TExponent>
    [[nodiscard]] ALPAKA_FN_HOST_ACC auto pow(Complex<TBase> base, TExponent exponent)
    {
        if constexpr(std::is_integral_v<TExponent>)
        {
            Complex<TBase> power(1);
            for(auto rest = exponent; rest != 0; rest /= 2, base *= base)
                if(rest % 2 != 0)
                    power *= base;
            return exponent > 0 ? power : TBase(1) / power;
        }
        else
        {
            using T = detail::Floating<TBase, TExponent>;
            if(base.imag() == 0 && base.real() >= 0)
                return Complex<T>(std::pow(T(base.real()), T(exponent)));
            return alpaka::exp(T(exponent) * alpaka::log(Complex<T>(base)));
        }
    }

    template<detail::Number TBase, typename TExponent>
    [[nodiscard]] ALPAKA_FN_HOST_ACC auto pow(TBase base, Complex<TExponent> const& exponent)
    {
        return alpaka::pow(Complex<detail::Floating<TBase>>(base), exponent);
    }
} // namespace alpaka

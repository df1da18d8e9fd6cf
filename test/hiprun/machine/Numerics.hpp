#pragma once

// The floating-point intrinsics that AMD's math library is made of. The approximate ones are correctly rounded here.

#include "machine/Execution.hpp"
#include "machine/Exports.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace hiprun
{
    //! The bits of `classes`, from the lowest: signalling and quiet NaN, then from -inf over -0 and +0 to +inf.
    template<typename T>
    auto isInClass(T x, U32 classes) -> bool
    {
        using Bits = std::conditional_t<sizeof(T) == 4, U32, U64>;
        auto const isQuiet = static_cast<int>(std::bit_cast<Bits>(x) >> (std::numeric_limits<T>::digits - 2) & 1);
        int const size = x == 0 ? 0 : std::isinf(x) ? 3 : std::isnormal(x) ? 2 : 1;
        int const bit = std::isnan(x) ? isQuiet : std::signbit(x) ? 5 - size : 6 + size;
        return (classes >> bit & 1) != 0;
    }

    template<typename T>
    auto fractionOf(T x) -> T
    {
        if(!std::isfinite(x))
            return std::numeric_limits<T>::quiet_NaN();
        return std::min(x - std::floor(x), std::nextafter(T{1}, T{0}));
    }

    template<typename T>
    auto mantissaOf(T x) -> T
    {
        int exponent = 0;
        return std::frexp(x, &exponent);
    }

    template<typename T>
    auto exponentOf(T x) -> int
    {
        int exponent = 0;
        std::frexp(x, &exponent);
        return std::isfinite(x) ? exponent : 0;
    }

    inline auto median(float a, float b, float c) -> float
    {
        if(std::isnan(a) || std::isnan(b) || std::isnan(c))
            return std::fmin(std::fmin(a, b), c);
        return std::max(std::min(a, b), std::min(std::max(a, b), c));
    }

    //! Counted from the point. The hardware has 1201 of them.
    inline auto bitOfTwoOverPi(int bit) -> U64
    {
        constexpr char const* digits = "A2F9836E4E441529FC2757D1F534DDC0DB6295993C439041FE5163ABDEBBC561B7246E3A424D"
                                       "D2E006492EEA09D1921CFE1DEB1CB129A73EE88235F52EBB4484E99C7026B45F7E413991D639"
                                       "835339F49C845F8BBDF9283B1FF897FFDE05980FEF2F118B5A0A6D1F6D367ECF27CB09B74F46"
                                       "3F669E5FEA2D7527BAC7EBE5F17B3D0739F78A5292EA6BFB5FB11F8D5D0856033046FC7B6BAB";
        char const digit = bit < 1201 ? digits[bit / 4] : '0';
        return static_cast<U64>((digit <= '9' ? digit - '0' : digit - 'A' + 10) >> (3 - bit % 4) & 1);
    }

    //! 53 bits of 2/pi, from the place that matters for reducing `x`.
    inline auto segmentOfTwoOverPi(double x, int segment) -> double
    {
        auto const exponent = static_cast<int>(std::bit_cast<U64>(x) >> 52 & 0x7FF);
        int const skipped = 53 * (segment & 31) + std::max(exponent - 1077, 0);
        U64 bits = 0;
        for(int bit = skipped; bit != skipped + 53; ++bit)
            bits = bits << 1 | bitOfTwoOverPi(bit);
        return std::ldexp(static_cast<double>(bits), -53 - skipped + (exponent >= 1968 ? 128 : 0));
    }

    template<typename T>
    void exportNumericsOf(Exports& exports, std::string const& type)
    {
        exports.addIntrinsic("class." + type, isInClass<T>);
        exports.addIntrinsic("fract." + type, fractionOf<T>);
        exports.addIntrinsic("frexp.mant." + type, mantissaOf<T>);
        exports.addIntrinsic("frexp.exp.i32." + type, exponentOf<T>);
        exports.addIntrinsic("ldexp." + type, [](T x, int exponent) { return std::ldexp(x, exponent); });
        exports.addIntrinsic("rcp." + type, [](T x) { return 1 / x; });
        exports.addIntrinsic("rsq." + type, [](T x) { return static_cast<T>(1 / sqrtl(x)); });
    }

    inline void exportNumerics(Exports& exports)
    {
        exportNumericsOf<float>(exports, "f32");
        exportNumericsOf<double>(exports, "f64");
        exports.addIntrinsic("fmed3.f32", median);
        exports.addIntrinsic("trig.preop.f64", segmentOfTwoOverPi);
    }
} // namespace hiprun

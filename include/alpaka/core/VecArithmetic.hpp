#pragma once

// Vec with a scalar, division, negation and compound assignment, all by component. Each operator takes an operand
// through a conversion or as any type, so that a program's own operator for Vec is the better match.

#include "alpaka/core/PackArithmetic.hpp"
#include "alpaka/core/Vec.hpp"

namespace alpaka::detail
{
    //! A number that each lane of the Pack `TPack` can take without losing a fraction.
    template<typename T, typename TPack>
    concept LaneValueOf = std::is_arithmetic_v<T> && isPack<TPack>
        && (std::is_integral_v<T> || !std::is_integral_v<typename TPack::value_type>);

    //! Fails if a quotient of integers would change because one operand is converted to `TValue` first.
    template<typename TValue, typename T>
    ALPAKA_FN_HOT constexpr void requireFitForDivision([[maybe_unused]] T const& number)
    {
        if constexpr(std::is_integral_v<TValue> && std::is_integral_v<T>)
            if constexpr(!std::is_same_v<decltype(TValue{} / number), TValue>)
                if(!fits<TValue>(number))
                    fail("the components of a Vec cannot hold ", +number, " for a division: use castVec first");
    }

    //! A Vec, or one value for all its components. Beside a Vec of packs, numbers apply to every lane.
    template<typename TDim, typename TValue, bool Divides>
    struct VecOperandOf
    {
        struct Scalar
        {
            Vec<TDim, TValue> vec;

            template<std::convertible_to<TValue> T>
                requires(!isPack<TValue> || !std::is_arithmetic_v<T>)
            ALPAKA_FN_HOT constexpr Scalar(T value) : vec(Vec<TDim, TValue>::all(static_cast<TValue>(value)))
            {
                static_assert(
                    !std::is_integral_v<TValue> || !std::is_floating_point_v<T>,
                    "A Vec of integers would cut off this number's fraction: write alpaka::castVec<double>(vec) "
                    "first.");
                if constexpr(Divides)
                    detail::requireFitForDivision<TValue>(value);
            }

            template<LaneValueOf<TValue> T>
            ALPAKA_FN_HOT constexpr Scalar(T value) : Scalar(Vec<TDim, T>::all(value))
            {
            }

            template<LaneValueOf<TValue> T>
            ALPAKA_FN_HOT constexpr Scalar(Vec<TDim, T> const& numbers)
            {
                using Lane = typename TValue::value_type;
                for(std::size_t d = 0; d != TDim::value; ++d)
                {
                    if constexpr(Divides)
                        detail::requireFitForDivision<Lane>(numbers[d]);
                    vec[d] = TValue::all(static_cast<Lane>(numbers[d]));
                }
            }
        };

        struct Any : Scalar
        {
            using Scalar::Scalar;

            ALPAKA_FN_HOT constexpr Any(Vec<TDim, TValue> const& whole) : Scalar(TValue{})
            {
                this->vec = whole;
            }
        };
    };
} // namespace alpaka::detail

namespace alpaka
{
#define ALPAKA_VEC_OPERATOR(op, divides)                                                         \
    template<typename TDim, typename TValue>                                                     \
    ALPAKA_FN_HOT constexpr auto operator op##=(                                                 \
        Vec<TDim, TValue>& a,                                                                    \
        typename detail::VecOperandOf<TDim, TValue, divides>::Any const& b)                      \
        ->Vec<TDim, TValue>&                                                                     \
    {                                                                                            \
        ALPAKA_FOR_EACH_DIMENSION(d, TDim::value, a[d] = static_cast<TValue>(a[d] op b.vec[d])); \
        return a;                                                                                \
    }                                                                                            \
    template<typename TDim, typename TValue>                                                     \
    ALPAKA_FN_HOT constexpr auto operator op(                                                    \
        Vec<TDim, TValue> a,                                                                     \
        typename detail::VecOperandOf<TDim, TValue, divides>::Any const& b)                      \
        ->Vec<TDim, TValue>                                                                      \
    {                                                                                            \
        return alpaka::operator op##=(a, b);                                                     \
    }                                                                                            \
    template<typename TDim, typename TValue>                                                     \
    ALPAKA_FN_HOT constexpr auto operator op(                                                    \
        typename detail::VecOperandOf<TDim, TValue, divides>::Scalar a,                          \
        Vec<TDim, TValue> const& b)                                                              \
        ->Vec<TDim, TValue>                                                                      \
    {                                                                                            \
        return alpaka::operator op##=(a.vec, b);                                                 \
    }
    ALPAKA_VEC_OPERATOR(+, false)
    ALPAKA_VEC_OPERATOR(-, false)
    ALPAKA_VEC_OPERATOR(*, false)
    ALPAKA_VEC_OPERATOR(/, true)
#undef ALPAKA_VEC_OPERATOR

    template<typename TVec>
        requires isVec<TVec>
    ALPAKA_FN_HOT constexpr auto operator-(TVec vec) -> TVec
    {
        for(auto& component : vec)
            component = static_cast<typename TVec::value_type>(-component);
        return vec;
    }
} // namespace alpaka

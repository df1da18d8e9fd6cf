#pragma once

// Vec with a scalar, division, negation and compound assignment, all by component. Each operator takes an operand
// through a conversion or as any type, so that a program's own operator for Vec is the better match.

#include "alpaka/core/Vec.hpp"

namespace alpaka::detail
{
    //! A Vec, or one value for all its components.
    template<typename TDim, typename TValue>
    struct VecOperandOf
    {
        struct Scalar
        {
            Vec<TDim, TValue> vec;

            template<std::convertible_to<TValue> T>
            ALPAKA_FN_HOT constexpr Scalar(T value) : vec(Vec<TDim, TValue>::all(static_cast<TValue>(value)))
            {
                static_assert(
                    !std::is_integral_v<TValue> || !std::is_floating_point_v<T>,
                    "A Vec of integers would cut off this number's fraction: write alpaka::castVec<double>(vec) "
                    "first.");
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
#define ALPAKA_VEC_OPERATOR(op)                                    \
    template<typename TDim, typename TValue>                       \
    ALPAKA_FN_HOT constexpr auto operator op##=(                   \
        Vec<TDim, TValue>& a,                                      \
        typename detail::VecOperandOf<TDim, TValue>::Any const& b) \
        ->Vec<TDim, TValue>&                                       \
    {                                                              \
        for(std::size_t d = 0; d != TDim::value; ++d)              \
            a[d] = static_cast<TValue>(a[d] op b.vec[d]);          \
        return a;                                                  \
    }                                                              \
    template<typename TDim, typename TValue>                       \
    ALPAKA_FN_HOT constexpr auto operator op(                      \
        Vec<TDim, TValue> a,                                       \
        typename detail::VecOperandOf<TDim, TValue>::Any const& b) \
        ->Vec<TDim, TValue>                                        \
    {                                                              \
        return alpaka::operator op##=(a, b);                       \
    }                                                              \
    template<typename TDim, typename TValue>                       \
    ALPAKA_FN_HOT constexpr auto operator op(                      \
        typename detail::VecOperandOf<TDim, TValue>::Scalar a,     \
        Vec<TDim, TValue> const& b)                                \
        ->Vec<TDim, TValue>                                        \
    {                                                              \
        return alpaka::operator op##=(a.vec, b);                   \
    }
    ALPAKA_VEC_OPERATOR(+)
    ALPAKA_VEC_OPERATOR(-)
    ALPAKA_VEC_OPERATOR(*)
    ALPAKA_VEC_OPERATOR(/)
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

#pragma once

// Operators for reductions that look for the least or the greatest value.

#include "alpaka/core/Number.hpp"
#include "alpaka/core/Vec.hpp"

namespace alpaka
{
    //! A value and where it was found. Minimum and Maximum compare the values, and of equal ones take the lower index.
    template<typename TValue, typename TIndex>
    struct Located
    {
        TValue value; //!< What is compared.
        TIndex index; //!< An integer or a Vec. Vecs are ordered row by row.

        template<typename TOtherValue, typename TOtherIndex>
        ALPAKA_FN_HOT constexpr explicit operator Located<TOtherValue, TOtherIndex>() const
        {
            return {static_cast<TOtherValue>(value), static_cast<TOtherIndex>(index)};
        }

        ALPAKA_FN_HOT friend constexpr auto operator==(Located const& a, Located const& b) -> bool
        {
            return a.value == b.value && a.index == b.index;
        }
    };

    template<typename TValue, typename TIndex>
    ALPAKA_FN_GUIDE Located(TValue, TIndex) -> Located<TValue, TIndex>;
} // namespace alpaka

namespace alpaka::detail
{
    //! `a < b` for integers; for Vecs, whether `a` comes first in row-major order.
    template<typename TIndex>
    ALPAKA_FN_HOT constexpr auto comesBefore(TIndex const& a, TIndex const& b) -> bool
    {
        if constexpr(isVec<TIndex>)
        {
            for(std::size_t d = 0; d != a.size(); ++d)
                if(a[d] != b[d])
                    return a[d] < b[d];
            return false;
        }
        else
            return a < b;
    }

    template<bool Least>
    struct Extreme
    {
        template<typename T>
        ALPAKA_FN_HOT constexpr auto operator()(T const& a, T const& b) const -> T
        {
            return beats(b, a) ? b : a;
        }

        template<typename TDim, typename T>
        ALPAKA_FN_HOT constexpr auto operator()(Vec<TDim, T> const& a, Vec<TDim, T> const& b) const -> Vec<TDim, T>
        {
            auto result = a;
            for(std::size_t d = 0; d != TDim::value; ++d)
                result[d] = (*this)(a[d], b[d]);
            return result;
        }

        template<typename TValue, typename TIndex>
        ALPAKA_FN_HOT constexpr auto operator()(Located<TValue, TIndex> const& a, Located<TValue, TIndex> const& b)
            const -> Located<TValue, TIndex>
        {
            bool const wins = beats(b.value, a.value);
            return wins || (!beats(a.value, b.value) && detail::comesBefore(b.index, a.index)) ? b : a;
        }

    private:
        template<typename T>
        ALPAKA_FN_HOT static constexpr auto beats(T const& a, T const& b) -> bool
        {
            bool const beyond = Least ? a < b : b < a;
            if constexpr(std::is_floating_point_v<T>)
                return beyond || (detail::isNan(b) && !detail::isNan(a));
            else
                return beyond;
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! An operator for reductions that returns the smaller of two values of one type by `<`, and of Vecs by component.
    //! As with `fmin`, a number wins against NaN.
    struct Minimum : detail::Extreme<true>
    {
    };

    //! An operator for reductions that returns the larger of two values of one type by `<`, and of Vecs by component.
    //! As with `fmax`, a number wins against NaN. To get the place of the largest value too, reduce Located values.
    struct Maximum : detail::Extreme<false>
    {
    };
} // namespace alpaka

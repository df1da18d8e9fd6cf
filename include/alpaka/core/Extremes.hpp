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
            bool before = false, equal = true;
            ALPAKA_FOR_EACH_DIMENSION(d, TIndex::size(), (before |= equal & (a[d] < b[d]), equal &= a[d] == b[d]));
            return before;
        }
        else
            return a < b;
    }

    //! Whether an extreme of `T` is faster to find once it is known not to be NaN.
    template<typename T>
    inline constexpr bool hasFasterExtreme = std::is_floating_point_v<T>;

    template<Number TValue, std::integral TIndex>
    inline constexpr bool hasFasterExtreme<Located<TValue, TIndex>> = true;

    template<typename T>
    ALPAKA_FN_HOT constexpr auto holdsNan(T const& x) -> bool
    {
        if constexpr(Number<T>)
            return detail::isNan(x);
        else
            return detail::isNan(x.value);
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
            ALPAKA_FOR_EACH_DIMENSION(d, TDim::value, result[d] = (*this)(a[d], b[d]));
            return result;
        }

        template<typename TValue, typename TIndex>
        ALPAKA_FN_HOT constexpr auto operator()(Located<TValue, TIndex> const& a, Located<TValue, TIndex> const& b)
            const -> Located<TValue, TIndex>
        {
            bool const wins = beats(b.value, a.value), loses = beats(a.value, b.value);
            bool const isEarlier = detail::comesBefore(b.index, a.index);
            bool const takesB = wins | (isEarlier & !loses);
            return {takesB ? b.value : a.value, takesB ? b.index : a.index};
        }

        //! The same for numbers, if `a` is not NaN.
        template<typename T>
        ALPAKA_FN_HOT static constexpr auto fromNumber(T a, T b) -> T
        {
            return (Least ? b < a : a < b) ? b : a;
        }

        //! The index is the lower of two candidates, and the tests are made on the result. That keeps comparisons off
        //! the dependency chains of both members.
        template<typename TValue, typename TIndex>
        ALPAKA_FN_HOT static constexpr auto fromNumber(
            Located<TValue, TIndex> const& a,
            Located<TValue, TIndex> const& b) -> Located<TValue, TIndex>
        {
            TValue const value = fromNumber(a.value, b.value);
            TIndex const ofA = (Least ? a.value <= value : value <= a.value) ? a.index : maxOf<TIndex>;
            TIndex const ofB = value == b.value ? b.index : maxOf<TIndex>;
            return {value, ofB < ofA ? ofB : ofA};
        }

    private:
        //! These tests have no branches, so that a loop over them vectorises.
        template<typename T>
        ALPAKA_FN_HOT static constexpr auto beats(T const& a, T const& b) -> bool
        {
            if constexpr(std::is_floating_point_v<T>)
            {
                bool const isNumber = !detail::isNan(a), isWithin = Least ? b <= a : a <= b;
                return isNumber & !isWithin;
            }
            else
                return Least ? a < b : b < a;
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

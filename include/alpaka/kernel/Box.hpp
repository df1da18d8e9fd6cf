#pragma once

// A box of indices, and the one loop over its rows.

#include "alpaka/core/Vec.hpp"

namespace alpaka
{
    //! The indices from `first` up to, but not including, `last`, which forEach and its kin take in place of an extent.
    //! The corners are two integers or two Vecs, and the indices have their common type. A launch throws Error if the
    //! box runs backwards or if that type cannot hold a corner.
    template<typename TFirst, typename TLast = TFirst>
    struct Box
    {
        TFirst first; //!< The first index.
        TLast last; //!< One past the last index, in each dimension.
    };

    template<typename TFirst, typename TLast>
    ALPAKA_FN_GUIDE Box(TFirst, TLast) -> Box<TFirst, TLast>;
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    inline constexpr T leastOf = std::numeric_limits<T>::min();

    template<typename TIdx, typename T>
    inline constexpr bool holdsEvery = fits<TIdx>(maxOf<T>) && fits<TIdx>(leastOf<T>);

    //! The bounds of a loop in the type of its index. A loop that is empty stays so, whatever the bounds' types. Fails
    //! if the type cannot hold the bounds of any other.
    template<typename TIdx, std::integral TFirst, std::integral TLast>
    ALPAKA_FN_HOT auto boundsAs(TFirst first, TLast last) -> Box<TIdx>
    {
        if constexpr(!holdsEvery<TIdx, TFirst> || !holdsEvery<TIdx, TLast>)
            if(!fits<TIdx>(first) || !fits<TIdx>(last))
            {
                if(std::cmp_less(+first, +last))
                    fail(
                        "a loop from ",
                        +first,
                        " to ",
                        +last,
                        " leaves its index type, which ends at ",
                        isNegative(first) && !fits<TIdx>(first) ? +leastOf<TIdx> : +maxOf<TIdx>,
                        ": use a wider or a signed one");
                return {};
            }
        return {static_cast<TIdx>(first), static_cast<TIdx>(last)};
    }

    //! The last component, which varies fastest. For a 0-D index it is the Vec's unused element.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_HOT auto fastest(Vec<TDim, TIdx>& index) -> TIdx&
    {
        return index[larger<std::size_t>(TDim::value, 1) - 1];
    }

    //! Calls `visitRow(start, end)` with the first index of each row of the box from `first` to `last`, and the end of
    //! its last component. A 0-D box is one row of one index. The outer loops count in plain integers, since clang
    //! would keep two ints of a Vec in one register.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TDim, typename TIdx, typename TVisitRow, typename... TOuter>
    [[gnu::flatten]] ALPAKA_FN_AROUND_USER void forEachRow(
        Vec<TDim, TIdx> const& first,
        Vec<TDim, TIdx> const& last,
        TVisitRow const& visitRow,
        TOuter... outer)
    {
        constexpr auto d = sizeof...(outer);
        if constexpr(TDim::value == 0)
            visitRow(first, TIdx{1});
        else if constexpr(d + 1 == TDim::value)
            visitRow(Vec<TDim, TIdx>{outer..., first[d]}, last[d]);
        else
        {
            // Unrolled, each row would keep its own addresses on the stack.
            ALPAKA_UNROLL(1)
            for(TIdx i = first[d], end = last[d]; i < end; ++i)
                detail::forEachRow(first, last, visitRow, outer..., i);
        }
    }
} // namespace alpaka::detail

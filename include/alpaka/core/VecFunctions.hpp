#pragma once

#include "alpaka/core/Vec.hpp"

namespace alpaka::detail
{
    template<typename TDim>
    using Sizes = Vec<TDim, std::size_t>;

    template<typename TSubDim, std::size_t First, typename TDim, typename TValue>
    ALPAKA_FN_HOT constexpr auto subVec(Vec<TDim, TValue> const& vec) -> Vec<TSubDim, TValue>
    {
        static_assert(TSubDim::value <= TDim::value, "A part of a Vec cannot have more components than the Vec.");
        Vec<TSubDim, TValue> result;
        for(std::size_t d = 0; d != TSubDim::value; ++d)
            result[d] = vec[First + d];
        return result;
    }

    //! The product of the components, or the largest `size_t` if it overflows.
    template<typename TDim, typename TIdx>
    constexpr auto countOf(Vec<TDim, TIdx> const& extents) -> std::size_t
    {
        std::size_t count = 1;
        for(std::size_t d = 0; d != TDim::value; ++d)
            count = saturatingProduct(count, static_cast<std::size_t>(extents[d]));
        return count;
    }

    //! The index at row-major position `linear`. The division happens in `TLinear`.
    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr auto unflatten(TLinear linear, Vec<TDim, TIdx> const& extents) -> Vec<TDim, TIdx>
    {
        Vec<TDim, TIdx> index;
        if constexpr(TDim::value > 0)
        {
            for(std::size_t d = TDim::value - 1; d != 0; --d)
            {
                index[d] = static_cast<TIdx>(linear % static_cast<TLinear>(extents[d]));
                linear = static_cast<TLinear>(linear / static_cast<TLinear>(extents[d]));
            }
            index[0] = static_cast<TIdx>(linear);
        }
        return index;
    }

    //! `unflatten` in 32 bits where the numbers fit, since a GPU divides those several times as fast.
    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr auto unflattenQuickly(TLinear linear, Vec<TDim, TIdx> const& extents) -> Vec<TDim, TIdx>
    {
        if constexpr(TDim::value > 1 && sizeof(TLinear) > 4)
            if((linear | static_cast<TLinear>(extents.prod())) <= maxOf<std::uint32_t>)
                return detail::unflatten(static_cast<std::uint32_t>(linear), extents);
        return detail::unflatten(linear, extents);
    }

    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr auto flatten(Vec<TDim, TIdx> const& index, Vec<TDim, TIdx> const& extents) -> TLinear
    {
        TLinear linear = 0;
        for(std::size_t d = 0; d != TDim::value; ++d)
            linear = static_cast<TLinear>(linear * static_cast<TLinear>(extents[d]) + static_cast<TLinear>(index[d]));
        return linear;
    }

    //! Steps `index` to its row-major successor. After the last index, component 0 equals its extent.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr void stepIndex(Vec<TDim, TIdx>& index, Vec<TDim, TIdx> const& extents)
    {
        for(std::size_t d = TDim::value; d-- != 0;)
        {
            if(++index[d] != extents[d] || d == 0)
                return;
            index[d] = 0;
        }
    }
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto toArray(Vec<TDim, TValue> const& vec)
        -> std::array<TValue, TDim::value>
    {
        std::array<TValue, TDim::value> result{};
        for(std::size_t d = 0; d != TDim::value; ++d)
            result[d] = vec[d];
        return result;
    }

    template<typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto reverseVec(Vec<TDim, TValue> const& vec) -> Vec<TDim, TValue>
    {
        Vec<TDim, TValue> result;
        for(std::size_t d = 0; d != TDim::value; ++d)
            result[d] = vec[TDim::value - 1 - d];
        return result;
    }

    template<typename TDimA, typename TDimB, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto concatVec(Vec<TDimA, TValue> const& a, Vec<TDimB, TValue> const& b)
    {
        Vec<DimInt<TDimA::value + TDimB::value>, TValue> result;
        for(std::size_t d = 0; d != TDimA::value; ++d)
            result[d] = a[d];
        for(std::size_t d = 0; d != TDimB::value; ++d)
            result[TDimA::value + d] = b[d];
        return result;
    }

    template<typename TSubDim, typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto subVecBegin(Vec<TDim, TValue> const& vec) -> Vec<TSubDim, TValue>
    {
        return detail::subVec<TSubDim, 0>(vec);
    }

    template<typename TSubDim, typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto subVecEnd(Vec<TDim, TValue> const& vec) -> Vec<TSubDim, TValue>
    {
        return detail::subVec<TSubDim, TDim::value - TSubDim::value>(vec);
    }

    template<typename TDim, typename TValue, std::same_as<Vec<TDim, TValue>>... TOthers>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto elementwise_min(Vec<TDim, TValue> vec, TOthers const&... others)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            ((vec[d] = detail::smaller(vec[d], others[d])), ...);
        return vec;
    }

    template<typename TDim, typename TValue, std::same_as<Vec<TDim, TValue>>... TOthers>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto elementwise_max(Vec<TDim, TValue> vec, TOthers const&... others)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            ((vec[d] = detail::larger(vec[d], others[d])), ...);
        return vec;
    }

    //! Maps an index to `M` dimensions, row-major: N to 1, or 1 to N, where `extents` has the N components.
    template<std::size_t M, typename TIndexDim, typename TExtentDim, typename TIdx>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto mapIdx(
        Vec<TIndexDim, TIdx> const& index,
        [[maybe_unused]] Vec<TExtentDim, TIdx> const& extents) -> Vec<DimInt<M>, TIdx>
    {
        if constexpr(M == TIndexDim::value)
            return detail::subVec<DimInt<M>, 0>(index);
        else if constexpr(M == 0 || TIndexDim::value == 0)
            return {};
        else if constexpr(M == 1)
            return detail::flatten<TIdx>(index, extents);
        else
        {
            static_assert(TIndexDim::value == 1, "alpaka::mapIdx maps N dimensions to 1, or 1 to N.");
            return detail::unflatten(index[0], extents);
        }
    }
} // namespace alpaka

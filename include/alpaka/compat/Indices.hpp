#pragma once

// Older and rarer ways to pick components from indices, extents, offsets and pitches.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/model/View.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TDim, typename TValue, typename TPosition, TPosition... Ds>
        ALPAKA_FN_HOT constexpr auto pickComponents(
            [[maybe_unused]] Vec<TDim, TValue> const& vec,
            std::integer_sequence<TPosition, Ds...> /*positions*/) -> Vec<DimInt<sizeof...(Ds)>, TValue>
        {
            return {vec.template get<static_cast<std::size_t>(Ds)>()...};
        }

        template<std::size_t FromLast, typename T>
        ALPAKA_FN_HOT constexpr auto offsetFromLast(T const& view) -> Idx<T>
        {
            return FromLast < Dim<T>::value ? detail::extentFromLast<FromLast>(alpaka::getOffsets(view)) : 0;
        }
    } // namespace detail

    //! The components that the `std::integer_sequence` names, in its order.
    template<typename TSequence, typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto subVecFromIndices(Vec<TDim, TValue> const& vec)
    {
        return detail::pickComponents(vec, TSequence{});
    }

    //! `mapIdx` with the index's rank `N` spelt out.
    template<std::size_t M, std::size_t N, typename TExtentDim, typename TIdx>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto mapIdx(
        Vec<std::type_identity_t<DimInt<N>>, TIdx> const& index,
        Vec<TExtentDim, TIdx> const& extents) -> Vec<DimInt<M>, TIdx>
    {
        return alpaka::mapIdx<M>(index, extents);
    }

    //! Like `mapIdx`, for memory with these pitches and elements of one byte: the last pitch counts as 1. Throws
    //! `Error` if the index type cannot hold the offset.
    template<std::size_t M, typename TIndexDim, typename TIdx, typename TPitches>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto mapIdxPitchBytes(
        Vec<TIndexDim, TIdx> const& index,
        [[maybe_unused]] TPitches const& pitches) -> Vec<DimInt<M>, TIdx>
    {
        constexpr std::size_t n = TIndexDim::value;
        if constexpr(M == n || M == 0 || n == 0)
            return alpaka::mapIdx<M>(index, index);
        else
        {
            static_assert(M == 1 || n == 1, "alpaka::mapIdxPitchBytes maps N dimensions to 1, or 1 to N.");
            static_assert(Dim<TPitches>::value == M * n, "alpaka::mapIdxPitchBytes needs N pitches.");
            auto const bytes = alpaka::castVec<std::size_t>(alpaka::getExtents(pitches));
            auto offset = static_cast<std::size_t>(index.back());
            Vec<DimInt<M>, TIdx> result;
            for(std::size_t d = 0; d + 1 != M * n; ++d)
                if constexpr(M == 1)
                    offset += static_cast<std::size_t>(index[d]) * bytes[d];
                else
                {
                    result[d] = static_cast<TIdx>(offset / bytes[d]);
                    offset %= bytes[d];
                }
            // A negative index, as in a halo, has wrapped around in `offset`.
            if(!detail::fits<TIdx>(offset) && !detail::fits<TIdx>(static_cast<std::ptrdiff_t>(offset)))
                detail::fail("the offset ", offset, " exceeds the index type's limit of ", +detail::maxOf<TIdx>);
            result.back() = static_cast<TIdx>(offset);
            return result;
        }
    }

    //! The grid-wide index of this thread's first element.
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto getIdxThreadFirstElem(TAcc const& acc) -> Vec<Dim<TAcc>, Idx<TAcc>>
    {
        return alpaka::getIdx<Grid, Threads>(acc) * alpaka::getWorkDiv<Thread, Elems>(acc);
    }

#define ALPAKA_OFFSET_ALONG(Axis, fromLast)                                           \
    template<typename T>                                                              \
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getOffset##Axis(T const& view)->Idx<T> \
    {                                                                                 \
        return detail::offsetFromLast<fromLast>(view);                                \
    }
    //! The last component of `getOffsets(view)`.
    ALPAKA_OFFSET_ALONG(X, 0)
    //! The last but one component of `getOffsets(view)`, or 0 if there is none.
    ALPAKA_OFFSET_ALONG(Y, 1)
    //! The last but two component of `getOffsets(view)`, or 0 if there is none.
    ALPAKA_OFFSET_ALONG(Z, 2)
#undef ALPAKA_OFFSET_ALONG

    //! An older name of `getOffsets`.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getOffsetVec(T const& view) -> Vec<Dim<T>, Idx<T>>
    {
        return alpaka::getOffsets(view);
    }

    //! The last `TDim` components of `getOffsets(view)`.
    template<typename TDim, typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getOffsetVecEnd(T const& view) -> Vec<TDim, Idx<T>>
    {
        return alpaka::subVecEnd<TDim>(alpaka::getOffsets(view));
    }

    //! The last `TDim` components of `getExtents(extent)`.
    template<typename TDim, typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getExtentVecEnd(T const& extent) -> Vec<TDim, Idx<T>>
    {
        return alpaka::subVecEnd<TDim>(alpaka::getExtents(extent));
    }

    //! The last `TDim` pitches. Throws if the view's index type cannot hold one of them.
    template<typename TDim, typename TView>
    [[nodiscard]] ALPAKA_FN_HOT auto getPitchBytesVecEnd(TView const& view) -> Vec<TDim, Idx<TView>>
    {
        return detail::narrowPitches<Idx<TView>>(alpaka::subVecEnd<TDim>(alpaka::getByteStrides(view)));
    }
} // namespace alpaka

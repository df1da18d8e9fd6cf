#pragma once

// Loads and stores at Lanes, and gathers.

#include "alpaka/mem/Pack.hpp"
#include "alpaka/simd/Convert.hpp"
#include "alpaka/simd/Lanes.hpp"

namespace alpaka::detail
{
    //! Calls `use(offsets, lanes, what follows them...)`, where `offsets` are the first lane's whole index.
    template<typename TUse, typename TDim, typename TNext, typename... TRest>
    ALPAKA_FN_HOT auto withOffsets(TUse const& use, Offsets<TDim> const& leading, TNext const& next, TRest const&... rest)
    {
        if constexpr(isLanes<TNext>)
            return use(alpaka::concatVec(leading, castVec<std::ptrdiff_t>(alpaka::getExtents(next.first))), next, rest...);
        else
        {
            static_assert(std::is_integral_v<TNext>, "Only integers may come before the lanes, as in load(a, row, lanes).");
            return detail::withOffsets(use, alpaka::concatVec(leading, Offsets<DimInt<1>>{next}), rest...);
        }
    }

    template<typename TAccessor, typename TOffsets>
    consteval auto requireLanesFit() -> bool
    {
        static_assert(
            Dim<TOffsets>::value == Dim<TAccessor>::value,
            "The lanes and the integers before them need one component per dimension, as in load(a, row, lanes).");
        return true;
    }

    //! The size of the words in which a GPU moves `N` elements at best, and the alignment that it needs for that.
    template<typename TAccessor, std::size_t N>
    inline constexpr std::size_t wideAlignment = MovesWholePacks<TAccessor> && ALPAKA_DEVICE_PASS
        ? detail::greater(detail::commonAlignment(16, N * sizeof(Elem<TAccessor>)), alignof(Elem<TAccessor>))
        : alignof(Elem<TAccessor>);

    //! Where the accessor's type has the alignment, only the index is tested, and a compiler may know the answer.
    template<std::size_t Alignment, typename TAccessor>
    ALPAKA_FN_HOT auto isAlignedAt(TAccessor const& accessor, Offsets<Dim<TAccessor>> const& index) -> bool
    {
        if constexpr(TAccessor::alignment >= Alignment && TAccessor::rank == 1)
            return static_cast<std::size_t>(index[0]) * sizeof(Elem<TAccessor>) % Alignment == 0;
        else
            return detail::addressOf(accessor.address(index)) % Alignment == 0;
    }

    struct LoadLanes
    {
        template<typename TAccessor, typename TOffsets, typename TIndex, std::size_t N>
        ALPAKA_FN_HOT static auto at(TAccessor const& accessor, TOffsets const& index, Lanes<TIndex, N> const& /*lanes*/)
        {
            static_assert(detail::requireLanesFit<TAccessor, TOffsets>());
            constexpr auto wide = wideAlignment<TAccessor, N>;
            if constexpr(wide != alignof(Elem<TAccessor>))
                if(detail::isAlignedAt<wide>(accessor, index))
                    return detail::readPack<N, wide>(accessor, index);
            return detail::readPack<N, alignof(Elem<TAccessor>)>(accessor, index);
        }
    };

    struct StoreLanes
    {
        template<typename TAccessor, typename TOffsets, typename TIndex, std::size_t N, typename TValue>
        ALPAKA_FN_HOT static void at(
            TAccessor const& accessor,
            TOffsets const& index,
            Lanes<TIndex, N> const& /*lanes*/,
            TValue const& value)
        {
            static_assert(detail::requireLanesFit<TAccessor, TOffsets>());
            using T = std::remove_cv_t<Elem<TAccessor>>;
            static_assert(detail::commonWidth<Pack<T, N>, TValue>() == N);
            auto const pack = detail::asPack<T, N>(value);
            constexpr auto wide = wideAlignment<TAccessor, N>;
            if constexpr(wide != alignof(T))
                if(detail::isAlignedAt<wide>(accessor, index))
                    return detail::writePack<wide>(accessor, index, pack);
            detail::writePack<alignof(T)>(accessor, index, pack);
        }
    };

    template<typename TMove, typename TAccessor, typename... TArgs>
    ALPAKA_FN_HOT auto moveLanes(TAccessor const& accessor, TArgs const&... args)
    {
        auto const move = [&](auto const&... parts) __attribute__((always_inline)) { return TMove::at(accessor, parts...); };
        return detail::withOffsets(move, Offsets<DimInt<0>>{}, args...);
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! `load(accessor, integers..., lanes)`: the elements at the lanes, as a Pack. Any alignment and stride will do.
    template<detail::HasElements TAccessor, typename... TIndices>
        requires(detail::isLanes<TIndices> || ...)
    [[nodiscard]] ALPAKA_FN_HOT auto load(TAccessor const& accessor, TIndices const... indices)
    {
        static_assert(detail::requirePackAccess<false, TAccessor>());
        return detail::moveLanes<detail::LoadLanes>(alpaka::access<false>(accessor), indices...);
    }

    //! `store(accessor, integers..., lanes, value)`. The value is a pack or a number, and is converted to the elements.
    template<detail::HasElements TAccessor, typename... TIndicesAndValue>
        requires(detail::isLanes<TIndicesAndValue> || ...)
    ALPAKA_FN_HOT void store(TAccessor const& accessor, TIndicesAndValue const... indicesAndValue)
    {
        static_assert(detail::requirePackAccess<true, TAccessor>());
        detail::moveLanes<detail::StoreLanes>(alpaka::access<false>(accessor), indicesAndValue...);
    }

    //! The elements of a 1-D accessor at a pack of indices.
    template<detail::HasElements TAccessor, typename TIdx, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto gather(TAccessor const& given, Pack<TIdx, N> const& indices)
    {
        static_assert(
            concepts::Accessor<TAccessor> && Dim<TAccessor>::value == 1 && std::is_integral_v<TIdx>,
            "alpaka::gather takes a 1-D accessor and a pack of integers: use alpaka::slice and alpaka::convert<int>.");
        using T = std::remove_cv_t<Elem<TAccessor>>;
        auto const accessor = alpaka::access<false>(given);
        return detail::byLane<T, N>([&](std::size_t lane) __attribute__((always_inline)) -> T { return accessor[indices[lane]]; });
    }
} // namespace alpaka

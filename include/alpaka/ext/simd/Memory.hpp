#pragma once

// Loads and stores at Lanes.

#include "alpaka/core/ValueList.hpp"
#include "alpaka/ext/simd/Convert.hpp"
#include "alpaka/ext/simd/Lanes.hpp"
#include "alpaka/mem/accessor/Pack.hpp"
#include "alpaka/mem/view/Origin.hpp"
#include "alpaka/mem/view/Slice.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! The index of the first lane in an accessor of `Rank` dimensions. It has no loops, which would keep g++ from
    //! unrolling a kernel's own loop around a load.
    template<std::size_t Rank, typename TIndex, std::size_t... Ds, typename... TLeading>
    ALPAKA_FN_HOT auto firstOffsets(TIndex const& first, std::index_sequence<Ds...> /*components*/, TLeading... leading)
        -> Offsets<DimInt<Rank>>
    {
        static_assert(
            sizeof...(TLeading) + sizeof...(Ds) == Rank && (std::is_integral_v<TLeading> && ...),
            "The lanes and the integers before them need one component per dimension, as in load(a, row, lanes).");
        if constexpr(isVec<TIndex>)
            return {leading..., first[Ds]...};
        else
            return {leading..., first};
    }

    //! `firstOffsets` for a list of arguments: `sizeof...(Is)` integers, then the lanes.
    template<typename TAccessor, typename TArgs, std::size_t... Is>
    ALPAKA_FN_HOT auto firstOffsetsIn(TArgs const& args, std::index_sequence<Is...> /*integers*/)
    {
        auto const& lanes = detail::entry<sizeof...(Is)>(args);
        static_assert(
            isLanes<Bare<decltype(lanes)>>,
            "The lanes come before or after all integers, as in load(a, row, lanes) and store(x, lanes, d, pack).");
        using Components = std::make_index_sequence<Dim<decltype(lanes.first)>::value>;
        return detail::firstOffsets<Dim<TAccessor>::value>(lanes.first, Components{}, detail::entry<Is>(args)...);
    }

    //! One of the library's accessors for `accessor`, which may be any View or Accessor.
    template<typename TAccessor>
    ALPAKA_FN_HOT auto indexable(TAccessor const& accessor) -> decltype(auto)
    {
        if constexpr(IsBasicAccessor<TAccessor>)
            return accessor;
        else
            return alpaka::access<false>(accessor);
    }

    //! The alignment with which `N` elements move in the fewest instructions.
    template<typename TAccessor, std::size_t N>
    inline constexpr std::size_t wideAlignment = detail::larger(
        MovesWholePacks<TAccessor> ? detail::commonAlignment(ThisTarget::wideMoveAlignment, N * sizeof(Elem<TAccessor>))
                                   : 1,
        alignof(Elem<TAccessor>));

    //! Whether the element at `index` is aligned. If a 1-D accessor's type has the alignment, only the index is tested,
    //! which a compiler can often do at compile time.
    template<std::size_t Alignment, typename TAccessor>
    ALPAKA_FN_HOT auto isAlignedAt(TAccessor const& accessor, Offsets<Dim<TAccessor>> const& index) -> bool
    {
        if constexpr(TAccessor::alignment >= Alignment && TAccessor::rank == 1)
            return static_cast<std::size_t>(index[0]) * sizeof(Elem<TAccessor>) % Alignment == 0;
        else
            return detail::addressOf(accessor.address(index)) % Alignment == 0;
    }

    template<typename TAccessor, typename TIndex, std::size_t N>
    ALPAKA_FN_HOT auto loadLanes(
        TAccessor const& accessor,
        Offsets<Dim<TAccessor>> const& first,
        [[maybe_unused]] Lanes<TIndex, N> const& lanes)
    {
        if constexpr(HasOrigin<TAccessor> && !TAccessor::checked)
            return detail::loadLanes(accessor.fromZero(), first - accessor.origin(), lanes);
        else
        {
            constexpr auto wide = wideAlignment<TAccessor, N>;
            if constexpr(wide != alignof(Elem<TAccessor>))
                if(detail::isAlignedAt<wide>(accessor, first))
                    return detail::readPack<N, wide>(accessor, first);
            return detail::readPack<N, alignof(Elem<TAccessor>)>(accessor, first);
        }
    }

    template<typename TAccessor, typename TIndex, std::size_t N, typename TValue>
    ALPAKA_FN_HOT void storeLanes(
        TAccessor const& accessor,
        Offsets<Dim<TAccessor>> const& first,
        [[maybe_unused]] Lanes<TIndex, N> const& lanes,
        TValue const& value)
    {
        using T = std::remove_cv_t<Elem<TAccessor>>;
        static_assert(detail::commonWidth<Pack<T, N>, TValue>() == N);
        if constexpr(HasOrigin<TAccessor> && !TAccessor::checked)
            detail::storeLanes(accessor.fromZero(), first - accessor.origin(), lanes, value);
        else
        {
            auto const pack = detail::asPack<T, N>(value);
            constexpr auto wide = wideAlignment<TAccessor, N>;
            if constexpr(wide != alignof(T))
                if(detail::isAlignedAt<wide>(accessor, first))
                    return detail::writePack<wide>(accessor, first, pack);
            detail::writePack<alignof(T)>(accessor, first, pack);
        }
    }

    //! Whether the first of `Count` indices is Lanes and others follow, as for a component of a record's member.
    template<std::size_t Count, typename TFirst, typename...>
    inline constexpr bool lanesLead = Count > 1 && isLanes<TFirst>;

    //! Whether `TIndices` are only Lanes or a Pack, for a 2-D accessor with a static last extent. Each lane then stands
    //! for a whole row, and the value is a Vec of packs.
    template<typename TAccessor, typename... TIndices>
    inline constexpr bool takesRows = false;

    template<typename TAccessor, std::integral TIdx, std::size_t N, template<typename, std::size_t> class TIndices>
        requires(Dim<TAccessor>::value == 2 && !HasOrigin<TAccessor>)
    inline constexpr bool takesRows<TAccessor, TIndices<TIdx, N>> = staticExtent<TAccessor, 1> != dynamic;

    //! The Vec of `packAt(d)` for each `d` below the static last extent.
    template<typename TAccessor, typename TPackAt>
    ALPAKA_FN_HOT auto rowOfPacks(TPackAt const& packAt)
    {
        return Vec<DimInt<staticExtent<TAccessor, 1>>, decltype(packAt(std::size_t{0}))>(packAt);
    }

    template<typename TAccessor>
    concept IsLineOfVecs
        = IsBasicAccessor<TAccessor> && TAccessor::rank == 1 && isVec<std::remove_const_t<Elem<TAccessor>>>;

    //! A 1-D accessor of Vecs as the `(i, d)` accessor of their components. Any other stays as it is.
    template<typename TAccessor>
    ALPAKA_FN_HOT auto asComponents(TAccessor const& accessor)
    {
        if constexpr(!IsLineOfVecs<TAccessor>)
            return accessor;
        else
        {
            using TVec = Elem<TAccessor>;
            using T = std::remove_reference_t<decltype(std::declval<TVec&>()[0])>;
            using Shape = Extents<std::size_t, dynamic, TVec::size()>;
            constexpr auto pitch = TAccessor::layout == Layout::dense ? sizeof(TVec) : TAccessor::firstPitch;
            return Reshaped<TAccessor, Shape, 1, Layout::rows, T, pitch>(
                Trusted{},
                reinterpret_cast<T*>(accessor.data()),
                Shape(accessor.size()).toVec(),
                {accessor.pitches()[0], sizeof(T)});
        }
    }

    //! The 1-D accessor along dimension 0, at the integers that follow the first of `args`.
    template<typename TAccessor, typename TArgs, std::size_t... Is>
    ALPAKA_FN_HOT auto columnAt(TAccessor const& accessor, TArgs const& args, std::index_sequence<Is...> /*integers*/)
    {
        static_assert(
            Dim<TAccessor>::value == sizeof...(Is) + 1
                && (std::is_integral_v<Bare<decltype(detail::entry<Is + 1>(args))>> && ...),
            "Lanes that come first are followed by one integer for each further dimension, as in load(x, lanes, d).");
        if constexpr(HasOrigin<TAccessor>)
            return alpaka::withOrigin(
                alpaka::slice(accessor.fromZero(), Whole{}, detail::entry<Is + 1>(args) - accessor.origin()[Is + 1]...),
                accessor.origin()[0]);
        else
            return alpaka::slice(accessor, Whole{}, detail::entry<Is + 1>(args)...);
    }

    template<typename TAccessor, typename TLanes, typename TRow, std::size_t... Ds>
    ALPAKA_FN_HOT void storeRow(
        TAccessor const& accessor,
        TLanes const& lanes,
        TRow const& row,
        std::index_sequence<Ds...> /*columns*/)
    {
        static_assert(
            isVec<TRow> && Dim<TRow>::value == sizeof...(Ds),
            "Without an index d, alpaka::store takes a Vec with a pack or a number for each d.");
        (detail::storeLanes(alpaka::slice(accessor, Whole{}, Ds), {lanes.first}, lanes, row[Ds]), ...);
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Returns a pack of the accessor's elements at `Lanes`, at any offset, alignment and stride.
    //!
    //! - In `load(a, lanes)` and `load(a, row, lanes)`, the lanes run along the last dimension.
    //! - In `load(x, lanes, d)` they run along the first, as for an array member of records. `d` may also be a
    //!   component of `Vec` elements.
    //! - With 1-D lanes, `load(x, lanes)` gives a `Vec` with a pack for each `d`, if `x` is 2-D, has a static last
    //!   extent and has no origin.
    //!
    //! In checked mode it throws if a lane is out of bounds.
    template<detail::HasElements TAccessor, typename... TIndices>
        requires(detail::isLanes<TIndices> || ...)
    [[nodiscard]] ALPAKA_FN_HOT auto load(TAccessor const& accessor, TIndices const... indices)
    {
        static_assert(detail::requirePackAccess<false, TAccessor>());
        constexpr auto integers = sizeof...(TIndices) - 1;
        detail::ValueList<TIndices const&...> const args{{indices}...};
        if constexpr(detail::takesRows<TAccessor, TIndices...>)
            return detail::rowOfPacks<TAccessor>([&](std::size_t d) __attribute__((always_inline))
                                                 { return alpaka::load(accessor, detail::entry<0>(args), d); });
        else if constexpr(detail::lanesLead<integers + 1, TIndices...>)
            return alpaka::load(
                detail::columnAt(detail::asComponents(accessor), args, std::make_index_sequence<integers>{}),
                detail::entry<0>(args));
        else
            return detail::loadLanes(
                detail::indexable(accessor),
                detail::firstOffsetsIn<TAccessor>(args, std::make_index_sequence<integers>{}),
                detail::entry<integers>(args));
    }

    //! Writes its last argument where a `load` with the other arguments would read. That value is a pack, a number for
    //! all lanes, or a `Vec` of those where `load` gives a `Vec`. It is converted to the type of the elements.
    template<detail::HasElements TAccessor, typename... TIndicesAndValue>
        requires(detail::isLanes<TIndicesAndValue> || ...)
    ALPAKA_FN_HOT void store(TAccessor const& accessor, TIndicesAndValue const... indicesAndValue)
    {
        static_assert(detail::requirePackAccess<true, TAccessor>());
        static_assert(sizeof...(TIndicesAndValue) > 1, "alpaka::store needs a value: write store(a, lanes, pack).");
        constexpr auto integers = sizeof...(TIndicesAndValue) - 2;
        detail::ValueList<TIndicesAndValue const&...> const args{{indicesAndValue}...};
        if constexpr(integers == 0 && detail::takesRows<TAccessor, detail::Bare<decltype(detail::entry<0>(args))>>)
            detail::storeRow(
                accessor,
                detail::entry<0>(args),
                detail::entry<1>(args),
                std::make_index_sequence<staticExtent<TAccessor, 1>>{});
        else if constexpr(detail::lanesLead<integers + 1, TIndicesAndValue...>)
            alpaka::store(
                detail::columnAt(detail::asComponents(accessor), args, std::make_index_sequence<integers>{}),
                detail::entry<0>(args),
                detail::entry<integers + 1>(args));
        else
            detail::storeLanes(
                detail::indexable(accessor),
                detail::firstOffsetsIn<TAccessor>(args, std::make_index_sequence<integers>{}),
                detail::entry<integers>(args),
                detail::entry<integers + 1>(args));
    }

    template<detail::HasElements TAccessor, typename TIdx, std::size_t N>
    ALPAKA_FN_HOT auto load(TAccessor const& /*accessor*/, Pack<TIdx, N> const& /*indices*/)
    {
        static_assert(
            detail::alwaysFalse<TIdx>,
            "alpaka::load takes Lanes: for a pack of indices, write gather(a, pack).");
    }

    template<detail::HasElements TAccessor, typename TIdx, std::size_t N, typename TValue>
    ALPAKA_FN_HOT void store(TAccessor const& /*accessor*/, Pack<TIdx, N> const& /*indices*/, TValue const& /*value*/)
    {
        static_assert(
            detail::alwaysFalse<TIdx>,
            "alpaka::store takes Lanes: for a pack of indices, write a[indices[lane]] = values[lane] in a loop.");
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

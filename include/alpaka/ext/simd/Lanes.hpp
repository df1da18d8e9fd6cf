#pragma once

#include "alpaka/core/PackArithmetic.hpp"
#include "alpaka/kernel/Box.hpp"
#include "alpaka/model/Extent.hpp"

#include <bit>

namespace alpaka
{
    //! `N` neighbouring indices along the last dimension, at which `load` and `store` work.
    //!
    //! `lanes + offset` and `lanes - offset` move them: along their row for an integer, and in every dimension for a
    //! `Vec`. The result has the wider of the two index types.
    template<typename TIndex, std::size_t N>
    struct Lanes
    {
        static_assert(N > 0, "Lanes are at least one index.");

        //! The index of the first lane, which is an integer or a `Vec`.
        TIndex first;
        //! Makes Lanes too large to be passed in registers. Otherwise clang keeps two components of `first` in one
        //! register, and no longer sees that the addresses along a row have a constant stride.
        char padding[16]{};

        //! Returns `N`. It is a constant, so `Pack<float, lanes.size()>` names a pack of this width.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
        {
            return N;
        }

        //! Returns a pack with the last component of each lane's index.
        [[nodiscard]] ALPAKA_FN_HOT auto indices() const -> Pack<Idx<TIndex>, N>
        {
            using T = Idx<TIndex>;
            auto steps = detail::byLane<T, N>([](std::size_t lane) { return static_cast<T>(lane); });
            if constexpr(isVec<TIndex>)
                return steps += first.back();
            else
                return steps += first;
        }
    };
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isLanes = false;

    template<typename TIndex, std::size_t N>
    inline constexpr bool isLanes<Lanes<TIndex, N>> = true;

    template<typename TLanes, typename TNumber>
    concept LanesBesideNumber = isLanes<TLanes> && std::is_arithmetic_v<TNumber>;

    //! `lanes` with the index type of `TOffset` if that is the wider one, as in a sum of plain integers.
    template<typename TOffset, typename TIndex, std::size_t N>
    ALPAKA_FN_HOT constexpr auto wideEnoughFor(Lanes<TIndex, N> const& lanes)
    {
        using Wide = Idx<TOffset>;
        if constexpr(sizeof(Wide) <= sizeof(Idx<TIndex>))
            return lanes;
        else if constexpr(isVec<TIndex>)
            return Lanes<Vec<Dim<TIndex>, Wide>, N>{alpaka::castVec<Wide>(lanes.first)};
        else
            return Lanes<Wide, N>{static_cast<Wide>(lanes.first)};
    }
} // namespace alpaka::detail

namespace alpaka
{
// An integer moves the lanes along their row, and a Vec in every dimension.
#define ALPAKA_LANES_OPERATOR(op)                                                                  \
    template<typename TIndex, std::size_t N, typename TOffset>                                     \
        requires(std::is_integral_v<TOffset> || isVec<TOffset>)                                    \
    ALPAKA_FN_HOT constexpr auto operator op(Lanes<TIndex, N> const& given, TOffset const offset)  \
    {                                                                                              \
        auto lanes = detail::wideEnoughFor<TOffset>(given);                                        \
        using T = Idx<decltype(lanes.first)>;                                                      \
        if constexpr(isVec<TOffset>)                                                               \
        {                                                                                          \
            static_assert(                                                                         \
                isVec<TIndex> && Dim<TOffset>::value == Dim<TIndex>::value,                        \
                "An offset of Lanes is an integer, or a Vec with the dimensions of their index."); \
            for(std::size_t d = 0; d != TOffset::size(); ++d)                                      \
                lanes.first[d] = static_cast<T>(lanes.first[d] op static_cast<T>(offset[d]));      \
        }                                                                                          \
        else if constexpr(isVec<TIndex>)                                                           \
            lanes.first.back() = static_cast<T>(lanes.first.back() op static_cast<T>(offset));     \
        else                                                                                       \
            lanes.first = static_cast<T>(lanes.first op static_cast<T>(offset));                   \
        return lanes;                                                                              \
    }
    ALPAKA_LANES_OPERATOR(+)
    ALPAKA_LANES_OPERATOR(-)
#undef ALPAKA_LANES_OPERATOR

    template<typename TIndex, std::size_t N, typename TOffset>
        requires(std::is_integral_v<TOffset> || isVec<TOffset>)
    ALPAKA_FN_HOT constexpr auto operator+(TOffset const offset, Lanes<TIndex, N> const& lanes)
    {
        return lanes + offset;
    }

// These overloads exist only to give a helpful compile error.
#define ALPAKA_REFUSE_LANES(op)                                                                                 \
    template<typename TA, typename TB>                                                                          \
        requires(detail::LanesBesideNumber<TA, TB> || detail::LanesBesideNumber<TB, TA>)                        \
    ALPAKA_FN_HOT auto operator op(TA const& /*a*/, TB const& /*b*/)                                            \
    {                                                                                                           \
        static_assert(detail::alwaysFalse<TA>, "Lanes are places, not numbers: compute with lanes.indices()."); \
    }
    ALPAKA_REFUSE_LANES(*)
    ALPAKA_REFUSE_LANES(/)
    ALPAKA_REFUSE_LANES(%)
    ALPAKA_REFUSE_LANES(<)
    ALPAKA_REFUSE_LANES(<=)
    ALPAKA_REFUSE_LANES(>)
    ALPAKA_REFUSE_LANES(>=)
    ALPAKA_REFUSE_LANES(==)
    ALPAKA_REFUSE_LANES(!=)
#undef ALPAKA_REFUSE_LANES
} // namespace alpaka

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<bool Accepted>
    consteval auto requireGenericInWidth() -> bool
    {
        static_assert(
            Accepted,
            "The kernel does not accept these Lanes and arguments. It must be generic in its width, as the ends of "
            "rows get fewer lanes: take the lanes as auto, and each View as its accessor (auto).");
        return Accepted;
    }

    //! Calls `visit(lanes)` for `count` indices from `first` on, which are fewer than `N`. A CPU halves the width at
    //! each step. A GPU takes them one by one, which keeps its code short.
    ALPAKA_NO_HOST_ACC_WARNING
    template<std::size_t N, typename TIdx, typename TVisit>
    ALPAKA_FN_AROUND_USER void visitRemainder(
        [[maybe_unused]] TIdx first,
        [[maybe_unused]] std::size_t count,
        [[maybe_unused]] TVisit&& visit)
    {
        constexpr auto width = std::bit_floor(N - 1);
        if constexpr(width != 0 && !ThisTarget::hasVectorRegisters)
        {
            ALPAKA_UNROLL(1)
            for(auto left = static_cast<unsigned>(count); left != 0; --left, ++first)
                visit(Lanes<TIdx, 1>{first});
        }
        else if constexpr(width != 0)
        {
            if((count & width) != 0)
            {
                visit(Lanes<TIdx, width>{first});
                first = static_cast<TIdx>(first + static_cast<TIdx>(width));
            }
            detail::visitRemainder<width>(first, count, visit);
        }
    }

    //! `last - first`, also where that does not fit a signed index.
    template<typename TIdx>
    ALPAKA_FN_HOT constexpr auto distance(TIdx first, TIdx last) -> std::make_unsigned_t<TIdx>
    {
        using Wrapped = std::make_unsigned_t<TIdx>;
        return static_cast<Wrapped>(static_cast<Wrapped>(last) - static_cast<Wrapped>(first));
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Calls `function(lanes)` for the integers from `first` up to, not including, `last`: `N` at a time, then fewer.
    //!
    //! The calls are in rising order, on the calling thread. It throws if `first` is negative and the common type of
    //! the bounds is unsigned.
    ALPAKA_NO_HOST_ACC_WARNING
    template<std::size_t N, std::integral TFirst, std::integral TLast, typename TFunction>
    [[gnu::flatten]] ALPAKA_FN_AROUND_USER void forEachLanes(TFirst first, TLast last, TFunction&& function)
    {
        using TIdx = std::common_type_t<TFirst, TLast>;
        if constexpr(detail::requireGenericInWidth<requires {
                         function(Lanes<TIdx, N>{});
                         function(Lanes<TIdx, 1>{});
                     }>())
        {
            if(std::cmp_greater_equal(+first, +last))
                return;
            auto const bounds = detail::boundsAs<TIdx>(first, last);
            auto at = bounds.first;
            auto const end = bounds.last;
            std::size_t const remainder = detail::distance(at, end) % N;
            auto const wholeEnd = static_cast<TIdx>(end - static_cast<TIdx>(remainder));
            for(; at != wholeEnd; at = static_cast<TIdx>(at + static_cast<TIdx>(N)))
                function(Lanes<TIdx, N>{at});
            if(remainder != 0)
                detail::visitRemainder<N>(at, remainder, function);
        }
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

#pragma once

// How a single thread folds a range of values, in a block's loop and in the algorithms. Values are grouped so that a
// compiler vectorises them without fast-math, in a way that is the same for every instruction set.

#include "alpaka/ext/collective/Operator.hpp"
#include "alpaka/ext/collective/SplitLanes.hpp"
#include "alpaka/ext/simd/Convert.hpp"

namespace alpaka::detail
{
    //! Sets each of the `N` lanes to `valueAt(lane)`.
    template<std::size_t N, typename TLanes, typename TValueAt>
    [[gnu::flatten]] ALPAKA_FN_AROUND_USER void setLanes(TLanes& lanes, TValueAt const& valueAt)
    {
        // clang would unroll the loop before it vectorises, and then leave it scalar.
        int const count = static_cast<int>(N + detail::lateZero());
        ALPAKA_INLINED_LOOP
        for(int lane = 0; lane < count; ++lane)
            detail::setLane(lanes, lane, valueAt(lane));
    }

    //! The fold of the lanes by halves, which does not keep their order.
    template<typename T, std::size_t N, typename TCombine>
    ALPAKA_FN_AROUND_USER auto foldHalves(LanesOf<T, N> const& lanes, TCombine const& combine) -> T
    {
        auto const foldPair = [&](int lane) ALPAKA_AROUND_USER
        { return combine(detail::laneOf(lanes, lane), detail::laneOf(lanes, lane + int{N / 2})); };
        if constexpr(N == 2)
            return foldPair(0);
        else
        {
            LanesOf<T, N / 2> half;
            detail::setLanes<N / 2>(half, foldPair);
            return detail::foldHalves<T, N / 2>(half, combine);
        }
    }

    //! The fold of `N` values by pairs of neighbours, which keeps their order.
    template<std::size_t N, typename T, typename TCombine>
    ALPAKA_FN_AROUND_USER auto foldPairs(T const* values, TCombine const& combine) -> T
    {
        if constexpr(N == 1)
            return values[0];
        else
            return combine(
                detail::foldPairs<N / 2>(values, combine),
                detail::foldPairs<N / 2>(values + N / 2, combine));
    }

    //! The values that a fold has yet to take: `valueAt(x)` for `x` from `first` up to `last`.
    template<typename T, typename TIdx, typename TValueAt>
    struct ValuesLeft
    {
        using Count = std::make_unsigned_t<TIdx>;

        TIdx first;
        TIdx last;
        TValueAt const& valueAt;

        [[nodiscard]] ALPAKA_FN_HOT auto count() const -> Count
        {
            return static_cast<Count>(static_cast<Count>(last) - static_cast<Count>(first));
        }

        ALPAKA_FN_AROUND_USER auto operator()(int ahead) const -> T
        {
            return valueAt(static_cast<TIdx>(first + static_cast<TIdx>(ahead)));
        }

        ALPAKA_FN_HOT void skip(std::size_t taken)
        {
            first = static_cast<TIdx>(first + static_cast<TIdx>(taken));
        }

        //! Starts a fold with all whole rounds of `N` values, or with one value if there is no such round.
        template<std::size_t N, typename TCombine>
        ALPAKA_FN_AROUND_USER auto takeFirst([[maybe_unused]] TCombine const& combine) -> T
        {
            if constexpr(N != 1)
                if(count() >= N)
                    return takeInLanes<N>(combine);
            return takeOne();
        }

        //! Folds each of `N` lanes on its own, and then the lanes.
        template<std::size_t N, typename TCombine>
        ALPAKA_FN_AROUND_USER auto takeInLanes(TCombine const& combine) -> T
        {
            LanesOf<T, N> lanes;
            using Operator = decltype(combine.op);
            if constexpr(N <= 16 && std::is_arithmetic_v<T> && isStandardOperator<Operator, T, std::plus>)
            {
                // Few lanes are for short rows, which gain from a first round like the others.
                // -0 is the identity of addition: adding +0 would turn a sum of -0 into +0.
                lanes = Pack<T, N>::all(static_cast<T>(-T{}));
                for(Pack<T, N> terms; count() >= N; skip(N))
                {
                    detail::setLanes<N>(terms, *this);
                    lanes += terms;
                }
                return static_cast<T>(alpaka::sum(lanes));
            }
            else if constexpr(hasFasterExtreme<T> && isExtreme<Operator>)
            {
                // Once all lanes hold a number, no NaN can win, and none needs a test.
                T number{};
                for(bool isFirst = true; isFirst || detail::holdsNan(number); isFirst = false)
                {
                    if(count() < N)
                        return number;
                    detail::setLanes<N>(lanes, *this);
                    skip(N);
                    T const round = detail::foldHalves<T, N>(lanes, combine);
                    number = isFirst ? round : combine(number, round);
                }
                detail::setLanes<N>(lanes, [number](int) __attribute__((always_inline)) { return number; });
                auto const amongNumbers
                    = [](T a, T b) __attribute__((always_inline)) { return Operator::fromNumber(a, b); };
                return takeRounds<N>(lanes, amongNumbers);
            }
            else
            {
                detail::setLanes<N>(lanes, *this);
                skip(N);
                return takeRounds<N>(lanes, combine);
            }
        }

        //! Adds all whole rounds to the lanes, and returns the fold of those.
        template<std::size_t N, typename TCombine>
        ALPAKA_FN_AROUND_USER auto takeRounds(LanesOf<T, N>& lanes, TCombine const& combine) -> T
        {
            auto const next = [&](int lane) ALPAKA_AROUND_USER
            {
                T const value = (*this)(lane);
                return combine(detail::laneOf(lanes, lane), value);
            };
            for(auto rounds = count() / N; rounds != 0; --rounds, skip(N))
            {
                detail::setLanes<N>(lanes, next);
                // g++ would merge two rounds, and then keep the lanes in memory.
                detail::keepPlace();
            }
            return detail::foldHalves<T, N>(lanes, combine);
        }

        //! Takes one value for each of `Is`, and folds them in order.
        template<int... Is, typename TCombine>
        ALPAKA_FN_AROUND_USER auto takeGroup(std::integer_sequence<int, Is...> /*group*/, TCombine const& combine) -> T
        {
            T const values[] = {(*this)(Is)...};
            skip(sizeof...(Is));
            return detail::foldPairs<sizeof...(Is)>(values, combine);
        }

        ALPAKA_FN_AROUND_USER auto takeOne() -> T
        {
            return valueAt(first++);
        }
    };

    //! How many neighbours a fold that keeps the order combines before they join its total. On a GPU their loads then
    //! overlap. On a CPU it shortens the chain of floating-point operations, which a compiler may not regroup.
    template<typename T>
    inline constexpr int foldGroupSize = optimizer == Optimizer::gpu ? (sizeof(T) <= 16 ? 4 : 1)
        : std::is_floating_point_v<T>                                ? (sizeof(T) <= 4 ? 8 : 4)
                                                                     : 1;

    template<typename T, std::size_t Lanes>
    concept FoldsInLanes = Lanes > 1 && optimizer != Optimizer::gpu && (std::is_arithmetic_v<T> || Splittable<T>);

    //! The fold of `valueAt(x)` for `x` from `first` up to `last`, which is greater. It is called once for each `x`, in
    //! rising order. With more than one lane, a CPU reorders the values, so `combine` must commute. More lanes hide
    //! more of its latency, and leave a longer remainder.
    template<typename T, std::size_t Lanes = 1, typename TIdx, typename TValueAt, typename TCombine>
    [[gnu::flatten]] ALPAKA_FN_AROUND_USER auto foldRange(
        TIdx first,
        TIdx last,
        TValueAt const& valueAt,
        TCombine const& combine) -> T
    {
        constexpr bool inLanes = FoldsInLanes<T, Lanes>;
        ValuesLeft<T, TIdx, TValueAt> left{first, last, valueAt};
        T total = left.template takeFirst<inLanes ? Lanes : 1>(combine);
        if constexpr(!inLanes && foldGroupSize<T> != 1)
        {
            ALPAKA_UNROLL(1)
            for(auto groups = left.count() / foldGroupSize<T>; groups != 0; --groups)
                total = combine(total, left.takeGroup(std::make_integer_sequence<int, foldGroupSize<T>>{}, combine));
        }
        // NOLINTNEXTLINE(bugprone-branch-clone): the pragmas differ.
        if constexpr(inLanes || foldGroupSize<T> != 1 || optimizer == Optimizer::gpu)
        {
            ALPAKA_UNROLL(1)
            while(left.first < left.last)
                total = combine(total, left.takeOne());
        }
        else // No mere remainder: a compiler may vectorise and unroll this, as for a sum of integers.
            while(left.first < left.last)
                total = combine(total, left.takeOne());
        return total;
    }
} // namespace alpaka::detail

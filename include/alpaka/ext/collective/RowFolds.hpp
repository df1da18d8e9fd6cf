#pragma once

// How a single thread folds a row. Numbers are grouped so that a compiler vectorises them without fast-math, in a way
// that is the same for every instruction set.

#include "alpaka/ext/collective/Operator.hpp"
#include "alpaka/ext/simd/Convert.hpp"

namespace alpaka::detail
{
    //! The pack of `valueAt(0)`, `valueAt(1)` and so on, in the form that the compiler at hand vectorises.
    template<typename T, std::size_t N, typename TValueAt>
    ALPAKA_FN_HOT auto vectorOf(TValueAt const& valueAt) -> Pack<T, N>
    {
        if constexpr(optimizer == Optimizer::gcc)
            return detail::byLane<T, N>([&](std::size_t lane) __attribute__((always_inline))
                                        { return valueAt(static_cast<int>(lane)); });
        else
        {
            Pack<T, N> pack;
            // clang would unroll so few lanes before it vectorises, and then use no gather instruction.
            int const count = static_cast<int>(N + detail::lateZero());
            ALPAKA_INLINED_LOOP
            for(int lane = 0; lane < count; ++lane)
                pack[lane] = valueAt(lane);
            return pack;
        }
    }

    //! The fold of the lanes: by halves, or by pairs of neighbours, which keeps their order.
    template<bool ByHalves, typename T, std::size_t N, typename TCombine>
    ALPAKA_FN_HOT auto foldLanes(Pack<T, N> const& pack, TCombine const& combine) -> T
    {
        constexpr int half = N / 2;
        auto const pairAt = [&](int lane) __attribute__((always_inline))
        { return ByHalves ? combine(pack[lane], pack[lane + half]) : combine(pack[2 * lane], pack[2 * lane + 1]); };
        if constexpr(N == 2)
            return pairAt(0);
        else
            return detail::foldLanes<ByHalves>(
                detail::byLane<T, half>([&](std::size_t lane) __attribute__((always_inline))
                                        { return pairAt(static_cast<int>(lane)); }),
                combine);
    }

    //! The fold of `total` and `valueAt(x)` for `x` from `first` up to `last`, which is greater.
    template<bool Commutes, typename T, typename TIdx, typename TValueAt, typename TCombine>
    ALPAKA_FN_HOT auto foldRange(T total, TIdx first, TIdx last, TValueAt const& valueAt, TCombine const& combine) -> T
    {
        if constexpr(fitsRegisters<T, 2> && std::is_arithmetic_v<T>)
        {
            using Count = std::make_unsigned_t<TIdx>;
            // Two packs in each round hide the operator's latency, and leave short rows a short remainder.
            constexpr std::size_t width = sizeof(T) == 8 ? 4 : 8;
            auto rounds = static_cast<Count>(static_cast<Count>(last) - static_cast<Count>(first)) / Count{2 * width};
            auto const next = [&]() __attribute__((always_inline))
            {
                auto const ahead = [&](int lane) __attribute__((always_inline))
                { return valueAt(static_cast<TIdx>(first + static_cast<TIdx>(lane))); };
                auto const values = detail::vectorOf<T, width>(ahead);
                first = static_cast<TIdx>(first + TIdx{width});
                return values;
            };
            auto const combined = [&](Pack<T, width> const& a, Pack<T, width> const& b) __attribute__((always_inline))
            {
                return detail::vectorOf<T, width>([&](int lane) __attribute__((always_inline))
                                                  { return combine(a[lane], b[lane]); });
            };
            if constexpr(!Commutes)
                for(rounds = static_cast<Count>(2 * rounds); rounds != 0; --rounds)
                    total = combine(total, detail::foldLanes<false>(next(), combine));
            else if constexpr(isStandardOperator<decltype(combine.op), T, std::plus>)
            {
                // -0 is the identity of addition: adding +0 would turn a sum of -0 into +0.
                auto even = Pack<T, width>::all(static_cast<T>(-T{})), odd = even;
                for(; rounds != 0; --rounds)
                {
                    even += next();
                    odd += next();
                }
                total = combine(total, static_cast<T>(alpaka::sum(even += odd)));
            }
            else if(rounds != 0)
            {
                auto even = next(), odd = next();
                while(--rounds != 0)
                {
                    even = combined(even, next());
                    odd = combined(odd, next());
                }
                total = combine(total, detail::foldLanes<true>(combined(even, odd), combine));
            }
        }
        ALPAKA_UNROLL(1)
        for(; first < last; ++first)
            total = combine(total, valueAt(first));
        return total;
    }
} // namespace alpaka::detail

#pragma once

#include "alpaka/core/VecArithmetic.hpp"
#include "alpaka/ext/simd/Convert.hpp"
#include "alpaka/ext/simd/Lanes.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! A pack or a Vec of packs, with narrow integers as `int`, in which plain numbers would be summed.
    template<typename TTerm>
    ALPAKA_FN_HOT auto promoted(TTerm const& term)
    {
        if constexpr(isVec<TTerm>)
        {
            using Wide = Vec<Dim<TTerm>, decltype(detail::promoted(term[0]))>;
            if constexpr(std::is_same_v<Wide, TTerm>)
                return term;
            else
                return Wide([&](auto d) __attribute__((always_inline)) { return detail::promoted(term[d.value]); });
        }
        else
        {
            static_assert(isPack<TTerm>, "The function of alpaka::sumOverLanes returns a pack, or a Vec of packs.");
            return alpaka::convert<Promoted<typename TTerm::value_type>>(term);
        }
    }

    //! The sum of a pack's lanes, or for a Vec of packs the Vec of those sums.
    template<typename TTerm>
    ALPAKA_FN_HOT auto sumOfLanes(TTerm const& term)
    {
        if constexpr(isVec<TTerm>)
        {
            using Sums = Vec<Dim<TTerm>, decltype(detail::sumOfLanes(term[0]))>;
            return Sums([&](auto d) __attribute__((always_inline)) { return detail::sumOfLanes(term[d.value]); });
        }
        else
            return alpaka::sum(term);
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Runs a `forEachLanes`, and returns the sum of all lanes of what `term(lanes)` returns.
    //!
    //! The result is a number for packs, and a `Vec` of numbers for `Vec`s of packs. The order of the additions depends
    //! on `N` and the number of indices alone.
    ALPAKA_NO_HOST_ACC_WARNING
    template<std::size_t N, std::integral TFirst, std::integral TLast, typename TTerm>
    [[nodiscard, gnu::flatten]] ALPAKA_FN_AROUND_USER auto sumOverLanes(TFirst first, TLast last, TTerm const& term)
    {
        decltype(detail::promoted(term(Lanes<std::common_type_t<TFirst, TLast>, N>{}))) fullWidth{};
        decltype(detail::sumOfLanes(fullWidth)) rest{};
        auto const add = [&](auto lanes) ALPAKA_AROUND_USER
        {
            if constexpr(decltype(lanes)::size() == N)
                fullWidth += detail::promoted(term(lanes));
            else
                rest += detail::sumOfLanes(term(lanes));
        };
        alpaka::forEachLanes<N>(first, last, add);
        return detail::sumOfLanes(fullWidth) + rest;
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

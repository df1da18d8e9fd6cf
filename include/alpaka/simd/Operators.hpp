#pragma once

// The operators of packs beyond `+ - * /`. One operand may be a single value, which is converted to the pack's type.

#include "alpaka/simd/Mask.hpp"

namespace alpaka::detail
{
    template<typename TPack, typename TOther>
    concept PackBeside = isPack<TPack> && (isPack<TOther> || std::is_convertible_v<TOther, typename TPack::value_type>);

    template<typename TA, typename TB>
    concept PackOperands = PackBeside<TA, TB> || PackBeside<TB, TA>;

    //! Operands that CommonPack rejects with a `static_assert`.
    template<typename TA, typename TB>
    concept MismatchedOperands = PackOperands<TA, TB> && !std::is_same_v<TA, TB>
        && ((isPack<TA> && isPack<TB>) || (std::is_floating_point_v<TA> && std::is_integral_v<typename TB::value_type>)
            || (std::is_floating_point_v<TB> && std::is_integral_v<typename TA::value_type>));

    template<typename TComparison, typename T, std::size_t N>
    ALPAKA_FN_HOT auto compared(TComparison const& comparison, Pack<T, N> const& a, Pack<T, N> const& b) -> Mask<T, N>
    {
        if constexpr(fitsRegisters<T, N>)
            return {FromBits{}, detail::byRegister<typename Mask<T, N>::Bits, LaneOf<T>>(comparison, a, b)};
        else
            return detail::maskByLane<T, N>([&](std::size_t lane) { return comparison(a[lane], b[lane]); });
    }

    template<typename T>
    consteval auto requireIntegerLanes() -> bool
    {
        static_assert(
            std::is_integral_v<T>,
            "This operator takes packs of integers: use alpaka::convert<int>(pack), or math::fmod for a remainder.");
        return true;
    }
} // namespace alpaka::detail

namespace alpaka
{
// Operands are taken by value: GPU code cannot refer to a host constant.
#define ALPAKA_PACK_COMPARISON(op)                                                                    \
    template<typename TA, typename TB>                                                                \
        requires detail::PackOperands<TA, TB>                                                         \
    ALPAKA_FN_HOT auto operator op(TA const a, TB const b)                                            \
    {                                                                                                 \
        using Common = detail::CommonPack<TA, TB>;                                                    \
        return detail::compared([](auto x, auto y) { return x op y; }, Common::of(a), Common::of(b)); \
    }
    ALPAKA_PACK_COMPARISON(<)
    ALPAKA_PACK_COMPARISON(<=)
    ALPAKA_PACK_COMPARISON(>)
    ALPAKA_PACK_COMPARISON(>=)
    ALPAKA_PACK_COMPARISON(==)
    ALPAKA_PACK_COMPARISON(!=)
#undef ALPAKA_PACK_COMPARISON

#define ALPAKA_INTEGER_OPERATOR(op, Lane)                                                                       \
    template<typename TA, typename TB>                                                                          \
        requires detail::PackOperands<TA, TB>                                                                   \
    ALPAKA_FN_HOT auto operator op(TA const a, TB const b)                                                      \
    {                                                                                                           \
        using Common = detail::CommonPack<TA, TB>;                                                              \
        static_assert(detail::requireIntegerLanes<typename Common::Value>());                                   \
        auto const operation = [](auto x, auto y) { return x op y; };                                           \
        return detail::laneWise<detail::Lane<typename Common::Value>>(operation, Common::of(a), Common::of(b)); \
    }                                                                                                           \
    template<typename T, std::size_t N, typename TOther>                                                        \
    ALPAKA_FN_HOT auto operator op##=(Pack<T, N>& pack, TOther const other)->Pack<T, N>&                        \
    {                                                                                                           \
        return pack = pack op other;                                                                            \
    }
    ALPAKA_INTEGER_OPERATOR(%, PromotedLane)
    ALPAKA_INTEGER_OPERATOR(<<, PromotedLane)
    ALPAKA_INTEGER_OPERATOR(>>, PromotedLane)
    ALPAKA_INTEGER_OPERATOR(&, LaneOf)
    ALPAKA_INTEGER_OPERATOR(|, LaneOf)
    ALPAKA_INTEGER_OPERATOR(^, LaneOf)
#undef ALPAKA_INTEGER_OPERATOR

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto operator+(Pack<T, N> const& pack) -> Pack<T, N>
    {
        return pack;
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto operator~(Pack<T, N> const& pack) -> Pack<T, N>
    {
        static_assert(detail::requireIntegerLanes<T>());
        return detail::laneWise<detail::LaneOf<T>>([](auto x) { return ~x; }, pack);
    }

// These overloads exist only to give CommonPack's compile error.
#define ALPAKA_REFUSE_MISMATCH(op)                               \
    template<typename TA, typename TB>                           \
        requires detail::MismatchedOperands<TA, TB>              \
    ALPAKA_FN_HOT auto operator op(TA const& a, TB const& /*b*/) \
    {                                                            \
        return detail::CommonPack<TA, TB>::of(a);                \
    }
    ALPAKA_REFUSE_MISMATCH(+)
    ALPAKA_REFUSE_MISMATCH(-)
    ALPAKA_REFUSE_MISMATCH(*)
    ALPAKA_REFUSE_MISMATCH(/)
#undef ALPAKA_REFUSE_MISMATCH
} // namespace alpaka

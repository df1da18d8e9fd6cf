#pragma once

// `+ - * /` of packs, and the type in which two operands meet. Integers follow the rules of plain numbers. Beside
// floating-point lanes, a number takes their type.

#include "alpaka/core/Pack.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename TPack, typename TOther>
    concept PackBeside = isPack<TPack> && (isPack<TOther> || std::is_convertible_v<TOther, typename TPack::value_type>);

    template<typename TA, typename TB>
    concept PackOperands = PackBeside<TA, TB> || PackBeside<TB, TA>;

    //! The type in which C++ computes with a `T`: `int` for a narrower integer.
    template<typename T>
    using Promoted = std::conditional_t<std::is_integral_v<T> && sizeof(T) < sizeof(int), int, T>;

    template<typename TA, typename TB>
    concept HaveCommonType = requires { typename std::common_type_t<TA, TB>; };

    //! The common type of lanes and another operand, or that of the lanes if there is none.
    template<typename TLane, typename TOther>
    using CommonOrLane = typename std::
        conditional_t<HaveCommonType<TLane, TOther>, std::common_type<TLane, TOther>, std::type_identity<TLane>>::type;

    //! The types of a binary operation whose operands include a pack.
    template<typename TA, typename TB>
    struct CommonPack
    {
        static constexpr std::size_t width = detail::commonWidth<TA, TB>();
        using Lane = typename Operand<std::conditional_t<isPack<TA>, TA, TB>>::Value;
        using Other = typename Operand<std::conditional_t<isPack<TA>, TB, TA>>::Value;
        //! In which plain numbers would meet.
        using Exact = CommonOrLane<Lane, Other>;
        //! To which both operands are converted.
        using Value = std::conditional_t<std::is_integral_v<Lane>, Exact, Lane>;

        static_assert(
            !(isPack<TA> && isPack<TB>) || std::is_same_v<Lane, Other>
                || (std::is_integral_v<Lane> && std::is_integral_v<Other>),
            "These packs differ in their element type: bring one to the other's with alpaka::convert<T>(pack).");
        static_assert(
            !std::is_integral_v<Lane> || std::numeric_limits<Value>::is_integer,
            "A pack of integers would cut off this number's fraction: write alpaka::convert<double>(pack) first.");

        //! Whether a number is of a wider floating-point type than the lanes.
        static constexpr bool roundsNumber
            = std::is_floating_point_v<Lane> && std::is_floating_point_v<Exact> && !std::is_same_v<Lane, Exact>;

        template<typename TOperand>
        ALPAKA_FN_HOT static constexpr auto of(TOperand const& operand) -> Pack<Value, width>
        {
            return detail::asPack<Value, width>(operand);
        }
    };

    //! `operation` on lanes of `T`, which it sees as `TLane` in whole registers, or one by one if that is void.
    template<typename T, typename TLane, typename TOperation, typename... TOperands>
    ALPAKA_FN_HOT constexpr auto laneWise(TOperation const& operation, TOperands const&... operands)
    {
        constexpr auto width = detail::commonWidth<TOperands...>();
        if constexpr(fitsRegisters<T, width> && !std::is_enum_v<T> && !std::is_void_v<TLane>)
            if(!std::is_constant_evaluated())
                return detail::byRegister<T, TLane>(operation, detail::asPack<T, width>(operands)...);
        return detail::laneByLane<T>(operation, detail::asPack<T, width>(operands)...);
    }

    //! The lane type in which to add, subtract or multiply a `T`. Integers use an unsigned one, and wrap.
    template<typename T>
    using WrappingLane = std::conditional_t<std::is_integral_v<LaneOf<T>>, UnsignedOfSize<sizeof(T)>, LaneOf<T>>;

    template<typename TA, typename TB>
    ALPAKA_FN_HOT constexpr auto numberAmong(TA const& a, TB const& b) -> auto const&
    {
        if constexpr(isPack<TA>)
            return b;
        else
            return a;
    }

    template<typename T>
    inline constexpr T leastNormal = std::numeric_limits<T>::min();

    //! Whether a floating-point `number` keeps its magnitude, and all of the precision of `T`, as a `T`.
    template<typename T, typename TNumber>
    ALPAKA_FN_HOT constexpr auto isInRangeOf(TNumber number) -> bool
    {
        if(number == 0 || number != number) // NOLINT(misc-redundant-expression)
            return true;
        auto const size = number < 0 ? -number : number;
        return size >= leastNormal<T> && size <= maxOf<T>;
    }

    template<typename T>
    inline constexpr bool isFourFloats = std::is_same_v<T, Register<float, 4>>;

    //! The left operand of `+ - * /`. clang 19 may divide four floats as two pairs, with 0 / 0 beside each.
    template<bool Divides, typename T>
    ALPAKA_FN_HOT constexpr auto keptWhole(T const& left) -> T
    {
        if constexpr(Divides && optimizer == Optimizer::clang && isFourFloats<T>)
            return detail::sealed(left);
        else
            return left;
    }

    //! `a operation b` for one of `+ - * /`.
    template<bool Divides, typename TOperation, typename TA, typename TB>
    ALPAKA_FN_HOT constexpr auto computed(TOperation const& operation, TA const& a, TB const& b)
    {
        using Common = CommonPack<TA, TB>;
        using T = Promoted<typename Common::Value>;
        using Lane = std::conditional_t<Divides, LaneOf<T>, WrappingLane<T>>;
        if constexpr(Common::roundsNumber)
        {
            using Exact = typename Common::Exact;
            auto const number = static_cast<Exact>(detail::numberAmong(a, b));
            if(!detail::isInRangeOf<T>(number))
                return detail::asPack<T, Common::width>(detail::laneWise<Exact, LaneOf<Exact>>(operation, a, b));
        }
        return detail::laneWise<T, Lane>(operation, a, b);
    }

    //! `a = a operation b`. But for a quotient, the low bits of a result depend on no others, so narrow lanes stay
    //! narrow.
    template<bool Divides, typename TOperation, typename T, std::size_t N, typename TB>
    ALPAKA_FN_HOT constexpr auto update(TOperation const& operation, Pack<T, N>& a, TB const& b) -> Pack<T, N>&
    {
        using Value = typename CommonPack<Pack<T, N>, TB>::Value;
        if constexpr(!Divides && std::is_integral_v<Value> && std::is_integral_v<LaneOf<T>>)
            return a = detail::laneWise<T, WrappingLane<T>>(operation, a, b);
        else
            return a = detail::asPack<T, N>(detail::computed<Divides>(operation, a, b));
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    template<typename T, std::size_t N>
    ALPAKA_FN_HOT constexpr auto operator-(Pack<T, N> const& pack) -> Pack<detail::Promoted<T>, N>
    {
        using Result = detail::Promoted<T>;
        return detail::laneWise<Result, detail::WrappingLane<Result>>([](auto x) { return -x; }, pack);
    }

// Operands are taken by value: GPU code cannot refer to a host constant.
#define ALPAKA_PACK_OPERATOR(op, divides)                                                                          \
    template<typename TA, typename TB>                                                                             \
        requires detail::PackOperands<TA, TB>                                                                      \
    ALPAKA_FN_HOT constexpr auto operator op(TA const a, TB const b)                                               \
    {                                                                                                              \
        return detail::computed<divides>([](auto x, auto y) { return detail::keptWhole<divides>(x) op y; }, a, b); \
    }                                                                                                              \
    template<typename T, std::size_t N, typename TOther>                                                           \
        requires detail::PackBeside<Pack<T, N>, TOther>                                                            \
    ALPAKA_FN_HOT constexpr auto operator op##=(Pack<T, N>& pack, TOther const other)->Pack<T, N>&                 \
    {                                                                                                              \
        return detail::update<divides>(                                                                            \
            [](auto x, auto y) { return detail::keptWhole<divides>(x) op y; },                                     \
            pack,                                                                                                  \
            other);                                                                                                \
    }
    ALPAKA_PACK_OPERATOR(+, false)
    ALPAKA_PACK_OPERATOR(-, false)
    ALPAKA_PACK_OPERATOR(*, false)
    ALPAKA_PACK_OPERATOR(/, true)
#undef ALPAKA_PACK_OPERATOR
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET

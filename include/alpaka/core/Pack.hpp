#pragma once

// A Pack is stored as an array, so that its layout is the same whatever a file is compiled for. Each operation reads
// and writes that array a whole register at a time, and the compiler then never puts it in memory.

#include "alpaka/core/Register.hpp"

#include <utility>

namespace alpaka
{
    template<typename T, std::size_t N>
    struct Pack;
} // namespace alpaka

namespace alpaka::detail
{
    //! The offsets of the registers that `N` values of `T` fill, counted in registers.
    template<typename T, std::size_t N>
    using RegistersOf = std::make_index_sequence<N / lanesPerRegister<T, N>>;

    template<typename T, std::size_t N, std::size_t... Is>
    ALPAKA_FN_HOT void copyRegisters(T* to, T const* from, std::index_sequence<Is...> /*registers*/)
    {
        constexpr auto count = lanesPerRegister<T, N>;
        (detail::writeRegister<LaneOf<T>, count>(to + Is * count, detail::readRegister<LaneOf<T>, count>(from + Is * count)),
         ...);
    }

    template<typename TLane, std::size_t Count, typename TOperation, typename... Ts>
    ALPAKA_FN_HOT void mapRegister(void* result, TOperation const& operation, Ts const*... operands)
    {
        auto const lanes = operation(detail::readRegister<TLane, Count>(operands)...);
        detail::writeRegister<TLane, Count>(result, reinterpret_cast<Register<TLane, Count>>(lanes));
    }

    template<typename TLane, std::size_t Count, std::size_t... Is, typename T, typename TOperation, typename... Ts>
    ALPAKA_FN_HOT void mapRegisters(
        std::index_sequence<Is...> /*registers*/,
        T* result,
        TOperation const& operation,
        Ts const*... operands)
    {
        auto const at = [&](std::size_t first) __attribute__((always_inline))
        { detail::mapRegister<TLane, Count>(result + first, operation, operands + first...); };
        (at(Is * Count), ...);
    }

    //! `operation(registers...)` for each register of the packs, whose lanes it sees as `TLane`. All lanes are of one
    //! size, and the bits that it returns become those of the result.
    template<typename TResult, typename TLane, typename TOperation, std::size_t N, typename... Ts>
    ALPAKA_FN_HOT auto byRegister(TOperation const& operation, Pack<Ts, N> const&... packs) -> Pack<TResult, N>
    {
        static_assert(sizeof(TResult) == sizeof(TLane) && ((sizeof(Ts) == sizeof(TLane)) && ...));
        constexpr auto count = lanesPerRegister<TLane, N>;
        Pack<TResult, N> result;
        if constexpr(count == N)
            detail::mapRegister<TLane, N>(result.values, operation, packs.values...);
        else
            detail::mapRegisters<TLane, count>(RegistersOf<TLane, N>{}, result.values, operation, packs.values...);
        return result;
    }

    template<typename TLane, typename TValueAt, std::size_t... Is>
    ALPAKA_FN_HOT void fillRegister(
        void* result,
        std::size_t first,
        TValueAt const& valueAt,
        std::index_sequence<Is...> /*lanes*/)
    {
        Register<TLane, sizeof...(Is)> const lanes{static_cast<TLane>(valueAt(first + Is))...};
        detail::writeRegister<TLane, sizeof...(Is)>(result, lanes);
    }

    template<typename T, std::size_t N, typename TValueAt, std::size_t... Is>
    ALPAKA_FN_HOT void fillRegisters(T* result, TValueAt const& valueAt, std::index_sequence<Is...> /*registers*/)
    {
        constexpr auto count = lanesPerRegister<T, N>;
        (detail::fillRegister<LaneOf<T>>(result + Is * count, Is * count, valueAt, std::make_index_sequence<count>{}),
         ...);
    }

    //! The pack of `valueAt(0)`, `valueAt(1)` and so on.
    template<typename T, std::size_t N, typename TValueAt>
    ALPAKA_FN_HOT constexpr auto byLane(TValueAt const& valueAt) -> Pack<T, N>
    {
        Pack<T, N> result;
        if constexpr(fitsRegisters<T, N>)
            if(!std::is_constant_evaluated())
            {
                detail::fillRegisters<T, N>(result.values, valueAt, RegistersOf<T, N>{});
                return result;
            }
        for(std::size_t lane = 0; lane != N; ++lane)
            result.values[lane] = valueAt(lane);
        return result;
    }

    //! The lane in which to add, subtract or multiply a `T`. Integers wrap, as a narrow one does through `int`.
    template<typename T>
    using WrappingLane = std::conditional_t<std::is_integral_v<T>, UnsignedOfSize<sizeof(T)>, LaneOf<T>>;

    //! The lane in which to divide or shift a `T`, or void: a narrow one must be widened to `int` first.
    template<typename T>
    using PromotedLane = std::conditional_t<(sizeof(T) < sizeof(int)), void, LaneOf<T>>;

    template<typename T, std::size_t N, typename TLane>
    inline constexpr bool computesInRegisters = fitsRegisters<T, N> && !std::is_enum_v<T> && !std::is_void_v<TLane>;
} // namespace alpaka::detail

namespace alpaka
{
    //! `N` values that are loaded, computed and stored together. A number beside a pack is converted to `T`, and
    //! applies to every lane. <alpaka/simd.hpp> has comparisons, integer operators and math.
    template<typename T, std::size_t N>
    struct Pack
    {
        static_assert(N > 0, "A Pack holds at least one value.");
        using value_type = T;

        T values[N];

        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
        {
            return N;
        }

        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto all(T const& value) -> Pack
        {
            return detail::byLane<T, N>([&](std::size_t) __attribute__((always_inline)) { return value; });
        }

        ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) -> T&
        {
            return values[lane];
        }

        ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) const -> T const&
        {
            return values[lane];
        }

        template<std::size_t M>
            requires(M != N)
        ALPAKA_FN_HOT explicit(false) operator Pack<T, M>() const
        {
            static_assert(
                M == N,
                "These packs differ in width, as the ends of rows get fewer lanes: write auto, or Pack<T, i.size()> for "
                "the lanes i.");
            return {};
        }

        ALPAKA_FN_HOT friend constexpr auto operator-(Pack const& pack) -> Pack
        {
            if constexpr(detail::computesInRegisters<T, N, detail::WrappingLane<T>>)
                if(!std::is_constant_evaluated())
                    return detail::byRegister<T, detail::WrappingLane<T>>([](auto x) { return -x; }, pack);
            auto result = pack;
            for(auto& lane : result.values)
                lane = static_cast<T>(-lane);
            return result;
        }

#define ALPAKA_PACK_OPERATOR(op, TLane)                                                               \
    ALPAKA_FN_HOT friend constexpr auto operator op(Pack const& a, Pack const& b)->Pack               \
    {                                                                                                 \
        if constexpr(detail::computesInRegisters<T, N, TLane>)                                        \
            if(!std::is_constant_evaluated())                                                         \
                return detail::byRegister<T, TLane>([](auto x, auto y) { return x op y; }, a, b);     \
        auto result = a;                                                                              \
        for(std::size_t lane = 0; lane != N; ++lane)                                                  \
            result[lane] = static_cast<T>(result[lane] op b[lane]);                                   \
        return result;                                                                                \
    }                                                                                                 \
    ALPAKA_FN_HOT friend constexpr auto operator op(Pack const& a, T const& b)->Pack                  \
    {                                                                                                 \
        return a op all(b);                                                                           \
    }                                                                                                 \
    ALPAKA_FN_HOT friend constexpr auto operator op(T const& a, Pack const& b)->Pack                  \
    {                                                                                                 \
        return all(a) op b;                                                                           \
    }                                                                                                 \
    ALPAKA_FN_HOT constexpr auto operator op##=(auto const& other)->Pack&                             \
    {                                                                                                 \
        return *this = *this op other;                                                                \
    }
        ALPAKA_PACK_OPERATOR(+, detail::WrappingLane<T>)
        ALPAKA_PACK_OPERATOR(-, detail::WrappingLane<T>)
        ALPAKA_PACK_OPERATOR(*, detail::WrappingLane<T>)
        ALPAKA_PACK_OPERATOR(/, detail::PromotedLane<T>)
#undef ALPAKA_PACK_OPERATOR
    };
} // namespace alpaka

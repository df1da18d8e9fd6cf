#pragma once

// A Pack is stored as an array, so that its layout is the same whatever a file is compiled for. Each operation reads
// and writes that array a whole register at a time, and the compiler then never puts it in memory.

#include "alpaka/core/Integers.hpp"
#include "alpaka/target/Register.hpp"

#include <utility>

namespace alpaka
{
    template<typename T, std::size_t N>
    struct Pack;
} // namespace alpaka

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename T>
    inline constexpr bool isPack = false;

    template<typename T, std::size_t N>
    inline constexpr bool isPack<Pack<T, N>> = true;

    //! The offsets of the registers that `N` values of `T` fill, counted in registers.
    template<typename T, std::size_t N>
    using RegistersOf = std::make_index_sequence<N / lanesPerRegister<T, N>>;

    template<typename T, std::size_t N, std::size_t... Is>
    ALPAKA_FN_HOT void copyRegisters(T* to, T const* from, std::index_sequence<Is...> /*registers*/)
    {
        constexpr auto count = lanesPerRegister<T, N>;
        (detail::writeRegister<LaneOf<T>, count>(
             to + Is * count,
             detail::readRegister<LaneOf<T>, count>(from + Is * count)),
         ...);
    }

    template<typename TLane, std::size_t Count, typename TOperation, typename... Ts>
    ALPAKA_FN_HOT void mapRegister(void* result, TOperation const& operation, Ts const*... operands)
    {
        if constexpr(computesAbsentLanes && std::is_same_v<TLane, float> && Count == 2)
        {
            // Each pair fills a register twice over. Only clang would see that half of that is not needed.
            auto const kept = [](auto lanes) __attribute__((always_inline))
            { return optimizer == Optimizer::clang ? detail::sealed(lanes) : lanes; };
            auto const twice = [&](void const* pair) __attribute__((always_inline))
            {
                double both;
                __builtin_memcpy(&both, pair, sizeof both);
                return kept(detail::bitCast<Register<float, 4>>(Register<double, 2>{both, both}));
            };
            double const both = kept(detail::bitCast<Register<double, 2>>(operation(twice(operands)...)))[0];
            __builtin_memcpy(result, &both, sizeof both);
        }
        else
        {
            auto const lanes = operation(detail::readRegister<TLane, Count>(operands)...);
            detail::writeRegister<TLane, Count>(result, reinterpret_cast<Register<TLane, Count>>(lanes));
        }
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

    //! The pack of `operation(lanes...)`, computed one by one. Left alone, a compiler might put a few floating-point
    //! lanes in a wider register.
    template<typename TResult, typename TOperation, typename T, std::size_t N, typename... TOthers>
    ALPAKA_FN_HOT constexpr auto laneByLane(
        TOperation const& operation,
        Pack<T, N> const& pack,
        TOthers const&... others) -> Pack<TResult, N>
    {
        auto const resultAt = [&](std::size_t lane) __attribute__((always_inline))
        {
            if constexpr(
                std::is_floating_point_v<T> && !std::is_void_v<LaneOf<T>> && N > 1
                && std::is_arithmetic_v<TResult> && sizeof(TResult) <= sizeof(double))
                if(!std::is_constant_evaluated())
                    return detail::sealed(
                        static_cast<TResult>(operation(detail::sealed(pack[lane]), detail::sealed(others[lane])...)));
            return static_cast<TResult>(operation(pack[lane], others[lane]...));
        };
        return detail::byLane<TResult, N>(resultAt);
    }

    //! An operand's element type and width. Anything but a pack is one value for all lanes, and has the width 0.
    template<typename T>
    struct Operand
    {
        using Value = T;
        static constexpr std::size_t width = 0;
    };

    template<typename T, std::size_t N>
    struct Operand<Pack<T, N>>
    {
        using Value = T;
        static constexpr std::size_t width = N;
    };

    template<std::size_t N, std::size_t M>
    consteval void requireSameWidth()
    {
        static_assert(
            N == M,
            "These packs differ in width, as the ends of rows get fewer lanes: write auto, or Pack<T, i.size()> "
            "for the lanes i.");
    }

    //! The width that all packs among the operands must have, or 0 if there is none.
    template<typename... Ts>
    consteval auto commonWidth() -> std::size_t
    {
        constexpr auto width = (Operand<Ts>::width | ...);
        (detail::requireSameWidth<(isPack<Ts> ? Operand<Ts>::width : width), width>(), ...);
        return width;
    }

    //! The lower half of a pack for 0, the upper for 1.
    template<std::size_t Half, typename T, std::size_t N>
    ALPAKA_FN_HOT auto halfOf(Pack<T, N> const& pack) -> Pack<T, N / 2>
    {
        constexpr auto first = Half * N / 2;
        Pack<T, N / 2> half;
        if constexpr(!fitsRegisters<T, N> || N == 2)
            half = detail::byLane<T, N / 2>([&](std::size_t lane) { return pack[first + lane]; });
        else if constexpr(sizeof pack > registerBytes)
            detail::copyRegisters<T, N / 2>(half.values, pack.values + first, RegistersOf<T, N / 2>{});
        else
        {
            auto const lanes = detail::readRegister<LaneOf<T>, N>(pack.values);
            detail::writeRegister<LaneOf<T>, N / 2>(half.values, detail::lanesFrom<first, N / 2>(lanes, lanes));
        }
        return half;
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto joined(Pack<T, N> const& lower, Pack<T, N> const& upper) -> Pack<T, 2 * N>
    {
        Pack<T, 2 * N> whole;
        if constexpr(!fitsRegisters<T, N>)
            whole
                = detail::byLane<T, 2 * N>([&](std::size_t lane) { return lane < N ? lower[lane] : upper[lane - N]; });
        else if constexpr(sizeof whole > registerBytes)
        {
            detail::copyRegisters<T, N>(whole.values, lower.values, RegistersOf<T, N>{});
            detail::copyRegisters<T, N>(whole.values + N, upper.values, RegistersOf<T, N>{});
        }
        else
            detail::writeRegister<LaneOf<T>, 2 * N>(
                whole.values,
                detail::lanesFrom<0, 2 * N>(
                    detail::readRegister<LaneOf<T>, N>(lower.values),
                    detail::readRegister<LaneOf<T>, N>(upper.values)));
        return whole;
    }

    //! Whether registers convert with no floating-point exception beyond those of the numbers. Two floats would convert
    //! absent lanes too. Before AVX-512, an unsigned or 64-bit integer has no instruction of its own.
    template<typename TTo, typename T, std::size_t N>
    consteval auto convertsInRegisters() -> bool
    {
        if constexpr(!fitsRegisters<T, N> || !fitsRegisters<TTo, N>)
            return false;
        else if constexpr(computesAbsentLanes && std::is_floating_point_v<T> && !std::is_floating_point_v<TTo>)
            return N * sizeof(T) >= 16 && (registerBytes == 64 || fits<std::int32_t>(maxOf<LaneOf<TTo>>));
        else
            return true;
    }

    template<typename TTo, typename T, std::size_t N>
    ALPAKA_FN_HOT auto convertRegisters(Pack<T, N> const& pack) -> Pack<TTo, N>
    {
        if constexpr(N * detail::larger(sizeof(T), sizeof(TTo)) > registerBytes)
            return detail::joined(
                detail::convertRegisters<TTo>(detail::halfOf<0>(pack)),
                detail::convertRegisters<TTo>(detail::halfOf<1>(pack)));
        else
        {
            using To = Register<LaneOf<TTo>, N>;
            auto const from = detail::readRegister<LaneOf<T>, N>(pack.values);
            Pack<TTo, N> result;
            detail::writeRegister<LaneOf<TTo>, N>(result.values, __builtin_convertvector(from, To));
            return result;
        }
    }

    //! A pack or a single value as `N` lanes of `T`.
    template<typename T, std::size_t N, typename TOperand>
    ALPAKA_FN_HOT constexpr auto asPack(TOperand const& operand) -> Pack<T, N>
    {
        using From = typename Operand<TOperand>::Value;
        if constexpr(!isPack<TOperand>)
            return Pack<T, N>::all(static_cast<T>(operand));
        else if constexpr(detail::commonWidth<Pack<T, N>, TOperand>() == N && std::is_same_v<From, T>)
            return operand;
        else
        {
            if constexpr(detail::convertsInRegisters<T, From, N>())
                if(!std::is_constant_evaluated())
                    return detail::convertRegisters<T>(operand);
            return detail::laneByLane<T>([](From const& lane) { return static_cast<T>(lane); }, operand);
        }
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::detail
{
    template<std::size_t N, std::size_t Count>
    consteval auto requireValuePerLane() -> bool
    {
        static_assert(N == Count, "A Pack is made of one value for all lanes, or of one for each.");
        return true;
    }
} // namespace alpaka::detail

//! A namespace of its own, so that a Pack brings none of `detail` into argument-dependent lookup.
namespace alpaka::detail::packs
{
    template<typename T, std::size_t N>
    struct Storage
    {
        T values[N];
    };

    //! The union keeps g++ from splitting a copy of the pack into its lanes.
    template<typename T, std::size_t N>
        requires(!std::is_void_v<LaneOf<T>>)
    struct Storage<T, N>
    {
        union
        {
            T values[N];
        };
    };
} // namespace alpaka::detail::packs

namespace alpaka
{
    //! A group of `N` values, its lanes, that are loaded, computed and stored together. A pack has `[lane]`, `+ - * /`
    //! with their assignments, and unary minus. A number beside a pack applies to every lane. `<alpaka/simd.hpp>` adds
    //! comparisons, integer operators and math.
    template<typename T, std::size_t N>
    struct Pack : detail::packs::Storage<T, N>
    {
        static_assert(N > 0, "A Pack holds at least one value.");
        using value_type = T; //!< The type of one lane.

        //! As with a number, `Pack{}` is zero, and a plain declaration leaves the lanes uninitialised.
        Pack() = default;

        //! Puts `value` in every lane.
        // It is a template only so that `{{value}}` prefers the next one, about which clang does not warn.
        template<typename = void>
        ALPAKA_FN_HOT constexpr explicit(false) Pack(T const value) : Pack(all(value))
        {
        }

        ALPAKA_FN_HOT constexpr explicit(false) Pack(T const (&value)[1]) : Pack(all(value[0]))
        {
        }

        //! Takes one value for each lane.
        template<std::convertible_to<T>... TRest>
        ALPAKA_FN_HOT constexpr explicit(false) Pack(T const first, T const second, TRest const... rest)
            : detail::packs::Storage<T, N>{.values = {first, second, static_cast<T>(rest)...}}
        {
            static_assert(detail::requireValuePerLane<N, 2 + sizeof...(TRest)>());
        }

        template<std::size_t Count>
            requires(Count > 1)
        ALPAKA_FN_HOT constexpr explicit(false) Pack(T const (&lanes)[Count])
            : Pack(detail::byLane<T, N>([&](std::size_t lane) { return lanes[lane]; }))
        {
            static_assert(detail::requireValuePerLane<N, Count>());
        }

        //! Packs of integers convert as their numbers do. Another width is a compile error with a message.
        template<typename TOther, std::size_t M>
            requires(std::is_same_v<TOther, T> ? M != N : std::is_integral_v<TOther> && std::is_integral_v<T>)
        ALPAKA_FN_HOT constexpr explicit(false) Pack(Pack<TOther, M> const& other) : Pack(detail::asPack<T, N>(other))
        {
        }

        //! Returns the number of lanes.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
        {
            return N;
        }

        //! Returns a pack with `value` in every lane.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto all(T const& value) -> Pack
        {
            return detail::byLane<T, N>([&](std::size_t) __attribute__((always_inline)) { return value; });
        }

        ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) -> T&
        {
            return this->values[lane];
        }

        ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) const -> T const&
        {
            return this->values[lane];
        }
    };

    template<typename T, std::size_t N>
    ALPAKA_FN_GUIDE Pack(T const (&)[N]) -> Pack<T, N>;
} // namespace alpaka

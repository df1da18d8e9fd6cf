#pragma once

// The operators and values of reductions and scans.

#include "alpaka/core/Extremes.hpp"
#include "alpaka/kernel/math/Complex.hpp"
#include "alpaka/launch/UserCall.hpp"

#include <functional>

namespace alpaka::detail
{
    //! Asks for less than trivially copyable, so that `std::pair` passes.
    template<typename T>
    consteval auto requirePlainValue() -> bool
    {
        static_assert(
            std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
            "Algorithms keep values in raw memory: use plain data, which owns no resources.");
        return true;
    }

    template<typename T>
    inline constexpr bool isLocated = false;

    template<typename TValue, typename TIndex>
    inline constexpr bool isLocated<Located<TValue, TIndex>> = true;

    //! A number of the language, also one that `std::is_arithmetic` may not know, such as `_Float16` or `__int128`.
    template<typename T>
    concept BuiltInNumber = !std::is_class_v<T> && !std::is_union_v<T> && !std::is_enum_v<T> && requires(T x) { x* x; };

    template<typename T>
    concept ConvertsToNumber = BuiltInNumber<decltype(+std::declval<T const&>())>;

    //! A Vec or a complex number.
    template<typename T>
    concept OfComponents = isVec<T> || requires(T const& z) {
        typename T::value_type;
        z.real() - z.imag();
    };

    template<typename T>
    concept FirstAndSecond = requires { typename std::pair<typename T::first_type, typename T::second_type>; };

    //! Whether a `TTo` holds every `TFrom`, or is what arithmetic on the two would give anyway. A value of several
    //! numbers is judged by each of them.
    template<typename TFrom, typename TTo>
    consteval auto widens() -> bool
    {
        if constexpr(BuiltInNumber<TFrom> && BuiltInNumber<TTo>)
        {
            using From = std::numeric_limits<TFrom>;
            using To = std::numeric_limits<TTo>;
            return std::is_same_v<std::common_type_t<TFrom, TTo>, TTo>
                || (From::is_integer && From::digits <= To::digits && (To::is_signed || !From::is_signed));
        }
        else if constexpr(isLocated<TFrom> && isLocated<TTo>)
            return widens<decltype(TFrom::value), decltype(TTo::value)>()
                && widens<decltype(TFrom::index), decltype(TTo::index)>();
        else if constexpr(isLocated<TTo>) // Constructing one from a bare number would silently give it the index 0.
            return std::is_convertible_v<TFrom, TTo>;
        else if constexpr(!std::is_constructible_v<TTo, TFrom>)
            return false;
        else if constexpr(std::is_enum_v<TFrom> && BuiltInNumber<TTo>)
            return widens<std::underlying_type_t<TFrom>, TTo>() || widens<decltype(+TFrom{}), TTo>();
        else if constexpr(FirstAndSecond<TFrom> && FirstAndSecond<TTo>)
            return widens<typename TFrom::first_type, typename TTo::first_type>()
                && widens<typename TFrom::second_type, typename TTo::second_type>();
        else if constexpr(OfComponents<TFrom> && OfComponents<TTo>)
            return widens<typename TFrom::value_type, typename TTo::value_type>();
        else if constexpr(OfComponents<TFrom> && BuiltInNumber<TTo>)
            return widens<typename TFrom::value_type, TTo>();
        else if constexpr(OfComponents<TTo> && (BuiltInNumber<TFrom> || std::is_enum_v<TFrom>))
            return widens<TFrom, typename TTo::value_type>();
        else if constexpr(BuiltInNumber<TTo> && ConvertsToNumber<TFrom>)
            return widens<decltype(+std::declval<TFrom const&>()), TTo>();
        else
            return true;
    }

    //! A value as the accumulator `T`. Checked in the kernel, because only device code knows what its lambdas return.
    template<typename T, typename TValue>
    ALPAKA_FN_HOT auto widen(TValue const& value) -> T
    {
        static_assert(
            !isLocated<T> || widens<TValue, T>(),
            "With a Located as init, each value is a Located whose value and index fit those of init: return "
            "Located{x[i], i} from forEachReduce, and give init's index the type of i.");
        static_assert(
            widens<TValue, T>(),
            "The type of init is the accumulator's, and would narrow the values: give init their type or a wider "
            "one, such as 0.0 for doubles.");
        return static_cast<T>(value);
    }

    //! A user's operator on two `T`, with a result type that the host knows even for a device-only lambda.
    template<typename TTag, typename TResult, typename T, typename TOp>
    struct Binary
    {
        static_assert(
            !std::is_same_v<T, bool> || !(std::is_same_v<TOp, std::plus<>> || std::is_same_v<TOp, std::plus<bool>>),
            "A bool cannot hold a sum: count in an int, or ask whether any is true with std::logical_or.");

        TOp op;

        ALPAKA_FN_AROUND_USER auto operator()(T const& left, T const& right) const -> TResult
        {
            return static_cast<TResult>(detail::callUser<TTag>(op, left, right));
        }
    };

    //! Wraps the operator of a collective, within a kernel. The algorithms use `binaryOf`, on the host.
    template<typename T, typename TAcc, typename TOp>
    ALPAKA_FN_HOT auto combinerFor(TOp op) -> Binary<TagOf<TAcc>, T, T, TOp>
    {
        static_assert(requirePlainValue<T>());
        return {op};
    }

    template<typename TOp>
    struct Commutative
    {
        TOp op;
    };

    template<typename TTag, typename TResult, typename T, typename TOp>
    struct Binary<TTag, TResult, T, Commutative<TOp>> : Binary<TTag, TResult, T, TOp>
    {
        ALPAKA_FN_HOT Binary(Commutative<TOp> given) : Binary<TTag, TResult, T, TOp>{given.op}
        {
        }
    };

    //! Whether `T` is built of numbers, on which the standard operators commute.
    template<typename T>
    inline constexpr bool isNumeric = std::is_arithmetic_v<T>;

    template<typename T>
    inline constexpr bool isNumeric<Complex<T>> = true;

    template<typename TDim, typename T>
    inline constexpr bool isNumeric<Vec<TDim, T>> = isNumeric<T>;

    template<typename TValue, typename TIndex>
    inline constexpr bool isNumeric<Located<TValue, TIndex>> = std::is_arithmetic_v<TValue>;

    template<typename TOp, typename T, template<typename> class... TStandard>
    inline constexpr bool isStandardOperator
        = ((std::is_same_v<TOp, TStandard<void>> || std::is_same_v<TOp, TStandard<T>>) || ...);

    template<typename TOp>
    inline constexpr bool isExtreme = std::is_same_v<TOp, Minimum> || std::is_same_v<TOp, Maximum>;

    //! Whether `TOp` is known to be commutative on `T`.
    template<typename TOp, typename T>
    inline constexpr bool commutes = isNumeric<T>
        && (isExtreme<TOp> || isStandardOperator<TOp, T, std::plus, std::multiplies, std::logical_and, std::logical_or>
            || isStandardOperator<TOp, T, std::bit_and, std::bit_or, std::bit_xor>);

    template<typename TOp, typename T>
    inline constexpr bool commutes<Commutative<TOp>, T> = true;
} // namespace alpaka::detail

namespace alpaka
{
    //! Stands in for `op` in `block::forEachReduce`, with the promise that `op(a, b)` equals `op(b, a)`.
    //!
    //! The library knows that already for `std::plus`, `std::multiplies`, the standard bitwise and logical operators,
    //! `Minimum` and `Maximum`. It knows it on numbers, and where those operators apply, on `Complex`, `Vec` and
    //! `Located`.
    template<typename TOp>
    [[nodiscard]] ALPAKA_FN_HOT auto commutative(TOp op) -> detail::Commutative<TOp>
    {
        return {op};
    }
} // namespace alpaka

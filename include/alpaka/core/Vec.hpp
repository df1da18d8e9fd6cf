#pragma once

#include "alpaka/core/Integers.hpp"

#include <array>
#include <iosfwd>
#include <utility>

namespace alpaka
{
    //! A number of dimensions, as a type.
    template<std::size_t N>
    using DimInt = std::integral_constant<std::size_t, N>;

    namespace detail
    {
        //! Whether `T` stands for the Vec's value. A conversion to `bool` does not count, since any lambda without
        //! captures has one.
        template<typename T, typename TVec, std::size_t Rank, typename TValue>
        concept ConvertsToVec = std::is_base_of_v<TVec, std::remove_cvref_t<T>> || requires(T& value) {
            value.operator TVec();
        } || (Rank == 1 && !std::is_same_v<TValue, bool> && std::is_convertible_v<T const&, TValue>);

        //! A function that gives a Vec's components, and is not the value itself.
        template<typename T, typename TVec, std::size_t Rank, typename TValue>
        concept GeneratorOf
            = !ConvertsToVec<T, TVec, Rank, TValue> && (Rank == 0 || requires(T& function) { function(DimInt<0>{}); });
    } // namespace detail

    //! An index or a size in `TDim::value` dimensions. Component 0 varies slowest, and the last one is contiguous in
    //! memory and is a GPU's x. `Vec{y, x}` deduces the rank and takes the first value's type. A default Vec is zero.
    //! Apart from streams, a Vec and its functions work in kernels too.
    //!
    //! - `+ - * /`, their assignments and unary minus work by component, and also take a scalar.
    //! - A floating-point scalar beside integers does not compile. A division of integers throws if the components'
    //!   type cannot hold the scalar.
    //! - `< <= > >= && ||` give a Vec of `bool`, while `==` and `!=` give one `bool`.
    //! - `auto [y, x] = vec` names the components, and a stream prints them as `(y, x)`.
    template<typename TDim, typename TValue>
    class Vec
    {
        static constexpr std::size_t rank = TDim::value;

    public:
        using Dim = TDim; //!< The number of components, as a `DimInt`.
        using Val = TValue; //!< The type of a component.
        using value_type = TValue; //!< The same as `Val`, under its standard name.
        using size_type = std::size_t; //!< The type of a component's position.

        constexpr Vec() = default;

        template<typename... TValues>
            requires(rank > 0 && sizeof...(TValues) == rank && (std::is_convertible_v<TValues const&, TValue> && ...))
        ALPAKA_FN_HOT constexpr Vec(TValues const&... values) : m_values{static_cast<TValue>(values)...}
        {
        }

        //! Component `d` is `function(DimInt<d>{})`, called in rising order.
        template<detail::GeneratorOf<Vec, rank, TValue> TFunction>
        ALPAKA_FN_HOT constexpr explicit Vec(TFunction&& function)
        {
            generate(function, std::make_index_sequence<rank>{});
        }

        //! Returns a Vec whose components all equal `value`.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto all(TValue const& value) -> Vec
        {
            Vec result;
            ALPAKA_FOR_EACH_DIMENSION(d, rank, result[d] = value);
            return result;
        }

        //! Returns a Vec whose components are all 1.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto ones() -> Vec
        {
            return all(TValue(1));
        }

        //! Returns a Vec whose components are all 0.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto zeros() -> Vec
        {
            return {};
        }

        //! Returns the number of components.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
        {
            return rank;
        }

        //! The same as `size`.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto dim() -> std::size_t
        {
            return rank;
        }

// Each way to reach a component exists for a writable and for a const Vec.
#define ALPAKA_VEC_ACCESS(qualifier)                                               \
    template<typename TIndex>                                                      \
    ALPAKA_FN_HOT constexpr auto operator[](TIndex d) qualifier->TValue qualifier& \
    {                                                                              \
        return m_values[d];                                                        \
    }                                                                              \
    template<std::size_t D>                                                        \
    ALPAKA_FN_HOT constexpr auto get() qualifier -> TValue qualifier&              \
    {                                                                              \
        static_assert(D < rank, "This alpaka::Vec has no such component.");        \
        return m_values[D];                                                        \
    }                                                                              \
    ALPAKA_VEC_MEMBER(qualifier, data, *, m_values)                                \
    ALPAKA_VEC_MEMBER(qualifier, begin, *, m_values)                               \
    ALPAKA_VEC_MEMBER(qualifier, end, *, m_values + rank)                          \
    ALPAKA_VEC_MEMBER(qualifier, front, &, get<0>())                               \
    ALPAKA_VEC_MEMBER(qualifier, back, &, get<rank - 1>())                         \
    ALPAKA_VEC_MEMBER(qualifier, x, &, get<rank - 1>())                            \
    ALPAKA_VEC_MEMBER(qualifier, y, &, get<rank - 2>())                            \
    ALPAKA_VEC_MEMBER(qualifier, z, &, get<rank - 3>())                            \
    ALPAKA_VEC_MEMBER(qualifier, w, &, get<rank - 4>())
#define ALPAKA_VEC_MEMBER(qualifier, name, kind, result)                   \
    ALPAKA_FN_HOT constexpr auto name() qualifier -> TValue qualifier kind \
    {                                                                      \
        return result;                                                     \
    }
        //!@{
        //! Reaches the components, as members of a `std::array` do. `x()` is the last component, and `y()`, `z()`
        //! and `w()` are those before it.
        ALPAKA_VEC_ACCESS()
        ALPAKA_VEC_ACCESS(const)
        //!@}
#undef ALPAKA_VEC_ACCESS
#undef ALPAKA_VEC_MEMBER

        //! Returns the product of the components, computed in their type.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto prod() const -> TValue
        {
            TValue result(1);
            ALPAKA_FOR_EACH_DIMENSION(d, rank, result = static_cast<TValue>(result * m_values[d]));
            return result;
        }

        //! Returns the sum of the components, computed in their type.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto sum() const -> TValue
        {
            TValue result{};
            ALPAKA_FOR_EACH_DIMENSION(d, rank, result = static_cast<TValue>(result + m_values[d]));
            return result;
        }

        //! The position of the first smallest component.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto minElem() const -> std::size_t
        {
            std::size_t best = 0;
            for(std::size_t d = 0; d != rank; ++d)
                best = m_values[d] < m_values[best] ? d : best;
            return best;
        }

        //! The position of the first largest component.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto maxElem() const -> std::size_t
        {
            std::size_t best = 0;
            for(std::size_t d = 0; d != rank; ++d)
                best = m_values[best] < m_values[d] ? d : best;
            return best;
        }

        //! Returns the smallest component.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto min() const -> TValue
        {
            return m_values[minElem()];
        }

        //! Returns the largest component.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto max() const -> TValue
        {
            return m_values[maxElem()];
        }

        //!@{
        //! Tells whether all, any or none of the components are true, as in `(index < extent).all()`.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto all() const -> bool
        {
            return countTrue() == rank;
        }

        [[nodiscard]] ALPAKA_FN_HOT constexpr auto any() const -> bool
        {
            return countTrue() != 0;
        }

        [[nodiscard]] ALPAKA_FN_HOT constexpr auto none() const -> bool
        {
            return !any();
        }
        //!@}

// Friends, so that a scalar converts to a 1-D operand.
#define ALPAKA_VEC_OPERATOR(op, TResult)                                                            \
    ALPAKA_FN_HOT friend constexpr auto operator op(Vec const& a, Vec const& b)->Vec<TDim, TResult> \
    {                                                                                               \
        Vec<TDim, TResult> result;                                                                  \
        ALPAKA_FOR_EACH_DIMENSION(d, rank, result[d] = static_cast<TResult>(a[d] op b[d]));         \
        return result;                                                                              \
    }
        ALPAKA_VEC_OPERATOR(+, TValue)
        ALPAKA_VEC_OPERATOR(-, TValue)
        ALPAKA_VEC_OPERATOR(*, TValue)
        ALPAKA_VEC_OPERATOR(<, bool)
        ALPAKA_VEC_OPERATOR(<=, bool)
        ALPAKA_VEC_OPERATOR(>, bool)
        ALPAKA_VEC_OPERATOR(>=, bool)
        ALPAKA_VEC_OPERATOR(&&, bool)
        ALPAKA_VEC_OPERATOR(||, bool)
#undef ALPAKA_VEC_OPERATOR

        ALPAKA_FN_HOT friend constexpr auto operator==(Vec const& a, Vec const& b) -> bool
        {
            bool equal = true;
            ALPAKA_FOR_EACH_DIMENSION(d, rank, equal = equal && a[d] == b[d]);
            return equal;
        }

        template<typename TCharTraits>
        friend auto operator<<(std::basic_ostream<char, TCharTraits>& out, Vec const& vec)
            -> std::basic_ostream<char, TCharTraits>&
        {
            out << '(';
            for(std::size_t d = 0; d != rank; ++d)
                out << (d == 0 ? "" : ", ") << vec[d];
            return out << ')';
        }

    private:
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TFunction, std::size_t... Ds>
        ALPAKA_FN_HOT constexpr void generate([[maybe_unused]] TFunction& function, std::index_sequence<Ds...>)
        {
            (static_cast<void>(m_values[Ds] = static_cast<TValue>(function(DimInt<Ds>{}))), ...);
        }

        [[nodiscard]] ALPAKA_FN_HOT constexpr auto countTrue() const -> std::size_t
        {
            std::size_t count = 0;
            ALPAKA_FOR_EACH_DIMENSION(d, rank, count += static_cast<bool>(m_values[d]) ? 1U : 0U);
            return count;
        }

        TValue m_values[rank == 0 ? 1 : rank]{};
    };

    template<typename TFirst, typename... TRest>
    ALPAKA_FN_GUIDE Vec(TFirst, TRest...) -> Vec<DimInt<1 + sizeof...(TRest)>, TFirst>;

    template<typename TDim, typename TValue>
    ALPAKA_FN_GUIDE Vec(Vec<TDim, TValue>) -> Vec<TDim, TValue>;

    //! Whether `T` is a Vec.
    template<typename T>
    inline constexpr bool isVec = false;

    template<typename TDim, typename TValue>
    inline constexpr bool isVec<Vec<TDim, TValue>> = true;

    //! Converts each component with `static_cast`.
    template<typename TTo, typename TDim, typename TFrom>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto castVec(Vec<TDim, TFrom> const& vec) -> Vec<TDim, TTo>
    {
        Vec<TDim, TTo> result;
        ALPAKA_FOR_EACH_DIMENSION(d, TDim::value, result[d] = static_cast<TTo>(vec[d]));
        return result;
    }
} // namespace alpaka

template<typename TDim, typename TValue>
struct std::tuple_size<alpaka::Vec<TDim, TValue>> : std::integral_constant<std::size_t, TDim::value>
{
};

template<std::size_t D, typename TDim, typename TValue>
struct std::tuple_element<D, alpaka::Vec<TDim, TValue>>
{
    using type = TValue;
};

namespace alpaka::detail
{
    template<typename TDim>
    using Sizes = Vec<TDim, std::size_t>;

    template<typename TSubDim, std::size_t First, typename TDim, typename TValue>
    ALPAKA_FN_HOT constexpr auto subVec(Vec<TDim, TValue> const& vec) -> Vec<TSubDim, TValue>
    {
        static_assert(TSubDim::value <= TDim::value, "A part of a Vec cannot have more components than the Vec.");
        Vec<TSubDim, TValue> result;
        ALPAKA_FOR_EACH_DIMENSION(d, TSubDim::value, result[d] = vec[First + d]);
        return result;
    }

    //! The product of the components, or the largest `size_t` if it overflows.
    template<typename TDim, typename TIdx>
    constexpr auto countOf(Vec<TDim, TIdx> const& extents) -> std::size_t
    {
        std::size_t count = 1;
        for(std::size_t d = 0; d != TDim::value; ++d)
            count = saturatingProduct(count, static_cast<std::size_t>(extents[d]));
        return count;
    }

    //! The index at row-major position `linear`. The division happens in `TLinear`.
    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr auto unflatten(TLinear linear, Vec<TDim, TIdx> const& extents) -> Vec<TDim, TIdx>
    {
        Vec<TDim, TIdx> index;
        if constexpr(TDim::value > 0)
        {
            for(std::size_t d = TDim::value - 1; d != 0; --d)
            {
                index[d] = static_cast<TIdx>(linear % static_cast<TLinear>(extents[d]));
                linear = static_cast<TLinear>(linear / static_cast<TLinear>(extents[d]));
            }
            index[0] = static_cast<TIdx>(linear);
        }
        return index;
    }

    //! `unflatten` in 32 bits where the numbers fit, since a GPU divides those several times as fast.
    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr auto unflattenQuickly(TLinear linear, Vec<TDim, TIdx> const& extents) -> Vec<TDim, TIdx>
    {
        if constexpr(TDim::value > 1 && sizeof(TLinear) > 4)
            if((linear | static_cast<TLinear>(extents.prod())) <= maxOf<std::uint32_t>)
                return detail::unflatten(static_cast<std::uint32_t>(linear), extents);
        return detail::unflatten(linear, extents);
    }

    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr auto flatten(Vec<TDim, TIdx> const& index, Vec<TDim, TIdx> const& extents) -> TLinear
    {
        TLinear linear = 0;
        ALPAKA_FOR_EACH_DIMENSION(
            d,
            TDim::value,
            linear = static_cast<TLinear>(linear * static_cast<TLinear>(extents[d]) + static_cast<TLinear>(index[d])));
        return linear;
    }

    //! Steps `index` to its row-major successor. After the last index, component 0 equals its extent.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_HOT constexpr void stepIndex(Vec<TDim, TIdx>& index, Vec<TDim, TIdx> const& extents)
    {
        for(std::size_t d = TDim::value; d-- != 0;)
        {
            if(++index[d] != extents[d] || d == 0)
                return;
            index[d] = 0;
        }
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns the components as a `std::array`.
    template<typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto toArray(Vec<TDim, TValue> const& vec)
        -> std::array<TValue, TDim::value>
    {
        std::array<TValue, TDim::value> result{};
        for(std::size_t d = 0; d != TDim::value; ++d)
            result[d] = vec[d];
        return result;
    }

    //! Returns the components in reverse order.
    template<typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto reverseVec(Vec<TDim, TValue> const& vec) -> Vec<TDim, TValue>
    {
        Vec<TDim, TValue> result;
        for(std::size_t d = 0; d != TDim::value; ++d)
            result[d] = vec[TDim::value - 1 - d];
        return result;
    }

    //! Returns the components of `a`, followed by those of `b`.
    template<typename TDimA, typename TDimB, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto concatVec(Vec<TDimA, TValue> const& a, Vec<TDimB, TValue> const& b)
    {
        Vec<DimInt<TDimA::value + TDimB::value>, TValue> result;
        ALPAKA_FOR_EACH_DIMENSION(d, TDimA::value, result[d] = a[d]);
        ALPAKA_FOR_EACH_DIMENSION(d, TDimB::value, result[TDimA::value + d] = b[d]);
        return result;
    }

    //! Returns the first `TSubDim::value` components.
    template<typename TSubDim, typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto subVecBegin(Vec<TDim, TValue> const& vec) -> Vec<TSubDim, TValue>
    {
        return detail::subVec<TSubDim, 0>(vec);
    }

    //! Returns the last `TSubDim::value` components.
    template<typename TSubDim, typename TDim, typename TValue>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto subVecEnd(Vec<TDim, TValue> const& vec) -> Vec<TSubDim, TValue>
    {
        return detail::subVec<TSubDim, TDim::value - TSubDim::value>(vec);
    }

    //! Returns the smallest value of each component among the Vecs.
    template<typename TDim, typename TValue, std::same_as<Vec<TDim, TValue>>... TOthers>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto elementwise_min(Vec<TDim, TValue> vec, TOthers const&... others)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            ((vec[d] = detail::smaller(vec[d], others[d])), ...);
        return vec;
    }

    //! Returns the largest value of each component among the Vecs.
    template<typename TDim, typename TValue, std::same_as<Vec<TDim, TValue>>... TOthers>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto elementwise_max(Vec<TDim, TValue> vec, TOthers const&... others)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
            ((vec[d] = detail::larger(vec[d], others[d])), ...);
        return vec;
    }

    //! Returns the index in `M` dimensions that has the same row-major position. It maps N dimensions to 1, or 1 to N,
    //! and `extents` belongs to the side with N. It computes in the index type.
    template<std::size_t M, typename TIndexDim, typename TExtentDim, typename TIdx>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto mapIdx(
        Vec<TIndexDim, TIdx> const& index,
        [[maybe_unused]] Vec<TExtentDim, TIdx> const& extents) -> Vec<DimInt<M>, TIdx>
    {
        if constexpr(M == TIndexDim::value)
            return detail::subVec<DimInt<M>, 0>(index);
        else if constexpr(M == 0 || TIndexDim::value == 0)
            return {};
        else if constexpr(M == 1)
            return detail::flatten<TIdx>(index, extents);
        else
        {
            static_assert(TIndexDim::value == 1, "alpaka::mapIdx maps N dimensions to 1, or 1 to N.");
            return detail::unflatten(index[0], extents);
        }
    }
} // namespace alpaka

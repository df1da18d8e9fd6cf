#pragma once

#include "alpaka/target/Config.hpp"

#include <cstddef>
#include <utility>

namespace alpaka::detail
{
    template<std::size_t I, typename T>
    struct ListEntry
    {
        T value;
    };

    template<typename TIndices, typename... Ts>
    struct IndexedList;

    template<std::size_t... Is, typename... Ts>
    struct IndexedList<std::index_sequence<Is...>, Ts...> : ListEntry<Is, Ts>...
    {
    };

    //! A tuple that, unlike `std::tuple`, is an aggregate, is trivially copyable and works on a GPU.
    template<typename... Ts>
    using ValueList = IndexedList<std::index_sequence_for<Ts...>, Ts...>;

    template<std::size_t I, typename T>
    ALPAKA_FN_HOT constexpr auto entry(ListEntry<I, T> const& list) -> T const&
    {
        return list.value;
    }

    template<std::size_t I, typename T>
    ALPAKA_FN_HOT constexpr auto entry(ListEntry<I, T>& list) -> T&
    {
        return list.value;
    }

    template<typename TIndices, typename... Ts>
    constexpr auto indicesOf(IndexedList<TIndices, Ts...> const& /*list*/) -> TIndices
    {
        return {};
    }
} // namespace alpaka::detail

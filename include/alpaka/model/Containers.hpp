#pragma once

// std::vector, std::array, std::span and C arrays as Views of host memory.

#include "alpaka/model/View.hpp"

#include <array>
#include <span>
#include <vector>

namespace alpaka::detail
{
    template<typename T>
    struct StandardRange
    {
    };

    template<typename T, typename TAllocator>
        requires(!std::is_same_v<T, bool>)
    struct StandardRange<std::vector<T, TAllocator>>
    {
        using Element = T;
        static constexpr std::size_t size = dynamic;
        static constexpr bool owns = true;
    };

    template<typename T, std::size_t N>
    struct StandardRange<std::array<T, N>>
    {
        using Element = T;
        static constexpr std::size_t size = N;
        static constexpr bool owns = true;
    };

    template<typename T, std::size_t N>
    struct StandardRange<std::span<T, N>>
    {
        using Element = T;
        static constexpr std::size_t size = N;
        static constexpr bool owns = false;
    };

    template<typename T>
    concept IsStandardRange = requires { typename StandardRange<T>::Element; };

    template<typename T>
    concept CArray = std::is_bounded_array_v<T>;

    template<typename TArray, std::size_t... Sizes>
    struct CArrayExtents
    {
        using type = Extents<std::size_t, Sizes...>;
    };

    template<typename T, std::size_t N, std::size_t... Sizes>
    struct CArrayExtents<T[N], Sizes...> : CArrayExtents<T, Sizes..., N>
    {
    };
} // namespace alpaka::detail

namespace alpaka::trait
{
    template<detail::IsStandardRange T>
    struct ElemType<T>
    {
        using type = typename detail::StandardRange<T>::Element;
    };

    template<detail::IsStandardRange T>
    struct GetExtents<T>
    {
        constexpr auto operator()(T const& range) const -> Vec<DimInt<1>, std::size_t>
        {
            return range.size();
        }
    };

    template<detail::IsStandardRange T>
    struct StaticExtents<T>
    {
        using type = Extents<std::size_t, detail::StandardRange<T>::size>;
    };

    template<detail::IsStandardRange T>
    struct GetPtrNative<T>
    {
        constexpr auto operator()(auto& range) const
        {
            return range.data();
        }
    };

    template<detail::IsStandardRange T>
    struct IsContainer<T> : std::bool_constant<detail::StandardRange<T>::owns>
    {
    };

    template<typename T, std::size_t N>
    struct HasShallowConst<std::span<T, N>> : std::true_type
    {
    };

    template<detail::CArray T>
    struct ElemType<T>
    {
        using type = std::remove_all_extents_t<T>;
    };

    template<detail::CArray T>
    struct StaticExtents<T> : detail::CArrayExtents<T>
    {
    };

    template<detail::CArray T>
    struct GetExtents<T>
    {
        ALPAKA_FN_HOT constexpr auto operator()(T const&) const
        {
            return typename detail::CArrayExtents<T>::type{}.toVec();
        }
    };

    template<detail::CArray T>
    struct GetPtrNative<T>
    {
        template<typename TArray>
        ALPAKA_FN_HOT auto operator()(TArray& array) const
        {
            return reinterpret_cast<std::remove_all_extents_t<TArray>*>(&array);
        }
    };

    template<detail::CArray T>
    struct IsContainer<T> : std::true_type
    {
    };
} // namespace alpaka::trait

#pragma once

// Traits for every implementation of mdspan and extents. They are recognised by their members, so that none has to be
// included.

#include "alpaka/model/MdspanPolicy.hpp"
#include "alpaka/model/View.hpp"

namespace alpaka::detail
{
    template<typename T>
    concept MdShape = !isExtents<T> && requires(T const& shape) {
        typename T::index_type;
        typename T::rank_type;
        T::rank_dynamic();
        T::static_extent(0);
        shape.extent(0);
    };

    //! An mdspan over plain strided memory.
    template<typename T>
    concept Mdspan = MdShape<T> && trait::MdspanPolicy<typename T::accessor_type>::isPlain && T::is_always_strided();

    //! Throws unless the policy finds the first two elements and the last where a pointer would.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    ALPAKA_FN_HOT constexpr void checkPolicy(T const& span)
    {
        auto const size = static_cast<std::size_t>(span.mapping().required_span_size());
        typename T::element_type* const first = span.data_handle();
        std::size_t const offsets[] = {0, 1, size - 1};
        for(auto const offset : offsets)
            if(offset < size && !detail::indexesPlainly(span.accessor(), first, offset))
                detail::fail("this mdspan's accessor policy does not index as a pointer does, so it cannot be a View: "
                             "specialise alpaka::trait::MdspanPolicy with isPlain = false");
    }

    //! Whether the layout's last stride is 1, found by building its mapping for small extents.
    template<typename T, std::size_t... Ds>
    consteval auto mapsRowsContiguously(std::index_sequence<Ds...>) -> bool
    {
        using Mapping = typename T::mapping_type;
        using Shape = typename T::extents_type;
        if constexpr(sizeof...(Ds) == 0)
            return true;
        else if constexpr(std::is_constructible_v<Mapping, Shape>)
        {
            Shape const probe(
                static_cast<typename T::index_type>(T::static_extent(Ds) == dynamic ? 2 : T::static_extent(Ds))...);
            return Mapping(probe).stride(sizeof...(Ds) - 1) == 1;
        }
        else
            return false;
    }
} // namespace alpaka::detail

namespace alpaka::trait
{
    template<detail::MdShape T>
    struct GetExtents<T>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT constexpr auto operator()(T const& shape) const
        {
            Vec<DimInt<T::rank()>, typename T::index_type> sizes;
            for(std::size_t d = 0; d != T::rank(); ++d)
                sizes[d] = shape.extent(d);
            return sizes;
        }
    };

    //! An `extents` object, like a Vec, can give a window's origin.
    template<detail::MdShape T>
        requires(!requires { typename T::element_type; })
    struct GetOffsets<T> : GetExtents<T>
    {
    };

    template<detail::MdShape T>
    struct StaticExtents<T>
    {
        using type = detail::ExtentsLike<typename T::index_type, T>;
    };

    template<detail::Mdspan T>
    struct ElemType<T>
    {
        using type = typename T::element_type;
    };

    template<detail::Mdspan T>
    struct GetPtrNative<T>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT constexpr auto operator()(T const& span) const -> typename T::element_type*
        {
            if constexpr(requires { requires MdspanPolicy<typename T::accessor_type>::isGuessed; })
                detail::checkPolicy(span);
            return static_cast<typename T::element_type*>(span.data_handle());
        }
    };

    template<detail::Mdspan T>
        requires(MdspanPolicy<typename T::accessor_type>::alignment > alignof(typename T::element_type))
    struct Alignment<T> : std::integral_constant<std::size_t, MdspanPolicy<typename T::accessor_type>::alignment>
    {
    };

    template<detail::Mdspan T>
    struct GetPitchesInBytes<T>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT constexpr auto operator()([[maybe_unused]] T const& span) const
        {
            Vec<DimInt<T::rank()>, std::size_t> pitches;
            if constexpr(T::rank() > 0)
                for(std::size_t d = 0; d != T::rank(); ++d)
                    pitches[d] = static_cast<std::size_t>(span.stride(d)) * sizeof(typename T::element_type);
            return pitches;
        }
    };

    template<detail::Mdspan T>
        requires(detail::mapsRowsContiguously<T>(std::make_index_sequence<T::rank()>{}))
    struct MemoryLayout<T> : std::integral_constant<LayoutKind, LayoutKind::rows>
    {
    };

    template<detail::Mdspan T>
    struct HasShallowConst<T> : std::true_type
    {
    };
} // namespace alpaka::trait

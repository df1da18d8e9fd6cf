#pragma once

// An extent is anything with sizes: an integer, a Vec, an Extents, a view or an accessor.

#include "alpaka/core/Extents.hpp"

namespace alpaka
{
    //! The templates that a program specialises to plug in its own types. A trait is chosen on the type without const
    //! or reference, and its last parameter defaults to `void`, for `enable_if`.
    namespace trait
    {
        //! Gives the sizes of a type. Specialise it with `Vec<Dim, Idx> operator()(T const&) const`.
        template<typename T, typename TSfinae = void>
        struct GetExtents
        {
        };

        //! Gives a window's place in its parent. Specialise it with `Vec<Dim, Idx> operator()(T const&) const`. By
        //! default the offsets are zero.
        template<typename T, typename TSfinae = void>
        struct GetOffsets
        {
        };
    } // namespace trait

    namespace detail
    {
        //! The form of `T` for which traits are specialised.
        template<typename T>
        using Bare = std::remove_cvref_t<T>;
    } // namespace detail

    //! Tests of whether a type has the traits that a role needs.
    namespace concepts
    {
        //! Anything with sizes: an integer, a Vec, an Extents, a `std::extents`, a view or an accessor. Another type
        //! joins through `trait::GetExtents`.
        template<typename T>
        concept Extent = requires(detail::Bare<T> const& extent) { trait::GetExtents<detail::Bare<T>>{}(extent); };
    } // namespace concepts

    namespace detail
    {
        //! The Vec type from which the dimension and the index type of `T` follow.
        template<typename T>
        struct ShapeVec
        {
        };

        template<concepts::Extent T>
        struct ShapeVec<T>
        {
            using type = Bare<decltype(trait::GetExtents<T>{}(std::declval<T const&>()))>;
        };

        template<typename T>
        struct DefaultDim
        {
        };

        template<typename T>
            requires requires { typename ShapeVec<T>::type; }
        struct DefaultDim<T>
        {
            using type = DimInt<ShapeVec<T>::type::Dim::value>;
        };

        template<typename T>
        struct DefaultIdx
        {
        };

        template<typename T>
            requires requires { typename ShapeVec<T>::type; }
        struct DefaultIdx<T>
        {
            using type = typename ShapeVec<T>::type::value_type;
        };
    } // namespace detail

    namespace trait
    {
        //! Its `type` is the number of dimensions, as a `DimInt`. By default it is that of the extents.
        template<typename T, typename TSfinae = void>
        struct DimType : detail::DefaultDim<T>
        {
        };

        //! Its `type` is the index type, an integer of 16 bits or more. By default it is that of the extents.
        template<typename T, typename TSfinae = void>
        struct IdxType : detail::DefaultIdx<T>
        {
        };
    } // namespace trait

    //! The number of dimensions of an extent, view, accelerator or work division, as a `DimInt`.
    template<typename T>
    using Dim = typename trait::DimType<detail::Bare<T>>::type;

    //! The index type of an extent, view, accelerator or work division.
    template<typename T>
    using Idx = typename trait::IdxType<detail::Bare<T>>::type;

    namespace trait
    {
        //! Tells which sizes are known at compile time. By default none is.
        template<typename T, typename TSfinae = void>
        struct StaticExtents
        {
            using type = detail::DynamicExtents<Idx<T>, Dim<T>::value>; //!< An `Extents` with those sizes.
        };

        template<std::integral T>
        struct GetExtents<T>
        {
            ALPAKA_FN_HOT constexpr auto operator()(T size) const -> Vec<DimInt<1>, T>
            {
                return size;
            }
        };

        template<typename TDim, typename TIdx>
        struct GetExtents<Vec<TDim, TIdx>>
        {
            ALPAKA_FN_HOT constexpr auto operator()(Vec<TDim, TIdx> const& sizes) const -> Vec<TDim, TIdx>
            {
                return sizes;
            }
        };

        template<typename TIdx, std::size_t... Sizes>
        struct GetExtents<Extents<TIdx, Sizes...>>
        {
            ALPAKA_FN_HOT constexpr auto operator()(Extents<TIdx, Sizes...> const& sizes) const
            {
                return sizes.toVec();
            }
        };

        template<typename TIdx, std::size_t... Sizes>
        struct StaticExtents<Extents<TIdx, Sizes...>>
        {
            using type = Extents<TIdx, Sizes...>;
        };
    } // namespace trait

    namespace detail
    {
        template<typename T, typename TIdx = Idx<T>>
        using ExtentsOf = ExtentsLike<TIdx, typename trait::StaticExtents<Bare<T>>::type>;

        template<typename T>
        consteval auto requireExtent() -> bool
        {
            static_assert(
                concepts::Extent<T>,
                "An extent is an integer, a Vec, an Extents, a view or an accessor. For another type, specialise "
                "alpaka::trait::GetExtents.");
            return concepts::Extent<T>;
        }
    } // namespace detail

    //! The size of dimension `D` if the type fixes it, else `dynamic`.
    template<typename T, std::size_t D>
    inline constexpr std::size_t staticExtent = detail::ExtentsOf<T>::static_extent(D);

    //! Returns the sizes of any extent as a `Vec<Dim<T>, Idx<T>>`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getExtents(T const& extent)
    {
        if constexpr(detail::requireExtent<T>())
            return castVec<Idx<T>>(trait::GetExtents<detail::Bare<T>>{}(extent));
    }

    //! Returns where a window of `createSubView` lies in its parent, and zeros for another view. An integer, a Vec or
    //! an Extents is its own offset.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getOffsets([[maybe_unused]] T const& view) -> Vec<Dim<T>, Idx<T>>
    {
        if constexpr(requires { trait::GetOffsets<detail::Bare<T>>{}(view); })
            return trait::GetOffsets<detail::Bare<T>>{}(view);
        else if constexpr(isVec<T> || std::integral<T> || detail::isExtents<T>)
            return alpaka::getExtents(view);
        else
            return {};
    }

    //! Returns the product of the sizes. It throws if an index type of less than 64 bits cannot hold that.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getExtentProduct(T const& extent) -> Idx<T>
    {
        auto const sizes = alpaka::getExtents(extent);
        if constexpr(Dim<T>::value > 1 && sizeof(Idx<T>) < sizeof(std::int64_t))
            if(!detail::fits<Idx<T>>(static_cast<std::int64_t>(castVec<std::uint64_t>(sizes).prod())))
                detail::fail("the product of ", sizes, " exceeds the index type: use a wider one");
        return sizes.prod();
    }

    namespace detail
    {
        template<std::size_t FromLast, typename T>
        ALPAKA_FN_HOT constexpr auto extentFromLast([[maybe_unused]] T const& extent) -> Idx<T>
        {
            if constexpr(FromLast < Dim<T>::value)
                return alpaka::getExtents(extent)[Dim<T>::value - 1 - FromLast];
            else
                return 1;
        }

        //! Any extent as an `Extents` of `TIdx`. Throws if a size is negative or does not fit.
        template<typename TIdx, typename T>
        ALPAKA_FN_HOT constexpr auto toExtents(T const& extent)
        {
            auto const sizes = alpaka::getExtents(extent);
            return ExtentsOf<T, TIdx>(sizes);
        }

        //! `TIdx`, or the index type of `TExtent` where the caller named none.
        template<typename TIdx, typename TExtent>
        using IdxOr = std::conditional_t<std::is_void_v<TIdx>, Idx<TExtent>, TIdx>;
    } // namespace detail

    //! Returns the size of the last dimension, or 1 if there is no dimension.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getWidth(T const& extent) -> Idx<T>
    {
        return detail::extentFromLast<0>(extent);
    }

    //! Returns the size of the second dimension from the end, or 1 if there is none.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getHeight(T const& extent) -> Idx<T>
    {
        return detail::extentFromLast<1>(extent);
    }

    //! Returns the size of the third dimension from the end, or 1 if there is none.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getDepth(T const& extent) -> Idx<T>
    {
        return detail::extentFromLast<2>(extent);
    }
} // namespace alpaka

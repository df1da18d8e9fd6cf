#pragma once

#include "alpaka/core/Vec.hpp"

namespace alpaka
{
    //! A size that is known only at run time. It equals `std::dynamic_extent`.
    inline constexpr std::size_t dynamic = detail::maxOf<std::size_t>;

    namespace detail
    {
        template<typename T>
        concept IndexType = std::integral<T> && sizeof(T) >= 2 && sizeof(T) <= sizeof(std::size_t);

        //! Selects the constructor that skips the checks, for values that have passed them.
        struct Trusted
        {
        };

        // A base class brings its namespace into argument-dependent lookup, so this one holds nothing else.
        namespace storage
        {
            //! A Vec that is an empty class when it has no components. `TOwner` makes the types distinct, so that two
            //! empty ones can share an address.
            template<std::size_t N, typename TValue, typename TOwner>
            struct VecOrEmpty
            {
                Vec<DimInt<N>, TValue> values;
            };

            template<typename TValue, typename TOwner>
            struct VecOrEmpty<0, TValue, TOwner>
            {
            };
        } // namespace storage

        using storage::VecOrEmpty;
    } // namespace detail

    //! Sizes, each fixed at compile time or `dynamic`, as in `Extents<int, dynamic, 3>{n}`. The fixed ones stay in the
    //! types of buffers, slices, accessors and work divisions. It works in kernels too. Only the dynamic ones are
    //! stored.
    // They are in a base class, because nvcc pads a class that ends in an empty member: see target/NvccChecks.hpp.
    template<typename TIdx, std::size_t... Sizes>
    class Extents : detail::VecOrEmpty<((Sizes == dynamic) + ... + 0U), TIdx, Extents<TIdx, Sizes...>>
    {
        static_assert(
            detail::IndexType<TIdx>,
            "An index type must be an integer of 16 bits or more, and no wider than size_t.");
        static_assert(
            ((Sizes == dynamic || detail::fits<TIdx>(Sizes)) && ...),
            "A static extent does not fit the index type: choose a wider one.");

    public:
        using index_type = TIdx; //!< The type of a size: an integer of 16 bits or more.
        using Dim = DimInt<sizeof...(Sizes)>; //!< The number of dimensions, as a type.

        //! Returns the number of dimensions.
        ALPAKA_FN_HOT static constexpr auto rank() -> std::size_t
        {
            return sizeof...(Sizes);
        }

        //! Returns how many of the sizes are `dynamic`.
        ALPAKA_FN_HOT static constexpr auto rank_dynamic() -> std::size_t
        {
            return dynamicBefore(rank());
        }

        //! Returns the size of dimension `d` if the type fixes it, and otherwise `dynamic`.
        ALPAKA_FN_HOT static constexpr auto static_extent([[maybe_unused]] std::size_t d) -> std::size_t
        {
            std::size_t size = dynamic;
            [[maybe_unused]] std::size_t at = 0;
            ((size = at++ == d ? Sizes : size), ...);
            return size;
        }

        constexpr Extents() = default;

        //! From the dynamic sizes, or from all sizes. Throws as the constructor from a Vec does.
        template<std::integral... TValues>
            requires(
                sizeof...(TValues) > 0
                && (sizeof...(TValues) == sizeof...(Sizes) || sizeof...(TValues) == ((Sizes == dynamic) + ... + 0U)))
        ALPAKA_FN_HOST_ACC constexpr explicit(sizeof...(TValues) == 1) Extents(TValues... values)
        {
            Vec<DimInt<sizeof...(TValues)>, TIdx> const given{checked(values)...};
            if constexpr(sizeof...(TValues) == rank_dynamic())
                this->values = given;
            else
                *this = Extents(given);
        }

        //! Throws if a size is negative, does not fit `TIdx` or contradicts a static one.
        template<std::integral TValue>
        ALPAKA_FN_HOST_ACC constexpr explicit Extents(Vec<Dim, TValue> const& sizes) : Extents(detail::Trusted{}, sizes)
        {
            for(std::size_t d = 0; d != rank(); ++d)
            {
                if(detail::isNegative(sizes[d]))
                    detail::fail("the extent ", sizes, " is negative");
                if(checked(sizes[d]) != extent(d))
                    detail::fail("the extent ", sizes, " contradicts the static size ", extent(d), " of dimension ", d);
            }
        }

        template<typename TValue>
        ALPAKA_FN_HOT constexpr Extents(detail::Trusted, [[maybe_unused]] Vec<Dim, TValue> const& sizes)
        {
            if constexpr(rank_dynamic() > 0)
            {
                ALPAKA_FOR_EACH_DIMENSION(d, rank(), setIfDynamic(d, static_cast<TIdx>(sizes[d])));
            }
        }

        //! Returns the size of dimension `d`.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto extent(std::size_t d) const -> TIdx
        {
            if constexpr(rank_dynamic() > 0)
                if(static_extent(d) == dynamic)
                    return this->values[dynamicBefore(d)];
            return static_cast<TIdx>(static_extent(d));
        }

        //! Returns all sizes, the fixed ones included.
        [[nodiscard]] ALPAKA_FN_HOT constexpr auto toVec() const -> Vec<Dim, TIdx>
        {
            Vec<Dim, TIdx> sizes;
            ALPAKA_FOR_EACH_DIMENSION(d, rank(), sizes[d] = extent(d));
            return sizes;
        }

        ALPAKA_FN_HOT friend constexpr auto operator==(Extents const& a, Extents const& b) -> bool
        {
            return a.toVec() == b.toVec();
        }

    private:
        ALPAKA_FN_HOT constexpr void setIfDynamic(std::size_t d, TIdx size)
        {
            if(static_extent(d) == dynamic)
                this->values[dynamicBefore(d)] = size;
        }

        ALPAKA_FN_HOT static constexpr auto dynamicBefore([[maybe_unused]] std::size_t d) -> std::size_t
        {
            std::size_t count = 0;
            [[maybe_unused]] std::size_t at = 0;
            ((count += at++ < d && Sizes == dynamic ? 1U : 0U), ...);
            return count;
        }

        template<typename TValue>
        ALPAKA_FN_HOT static constexpr auto checked(TValue size) -> TIdx
        {
            if(detail::isNegative(size) || !detail::fits<TIdx>(size))
                detail::fail("the extent ", size, " is outside its index type's range, 0 to ", detail::maxOf<TIdx>);
            return static_cast<TIdx>(size);
        }
    };

    namespace detail
    {
        template<typename T>
        inline constexpr bool isExtents = false;

        template<typename TIdx, std::size_t... Sizes>
        inline constexpr bool isExtents<Extents<TIdx, Sizes...>> = true;

        //! The `Extents` whose size `d` is `TSource::static_extent(d)`.
        template<typename TIdx, typename TSource, typename TDims>
        struct GenerateExtents;

        template<typename TIdx, typename TSource, std::size_t... Ds>
        struct GenerateExtents<TIdx, TSource, std::index_sequence<Ds...>>
        {
            using type = Extents<TIdx, TSource::static_extent(Ds)...>;
        };

        template<typename TIdx, typename TSource, std::size_t N = TSource::rank()>
        using ExtentsLike = typename GenerateExtents<TIdx, TSource, std::make_index_sequence<N>>::type;

        struct AllDynamic
        {
            static constexpr auto static_extent(std::size_t) -> std::size_t
            {
                return dynamic;
            }
        };

        template<typename TIdx, std::size_t N>
        using DynamicExtents = ExtentsLike<TIdx, AllDynamic, N>;

        //! The product of the sizes from `first` on, or `dynamic` if one of them is.
        template<typename TExtents>
        ALPAKA_FN_HOST_ACC constexpr auto staticCount(std::size_t first = 0) -> std::size_t
        {
            std::size_t count = 1;
            for(std::size_t d = first; d != TExtents::rank(); ++d)
            {
                if(TExtents::static_extent(d) == dynamic)
                    return dynamic;
                count *= TExtents::static_extent(d);
            }
            return count;
        }
    } // namespace detail
} // namespace alpaka

#pragma once

// A View as a `std::experimental::mdspan`. alpaka.hpp includes this under ALPAKA_USE_MDSPAN.

#include "alpaka/mem/accessor/Access.hpp"
#include "alpaka/model/Mdspan.hpp"

#include <experimental/mdspan>

namespace alpaka::detail
{
    //! Where a slice of `submdspan` starts, and how far apart its elements are.
    struct SliceSteps
    {
        std::size_t first;
        std::size_t stride;
    };

    template<typename TSlice>
    concept StridedSlice = requires(TSlice const& slice) { slice.offset, slice.stride; };

    template<typename TSlice>
    concept IndexSlice = std::is_convertible_v<TSlice, std::size_t>;

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TSlice>
    ALPAKA_FN_HOT constexpr auto stepsOf([[maybe_unused]] TSlice const& slice) -> SliceSteps
    {
        if constexpr(IndexSlice<TSlice>)
            return {static_cast<std::size_t>(slice), 0};
        else if constexpr(StridedSlice<TSlice>)
            return {static_cast<std::size_t>(slice.offset), static_cast<std::size_t>(slice.stride)};
        else if constexpr(std::is_convertible_v<TSlice, std::experimental::full_extent_t>)
            return {0, 1};
        else
            return {static_cast<std::size_t>(std::get<0>(slice)), 1};
    }

    template<typename TMapping>
    struct SubMapping
    {
        TMapping mapping;
        std::size_t offset;
    };

    //! An mdspan layout that maps an index to a number of bytes, since a pitch need not be a whole number of elements
    //! nor fit the index type. A static `InnerPitch` lets loops vectorise.
    template<std::size_t InnerPitch>
    struct BytePitches
    {
        template<typename TExtents>
        class mapping
        {
            using TDim = DimInt<TExtents::rank()>;

        public:
            using extents_type = TExtents;
            using index_type = typename TExtents::index_type;
            using size_type = typename TExtents::size_type;
            using rank_type = typename TExtents::rank_type;
            using layout_type = BytePitches;

            mapping() = default;

            ALPAKA_FN_HOT constexpr mapping(TExtents const& extents, Sizes<TDim> const& pitches)
                : m_extents(extents)
                , m_pitches(pitches)
            {
            }

            template<typename... TIndices>
            ALPAKA_FN_HOT constexpr auto operator()(TIndices... indices) const -> std::size_t
            {
                Sizes<TDim> const index{indices...};
                std::size_t bytes = 0;
                for(std::size_t d = 0; d != TDim::value; ++d)
                    bytes += index[d] * stride(d);
                return bytes;
            }

            [[nodiscard]] ALPAKA_FN_HOT constexpr auto extents() const -> TExtents const&
            {
                return m_extents;
            }

            [[nodiscard]] ALPAKA_FN_HOT constexpr auto stride(std::size_t d) const -> std::size_t
            {
                return InnerPitch != dynamic && d + 1 == TDim::value ? InnerPitch : m_pitches[d];
            }

            [[nodiscard]] ALPAKA_FN_HOT constexpr auto required_span_size() const -> std::size_t
            {
                auto const sizes = castVec<std::size_t>(alpaka::getExtents(m_extents));
                return sizes.all() ? ((sizes - Sizes<TDim>::ones()) * m_pitches).sum() + 1 : 0;
            }

#define ALPAKA_MAPPING_PROPERTY(name, value)                                   \
    [[nodiscard]] ALPAKA_FN_HOT static constexpr auto is_##name()->bool        \
    {                                                                          \
        return value;                                                          \
    }                                                                          \
    [[nodiscard]] ALPAKA_FN_HOT static constexpr auto is_always_##name()->bool \
    {                                                                          \
        return value;                                                          \
    }
            ALPAKA_MAPPING_PROPERTY(unique, true)
            ALPAKA_MAPPING_PROPERTY(exhaustive, false)
            // Generic code would take the strides for numbers of elements.
            ALPAKA_MAPPING_PROPERTY(strided, false)
#undef ALPAKA_MAPPING_PROPERTY

            friend auto operator==(mapping const&, mapping const&) -> bool = default;

            //! What `submdspan` asks of a layout. With a constraint, nvcc 12.4 would not find it.
            ALPAKA_NO_HOST_ACC_WARNING
            template<typename... TSlices>
            ALPAKA_FN_HOT friend constexpr auto submdspan_mapping(mapping const& whole, TSlices... slices)
            {
                static_assert(sizeof...(TSlices) == TDim::value, "submdspan takes one slice for each dimension.");
                return whole.sliced(slices...);
            }

        private:
            ALPAKA_NO_HOST_ACC_WARNING
            template<typename... TSlices>
            ALPAKA_FN_HOT constexpr auto sliced(TSlices... slices) const
            {
                // Each list has a spare entry, since there may be no slice.
                constexpr bool dropped[] = {IndexSlice<TSlices>..., true};
                constexpr bool spread[] = {true, (IndexSlice<TSlices> || StridedSlice<TSlices>)...};
                SliceSteps const steps[] = {detail::stepsOf(slices)..., {}};
                auto const part = std::experimental::submdspan_extents(m_extents, slices...);
                using Part = std::remove_const_t<decltype(part)>;
                Sizes<DimInt<Part::rank()>> pitches;
                std::size_t offset = 0;
                for(std::size_t d = 0, kept = 0; d != TDim::value; ++d)
                {
                    offset += steps[d].first * stride(d);
                    if(!dropped[d])
                        pitches[kept++] = steps[d].stride * stride(d);
                }
                using Mapping =
                    typename BytePitches<spread[TDim::value] ? dynamic : InnerPitch>::template mapping<Part>;
                return SubMapping<Mapping>{Mapping(part, pitches), offset};
            }

            TExtents m_extents;
            Sizes<TDim> m_pitches;
        };
    };

    template<typename T>
    struct AtByteOffset
    {
        using offset_policy = AtByteOffset;
        using element_type = T;
        using reference = T&;
        using data_handle_type = T*;

        [[nodiscard]] ALPAKA_FN_HOT auto offset(T* first, std::size_t bytes) const -> T*
        {
            return detail::advanceBytes(first, static_cast<std::ptrdiff_t>(bytes));
        }

        [[nodiscard]] ALPAKA_FN_HOT auto access(T* first, std::size_t bytes) const -> T&
        {
            return *offset(first, bytes);
        }

        //! The accessor is mdspan's last member, and nvcc pads a class that ends in an empty one: see
        //! target/NvccChecks.hpp.
        bool notEmpty = true;

        AtByteOffset() = default;

        //! Lets a span become read-only.
        template<typename TOther>
            requires std::is_same_v<TOther const, T>
        ALPAKA_FN_HOT constexpr AtByteOffset(AtByteOffset<TOther> /*writable*/)
        {
        }
    };

    template<typename TElem, typename TIdx, typename TDim, std::size_t InnerPitch>
    using PitchedSpan = std::experimental::
        mdspan<TElem, std::experimental::dextents<TIdx, TDim::value>, BytePitches<InnerPitch>, AtByteOffset<TElem>>;

    template<typename TSpan, typename TDim, typename TIdx>
    auto makeSpan(typename TSpan::element_type* first, Vec<TDim, TIdx> const& sizes, Sizes<TDim> const& pitches)
        -> TSpan
    {
        return TSpan(
            first,
            typename TSpan::mapping_type(typename TSpan::extents_type(alpaka::toArray(sizes)), pitches));
    }
} // namespace alpaka::detail

//! Views as Kokkos's `std::experimental::mdspan`. It needs the macro `ALPAKA_USE_MDSPAN`.
namespace alpaka::experimental
{
    using std::experimental::default_accessor;
    using std::experimental::dextents;
    using std::experimental::extents;
    using std::experimental::full_extent;
    using std::experimental::layout_left;
    using std::experimental::layout_right;
    using std::experimental::layout_stride;
    using std::experimental::mdspan;
    using std::experimental::submdspan;

    //! What `getMdSpan` gives for a view with contiguous rows.
    template<typename TElem, typename TIdx, typename TDim>
    using MdSpan = detail::PitchedSpan<TElem, TIdx, TDim, sizeof(TElem)>;

    //! An mdspan of the view's elements. It neither owns the memory nor knows its device. Its layout is the library's
    //! own, and `stride(d)` counts bytes.
    template<typename TView>
    [[nodiscard]] auto getMdSpan(TView&& view)
    {
        static_assert(detail::requireView<TView>() && detail::requireNotTemporary<TView>());
        auto const accessor = detail::accessorAs<detail::WindowOf<TView>>(view);
        constexpr auto innerPitch = accessor.layout == detail::Layout::strided ? dynamic : sizeof(Elem<TView>);
        using Span = detail::PitchedSpan<detail::ElementOf<TView>, Idx<TView>, Dim<TView>, innerPitch>;
        return detail::makeSpan<Span>(accessor.data(), accessor.extents(), accessor.pitches());
    }

    //! `getMdSpan` with the dimensions in reverse order.
    template<typename TView>
    [[nodiscard]] auto getMdSpanTransposed(TView&& view)
    {
        static_assert(detail::requireView<TView>() && detail::requireNotTemporary<TView>());
        auto const accessor = detail::accessorAs<detail::WindowOf<TView>>(view);
        using Span = detail::PitchedSpan<detail::ElementOf<TView>, Idx<TView>, Dim<TView>, dynamic>;
        return detail::makeSpan<Span>(
            accessor.data(),
            alpaka::reverseVec(accessor.extents()),
            alpaka::reverseVec(accessor.pitches()));
    }
} // namespace alpaka::experimental

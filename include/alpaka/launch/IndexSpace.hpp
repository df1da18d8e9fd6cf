#pragma once

// The indices of a `forEach`, and the order in which CPU threads visit them.

#include "alpaka/kernel/Box.hpp"
#include "alpaka/mem/view/Origin.hpp"

namespace alpaka
{
    namespace detail
    {
        //! The indices that a `forEach` visits: `extents` of them in each dimension, from `first` on.
        template<typename TDim, typename TIdx, bool Scalar, bool Zero, std::size_t Width = dynamic>
        struct IndexSpace
        {
            using Index = Vec<TDim, TIdx>;
            //! Whether the kernel receives an integer.
            static constexpr bool scalar = Scalar;
            static constexpr bool fromZero = Zero;
            //! The last extent, if it is known at compile time.
            static constexpr std::size_t staticWidth = Width;
            static constexpr bool isTiled = false;
            static constexpr bool isBalanced = false;
            //! In `forEachSimd`, how many of the kernel's indices one index of this space stands for. Otherwise 0.
            static constexpr std::size_t lanes = 0;

            Index first;
            Sizes<TDim> extents;

            //! The index that lies `steps` past the first.
            template<typename TSteps>
            [[nodiscard]] ALPAKA_FN_HOT auto indexAt(Vec<TDim, TSteps> const& steps) const -> Index
            {
                using Wrapped = std::make_unsigned_t<TIdx>;
                return castVec<TIdx>(castVec<Wrapped>(fromZero ? Index{} : first) + castVec<Wrapped>(steps));
            }

            //! Throws if there are too many indices.
            [[nodiscard]] auto count() const -> std::size_t
            {
                auto const indices = countOf(extents);
                if(indices == dynamic)
                    fail("the extents ", extents, " hold more indices than a size_t can count");
                return indices;
            }
        };

        template<typename TSpace>
        struct TiledSpace : TSpace
        {
            static constexpr std::size_t staticWidth = dynamic;
            static constexpr bool isTiled = true;

            //! The extents of a tile: no larger than `extents`, and 0 only where those are.
            decltype(TSpace::extents) tile;
        };

        template<typename TSpace>
        struct BalancedSpace : TSpace
        {
            static constexpr bool isBalanced = true;
        };

        //! For an algorithm's launch that may be too brief to share. Its work grows with `positions`.
        template<typename TSpace>
        struct MaybeBriefSpace : TSpace
        {
            std::size_t positions;
        };

        template<typename TExtent>
        auto indexSpaceOf(TExtent const& extent)
        {
            auto const extents = castVec<std::size_t>(detail::toExtents<Idx<TExtent>>(extent).toVec());
            constexpr auto width = staticExtent<TExtent, Dim<TExtent>::value - 1>;
            return IndexSpace<Dim<TExtent>, Idx<TExtent>, std::integral<TExtent>, true, width>{{}, extents};
        }

        template<typename TFirst, typename TLast>
        auto indexSpaceOf(Box<TFirst, TLast> const& box)
        {
            static_assert(Dim<TFirst>::value == Dim<TLast>::value, "The corners of a Box need the same dimensions.");
            using TIdx = std::common_type_t<Idx<TFirst>, Idx<TLast>>;
            static_assert(sizeof(TIdx) <= sizeof(std::size_t), "An index type must be no wider than size_t.");
            auto const first = alpaka::getExtents(box.first);
            auto const last = alpaka::getExtents(box.last);
            for(std::size_t d = 0; d != Dim<TLast>::value; ++d)
                if(!fits<TIdx>(first[d]) || !fits<TIdx>(last[d])
                   || static_cast<TIdx>(first[d]) > static_cast<TIdx>(last[d]))
                    fail("the Box from ", first, " to ", last, " runs backwards or leaves its index type");
            auto const extents = castVec<std::size_t>(last) - castVec<std::size_t>(first);
            return IndexSpace<Dim<TLast>, TIdx, std::integral<TLast>, false>{castVec<TIdx>(first), extents};
        }

        //! The indices of a view or accessor that has an origin.
        ALPAKA_NO_HOST_ACC_WARNING
        template<HasOrigin T>
        ALPAKA_FN_HOT auto boxFromOrigin(T const& shifted)
        {
            auto const last = shifted.origin() + castVec<std::ptrdiff_t>(shifted.extents());
            return Box{castVec<IdxFromOrigin<T>>(shifted.origin()), castVec<IdxFromOrigin<T>>(last)};
        }

        template<HasOrigin TExtent>
        auto indexSpaceOf(TExtent const& shifted)
        {
            return detail::indexSpaceOf(detail::boxFromOrigin(shifted));
        }

        template<typename TSpace>
            requires requires { TSpace::isTiled; }
        auto indexSpaceOf(TSpace const& space)
        {
            return space;
        }

        template<typename TExtent>
        auto maybeBrief(TExtent const& extent, std::size_t positions)
        {
            return MaybeBriefSpace<decltype(detail::indexSpaceOf(extent))>{detail::indexSpaceOf(extent), positions};
        }
    } // namespace detail

    //! Stands in for an extent or a Box, and makes CPUs visit its indices tile by tile.
    //! `tile` has a size for each dimension, where 0 means the whole dimension. It suits forEach, forEachSimd,
    //! forEachBlock, forEachReduce and forEachScatter. GPUs ignore it. It throws Error if a size is negative.
    template<typename TExtent, typename TTile>
    [[nodiscard]] auto tiled(TExtent const& extent, TTile const& tile)
    {
        auto const space = detail::indexSpaceOf(extent);
        using Space = detail::Bare<decltype(space)>;
        static_assert(!Space::isTiled, "This extent is tiled already: give alpaka::tiled the plain one.");
        static_assert(
            Dim<TTile>::value == Dim<typename Space::Index>::value,
            "A tile needs the dimensions of its extent: write 0 for a dimension that stays whole.");
        auto const asked = alpaka::getExtents(tile);
        auto sizes = space.extents;
        for(std::size_t d = 0; d != Dim<TTile>::value; ++d)
            if(detail::isNegative(asked[d]))
                detail::fail("the tile ", asked, " has a negative size");
            else if(asked[d] != 0)
                sizes[d] = detail::smaller(sizes[d], static_cast<std::size_t>(asked[d]));
        return detail::TiledSpace<Space>{space, sizes};
    }

    //! Stands in for an extent, a Box or a tiled one, and makes CPU threads take chunks of it as they become free.
    //! There are 64 chunks for each thread. It suits the same launches as tiled, and GPUs ignore it too.
    template<typename TExtent>
    [[nodiscard]] auto balanced(TExtent const& extent)
    {
        return detail::BalancedSpace<decltype(detail::indexSpaceOf(extent))>{detail::indexSpaceOf(extent)};
    }
} // namespace alpaka

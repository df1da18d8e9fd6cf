#pragma once

// A box of indices whose rank is known only at run time.

#include "alpaka/core/Vec.hpp"

#include <array>

namespace alpaka::detail
{
    //! Steps of more dimensions are not fused.
    inline constexpr std::size_t mostFusedRank = 8;

    //! A number for each dimension.
    using Coordinates = std::array<std::ptrdiff_t, mostFusedRank>;

    //! No index of a fused step is further from 0, so that sums of indices and skews cannot overflow.
    inline constexpr std::ptrdiff_t farthestIndex = maxOf<std::ptrdiff_t> / 1024;

    //! The indices from `first` to before `last`. The rank is 0 for indices that cannot be fused.
    struct IndexBox
    {
        std::size_t rank = 0;
        Coordinates first{};
        Coordinates last{};

        template<typename TDim, typename TIdx>
        static auto of(Vec<TDim, TIdx> const& first, Sizes<TDim> const& extents) -> IndexBox
        {
            IndexBox box;
            for(std::size_t d = 0; d != TDim::value; ++d)
                if(!box.addDimension(static_cast<double>(first[d]), extents[d]))
                    return {};
            return box;
        }

        //! For the elements of an array, whose number is far below the limit.
        static auto line(std::size_t count) -> IndexBox
        {
            return {1, {}, {static_cast<std::ptrdiff_t>(count)}};
        }

        [[nodiscard]] auto extent(std::size_t d) const -> std::ptrdiff_t
        {
            return last[d] - first[d];
        }

        //! The number of indices, which need not fit an integer.
        [[nodiscard]] auto volume() const -> double
        {
            double product = 1;
            for(std::size_t d = 0; d != rank; ++d)
                product *= static_cast<double>(extent(d));
            return product;
        }

    private:
        auto addDimension(double start, std::size_t size) -> bool
        {
            // Below 2^53 a double holds every integer.
            constexpr auto limit = static_cast<double>(farthestIndex) / 2;
            if(rank == mostFusedRank || start < -limit || start + static_cast<double>(size) > limit)
                return false;
            first[rank] = static_cast<std::ptrdiff_t>(start);
            last[rank] = first[rank] + static_cast<std::ptrdiff_t>(size);
            ++rank;
            return true;
        }
    };
} // namespace alpaka::detail

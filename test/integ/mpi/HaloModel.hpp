#pragma once

// What a halo exchange must do, said cell by cell in global indices.

#include "Ranks.hpp"

#include <random>

namespace alpaka::test
{
    template<typename TDim>
    struct HaloModel
    {
        using Ints = Vec<TDim, int>;
        static constexpr int components = 2;

        Ints global;
        Vec<TDim, bool> periodic;
        mpi::Widths<TDim> widths;
        mpi::Corners corners;
        Box<Ints> block;

        [[nodiscard]] auto extents() const
        {
            return concatVec(Vec{components}, widths.before + (block.last - block.first) + widths.after);
        }

        //! A rank's field in index order. Each cell of the domain has its own value, and an unfilled one that of none.
        [[nodiscard]] auto field(int round, bool exchanged) const -> std::vector<int>
        {
            std::vector<int> values;
            for(int position = 0; position != extents().prod(); ++position)
            {
                auto const index = mapIdx<TDim::value + 1>(Vec{position}, extents());
                auto at = subVecEnd<TDim>(index) - widths.before + block.first;
                int outsideBlock = 0;
                bool exists = true;
                for(std::size_t axis = 0; axis != TDim::value; ++axis)
                {
                    outsideBlock += at[axis] < block.first[axis] || at[axis] >= block.last[axis] ? 1 : 0;
                    exists = exists && (periodic[axis] || (at[axis] >= 0 && at[axis] < global[axis]));
                    at[axis] = (at[axis] + global[axis]) % global[axis];
                }
                bool const filled = exchanged && exists && (outsideBlock == 1 || corners == mpi::Corners::exchange);
                int const value = (mapIdx<1>(at, global)[0] * components + index[0]) * 2 + round;
                values.push_back(outsideBlock == 0 || filled ? value : -1 - position);
            }
            return values;
        }
    };

    //! Exchanges two buffers with one Halo, for seeded choices of everything that a user can choose.
    template<typename TDim, typename TQueue>
    void checkHalos(mpi::Comm const& comm, TQueue const& queue, unsigned seed)
    {
        using Ints = Vec<TDim, int>;
        std::minstd_rand random(seed);
        auto const upTo = [&](int most)
        {
            Ints values;
            for(int& value : values)
                value = static_cast<int>(random() % (most + 1));
            return values;
        };
        for(unsigned axesPeriodic = 0; axesPeriodic != 1U << TDim::value; ++axesPeriodic)
        {
            Vec<TDim, bool> periodic;
            for(std::size_t axis = 0; axis != TDim::value; ++axis)
                periodic[axis] = (axesPeriodic >> axis) % 2 != 0;
            Ints ranks;
            ranks[random() % TDim::value] = static_cast<int>(random() % 2);
            mpi::Cartesian const grid(comm, TDim::value == 1 ? Ints{} : ranks, periodic);
            auto const global = grid.ranks() * Ints::all(3) + upTo(3);
            auto const corners = random() % 4 == 0 ? mpi::Corners::skip : mpi::Corners::exchange;
            HaloModel<TDim> const model{global, periodic, {upTo(3), upTo(3)}, corners, grid.block(global)};
            CAPTURE(seed, grid.ranks(), grid.coordinates(), periodic, global, model.widths.before, model.widths.after);

            auto now = allocBuf<int>(getDev(queue), model.extents());
            auto next = allocBuf<int>(getDev(queue), now);
            mpi::Halo halo(grid, queue, now, model.widths, corners);
            for(int round = 0; round != 2; ++round)
            {
                auto const before = model.field(round, false);
                alpaka::memcpy(queue, now, createView(DevCpu{}, before, model.extents()));
                halo.exchange(now);
                CHECK(elementsOf(queue, now) == model.field(round, true));
                std::swap(now, next);
            }
        }
    }
} // namespace alpaka::test

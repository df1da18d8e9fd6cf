#pragma once

// Neighbour lists from a grid of cells, none narrower than the lists' reach.

#include "Kernels.hpp"

namespace md
{
    struct Grid
    {
        double side;
        int cells;

        //! Also for one step outside the grid.
        [[nodiscard]] ALPAKA_FN_ACC auto numberOf(Vec<alpaka::DimInt<3>, int> at) const -> int
        {
            return ((at[0] + cells) % cells * cells + (at[1] + cells) % cells) * cells + (at[2] + cells) % cells;
        }
    };

    //! Brings an atom back into the box, and notes its cell.
    struct AssignCell
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int i, auto atoms, Grid grid) const
        {
            Atom atom = atoms[i];
            Vec<alpaka::DimInt<3>, int> at;
            for(int d = 0; d != 3; ++d)
            {
                atom.x[d] -= grid.side * alpaka::math::floor(acc, atom.x[d] / grid.side);
                at[d] = static_cast<int>(atom.x[d] / grid.side * grid.cells);
            }
            atom.listedAt = atom.x;
            atom.cell = grid.numberOf(at);
            atoms[i] = atom;
        }
    };

    //! Once the atoms are sorted by cell, those of `cell` are the ones from `starts[cell]` up to `starts[cell + 1]`.
    struct FindCellStart
    {
        ALPAKA_FN_ACC void operator()(auto const&, int cell, auto starts, auto cellOfAtom) const
        {
            int first = 0;
            for(int last = static_cast<int>(cellOfAtom.size()); first != last;)
                if(int const middle = (first + last) / 2; cellOfAtom[middle] < cell)
                    first = middle + 1;
                else
                    last = middle;
            starts[cell] = first;
        }
    };

    //! Counts all neighbours of an atom. Its list is whole only if that has room for one more.
    struct ListNeighbours
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, auto neighbours, auto atoms, auto starts, Grid grid) const
        {
            auto const x = member<&Atom::x>(atoms);
            Vec3 const own = vectorAt(x, i);
            int const room = alpaka::getWidth(neighbours.index);
            int count = 0;
            auto const addNear = [&](auto j)
            {
                auto const r2 = squared(nearestImage(own - alpaka::load(x, j), grid.side));
                auto const isNear
                    = alpaka::convert<int>(alpaka::select(r2 < (cutoff + skin) * (cutoff + skin), 1.0, 0.0));
                auto const counts = alpaka::select(j.indices() == i, 0, isNear);
                for(int lane = 0; lane != static_cast<int>(j.size()); ++lane)
                {
                    // Without a branch on the distance: an atom that is too far is overwritten by the next.
                    neighbours.index(i, count < room ? count : room - 1) = j.first + lane;
                    count += counts[lane];
                }
            };

            // With fewer than three cells along a side, a cell would be met twice.
            int const across = grid.cells < 3 ? grid.cells : 3;
            int const home = member<&Atom::cell>(atoms)[i];
            Vec const first
                = Vec{home / grid.cells / grid.cells, home / grid.cells % grid.cells, home % grid.cells} - 1;
            for(int step = 0; step != across * across * across; ++step)
            {
                int const cell
                    = grid.numberOf(first + Vec{step / across / across, step / across % across, step % across});
                alpaka::forEachLanes<alpaka::simdWidth<TAcc, double>>(starts[cell], starts[cell + 1], addNear);
            }
            neighbours.count[i] = count;
        }
    };
} // namespace md

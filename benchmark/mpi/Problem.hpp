#pragma once

// What both the two ranks and the two threads compute.

#include "cavity/Solver.hpp"

#include <bit>

namespace benchmark::ranks
{
    //! Enough that asking the ranks for a run is no part of the time.
    inline constexpr int stepsPerRun = 40;

    //! Each is one line to the ranks, which answer with one number.
    inline constexpr char runCommand = 'r';
    inline constexpr char checksumCommand = 'c';

    inline auto problem() -> cavity::Step
    {
        return cavity::makeStep(1024, 100);
    }

    //! Not from rest, where the edge of the moving fluid holds slow, subnormal numbers.
    template<typename TTag>
    void stir(cavity::Solver<TTag>& solver)
    {
        auto const& grid = solver.grid();
        for(int y = grid.firstFluidRow(); y < grid.firstFluidRow() + grid.fluidRows(); ++y)
        {
            alpaka::Range const fluid{grid.cell(y, 0), grid.cell(y, grid.n)};
            alpaka::fill(
                solver.queue(),
                alpaka::slice(solver.populations(), alpaka::whole, fluid),
                1e-4F * static_cast<float>(1 + y % 13));
        }
    }

    //! Of every bit. Those of bands add up to that of the whole.
    inline auto checksum(cavity::Flow const& flow) -> std::uint64_t
    {
        std::uint64_t sum = 0;
        for(auto const velocity : flow)
            sum += std::bit_cast<std::uint64_t>(velocity);
        return sum;
    }
} // namespace benchmark::ranks

#pragma once

// What the host reads from a flow.

#include "Solver.hpp"

#include <span>

namespace cavity
{
    //! The velocity along x at a height: both run from 0 at the floor to 1 at the lid.
    struct Sample
    {
        double y;
        double u;
    };

    //! The vertical centre line: the floor, each row of cells, and the lid.
    inline auto centreLine(Flow const& flow) -> std::vector<Sample>
    {
        int const n = alpaka::getWidth(flow);
        auto const at = alpaka::access(flow);
        std::vector<Sample> line{{0, 0}};
        for(int y = 0; y < n; ++y)
            line.push_back({(y + 0.5) / n, (at(y, (n - 1) / 2).x + at(y, n / 2).x) / 2});
        line.push_back({1, 1});
        return line;
    }

    //! Between a centre line, interpolated linearly, and samples strictly between the floor and the lid.
    inline auto largestDifference(std::vector<Sample> const& line, std::span<Sample const> samples) -> double
    {
        double largest = 0;
        for(auto const sample : samples)
        {
            auto const above = std::find_if(line.begin(), line.end(), [&](Sample s) { return s.y >= sample.y; });
            auto const below = std::prev(above);
            double const u = std::lerp(below->u, above->u, (sample.y - below->y) / (above->y - below->y));
            largest = std::max(largest, std::abs(u - sample.u));
        }
        return largest;
    }

    //! Between the velocity components of two flows of one size. Infinite if one is not a number.
    inline auto largestDifference(Flow const& first, Flow const& second) -> double
    {
        double largest = 0;
        auto other = alpaka::access(second).begin();
        for(auto const velocity : alpaka::access(first))
        {
            for(double const difference : {velocity.x - other->x, velocity.y - other->y})
                largest = std::max(largest, std::isnan(difference) ? HUGE_VAL : std::abs(difference));
            ++other;
        }
        return largest;
    }
} // namespace cavity

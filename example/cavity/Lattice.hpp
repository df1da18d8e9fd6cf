#pragma once

// The physics of one cell of a D2Q9 lattice: incompressible flow, with two relaxation rates.

#include <alpaka/alpaka.hpp>

namespace cavity
{
    //! Directions are numbered like a 3 x 3 block of cells, so that `q` and `8 - q` are opposite and 4 is at rest.
    inline constexpr int directions = 9;

    ALPAKA_FN_HOST_ACC constexpr auto stepX(int q) -> int
    {
        return q % 3 - 1;
    }

    ALPAKA_FN_HOST_ACC constexpr auto stepY(int q) -> int
    {
        return q / 3 - 1;
    }

    //! What moves in each direction, less its value in fluid at rest: a float then spends all its digits on the flow.
    using Populations = alpaka::Vec<alpaka::DimInt<directions>, float>;

    struct Velocity
    {
        float x;
        float y;
    };

    //! How fast the mean and the difference of two opposite populations approach equilibrium.
    struct Rates
    {
        float even;
        float odd;
    };

    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto velocityOf(Populations const& f) -> Velocity
    {
        float const upRight = f[8] - f[0];
        float const upLeft = f[6] - f[2];
        return {(f[5] - f[3]) + (upRight - upLeft), (f[7] - f[1]) + (upRight + upLeft)};
    }

    //! `fluid` is 1, or 0 in a wall that moves along x at `wallSpeed`. A wall sends each population back, which is a
    //! collision with the rates 0 and 2: all cells run the same arithmetic, without a branch.
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto collide(Populations f, Rates rates, float fluid, float wallSpeed)
        -> Populations
    {
        float const even = fluid * rates.even;
        float const odd = 2 + fluid * (rates.odd - 2);
        auto const flow = velocityOf(f);
        float const ux = fluid * flow.x + wallSpeed;
        float const uy = fluid * flow.y;
        float const density = ((f[0] + f[8]) + (f[1] + f[7])) + ((f[2] + f[6]) + (f[3] + f[5])) + f[4];
        float const isotropic = density - 1.5F * (ux * ux + uy * uy);

        auto const relaxPair = [&](float& forth, float& back, float weight, float speed)
        {
            float const mean = even * (weight * (isotropic + 4.5F * speed * speed) - 0.5F * (forth + back));
            float const difference = odd * (3 * weight * speed - 0.5F * (forth - back));
            forth += mean + difference;
            back += mean - difference;
        };
        relaxPair(f[5], f[3], 1.F / 9, ux);
        relaxPair(f[7], f[1], 1.F / 9, uy);
        relaxPair(f[8], f[0], 1.F / 36, uy + ux);
        relaxPair(f[6], f[2], 1.F / 36, uy - ux);
        f[4] += even * (4.F / 9 * isotropic - f[4]);
        return f;
    }
} // namespace cavity

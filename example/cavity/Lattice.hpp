#pragma once

// The physics of one cell of a D2Q9 lattice: incompressible flow, with two relaxation rates.

#include <alpaka/simd.hpp>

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

    ALPAKA_FN_HOST_ACC constexpr auto opposite(int q) -> int
    {
        return directions - 1 - q;
    }

    ALPAKA_FN_HOST_ACC constexpr auto weight(int q) -> float
    {
        return q == 4 ? 4.F / 9 : q % 2 == 1 ? 1.F / 9 : 1.F / 36;
    }

    //! What moves in each direction, less its value in fluid at rest: a float then spends all its digits on the flow.
    //! `T` is a float for one cell, or a pack of them for neighbouring cells.
    template<typename T>
    using Populations = std::array<T, directions>;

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

    //! Its x and y components.
    template<typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto velocityOf(Populations<T> const& f) -> std::array<T, 2>
    {
        T const upRight = f[8] - f[0];
        T const upLeft = f[6] - f[2];
        return {(f[5] - f[3]) + (upRight - upLeft), (f[7] - f[1]) + (upRight + upLeft)};
    }

    template<typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void collide(Populations<T>& f, Rates rates)
    {
        auto const flow = velocityOf(f);
        T const ux = flow[0], uy = flow[1];
        T const density = ((f[0] + f[8]) + (f[1] + f[7])) + ((f[2] + f[6]) + (f[3] + f[5])) + f[4];
        T const isotropic = density - 1.5F * (ux * ux + uy * uy);

        // `sum` and `difference` are what those of a pair lack to equilibrium.
        auto const relaxPair = [&](int q, T const& speed) __attribute__((always_inline))
        {
            T &forth = f[q], &back = f[opposite(q)];
            T const sum = 9 * weight(q) * speed * speed - (forth + back) + 2 * weight(q) * isotropic;
            T const difference = 6 * weight(q) * speed - (forth - back);
            forth = forth + rates.odd / 2 * difference + rates.even / 2 * sum;
            back = back - rates.odd / 2 * difference + rates.even / 2 * sum;
        };
        relaxPair(5, ux);
        relaxPair(7, uy);
        relaxPair(8, uy + ux);
        relaxPair(6, uy - ux);
        f[4] += rates.even * (weight(4) * isotropic - f[4]);
    }

    //! What a wall that moves along x sends in direction `q`, given what reached it in the opposite one.
    template<typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto bounced(T arrived, int q, float wallSpeed) -> T
    {
        return arrived += 6 * weight(q) * static_cast<float>(stepX(q)) * wallSpeed;
    }
} // namespace cavity

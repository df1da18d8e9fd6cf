#pragma once

// Kernels over grids, as a user would first write them.

#include <alpaka/alpaka.hpp>

#include <algorithm>
#include <cmath>

namespace kernels
{
    inline void relax(int y, int x, auto const& u, auto const& v, auto const& w)
    {
        u(y, x) += 0.125 * (v(y + 1, x) - v(y, x) + w(y, x + 1) - w(y, x));
    }

    struct Curl
    {
        void operator()(auto const& /*acc*/, auto at, auto u, auto v, auto w) const
        {
            relax(at[0], at[1], u, v, w);
        }
    };

    struct Jacobi
    {
        void operator()(auto const& /*acc*/, auto at, auto next, auto now) const
        {
            auto const beside = [&](int dy, int dx) { return now[at + alpaka::Vec{dy, dx}]; };
            next[at] = 0.2 * (beside(0, 0) + beside(0, -1) + beside(0, 1) + beside(-1, 0) + beside(1, 0));
        }
    };

    struct Blur
    {
        float weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};

        void operator()(auto const& /*acc*/, auto at, auto out, auto in) const
        {
            float sum = 0;
            for(int dy = -1; dy <= 1; ++dy)
                for(int dx = -1; dx <= 1; ++dx)
                    sum += weights[dy + 1][dx + 1] * in(at[0] + dy, at[1] + dx);
            out[at] = sum;
        }
    };

    inline auto minmod(double a, double b) -> double
    {
        return std::max(0.0, std::min(a, b)) + std::min(0.0, std::max(a, b));
    }

    inline auto faceValue(double before, double here, double after) -> double
    {
        return here + 0.5 * minmod(here - before, after - here);
    }

    struct Advect
    {
        void operator()(auto const& /*acc*/, auto at, auto next, auto u) const
        {
            auto const [y, x] = at;
            double const east = faceValue(u(y, x - 1), u(y, x), u(y, x + 1));
            double const west = faceValue(u(y, x - 2), u(y, x - 1), u(y, x));
            next(y, x) = u(y, x) - 0.25 * (east - west);
        }
    };

    inline auto livingAround(auto const& cells, int y, int x) -> int
    {
        int count = 0;
        for(int dy = -1; dy <= 1; ++dy)
            for(int dx = -1; dx <= 1; ++dx)
                count += cells(y + dy, x + dx) & 1;
        return count;
    }

    struct Life
    {
        void operator()(auto const& /*acc*/, auto at, auto next, auto cells) const
        {
            int const count = livingAround(cells, at[0], at[1]);
            next[at] = count == 3 ? 1 : (count == 4 ? 1 : 0) & cells[at];
        }
    };

    struct Coarsen
    {
        void operator()(auto const& /*acc*/, auto at, auto coarse, auto fine) const
        {
            auto const [y, x] = 2 * at;
            coarse[at] = (fine(y, x) + fine(y, x + 1) + fine(y + 1, x) + fine(y + 1, x + 1)) / 4;
        }
    };

    struct RankTwoUpdate
    {
        void operator()(auto const& /*acc*/, auto at, auto a, auto u, auto v) const
        {
            auto const [i, j] = at;
            a(i, j) += u[i] * v[j] - v[i] * u[j];
        }
    };

    struct Water
    {
        float height, flow;
    };

    struct Basin
    {
        static auto stateAt(auto const& h, auto const& q, int y, int x) -> Water
        {
            return {h(y, x) + 1, q(y, x)};
        }

        static auto momentumFlux(Water const& water) -> float
        {
            return water.flow * water.flow / water.height + 0.5F * water.height * water.height;
        }

        void operator()(auto const& /*acc*/, auto at, auto nextH, auto nextQ, auto h, auto q) const
        {
            auto const [y, x] = at;
            auto const west = stateAt(h, q, y, x - 1), east = stateAt(h, q, y, x + 1);
            auto const south = stateAt(h, q, y - 1, x), north = stateAt(h, q, y + 1, x);
            nextH[at] = (west.height + east.height + south.height + north.height) / 4 - (east.flow - west.flow) / 8;
            nextQ[at]
                = (west.flow + east.flow + south.flow + north.flow) / 4 - (momentumFlux(east) - momentumFlux(west)) / 8;
        }
    };

    struct MaskedSource
    {
        void operator()(auto const& /*acc*/, auto at, auto u, auto material, auto source) const
        {
            if(material[at] > 300)
                u[at] += source[at];
        }
    };

    inline auto secondDifference(auto const& u, auto const& at, auto const& step) -> double
    {
        return u[at - step] - 2 * u[at] + u[at + step];
    }

    ALPAKA_FN_INLINE auto laplacian(auto const& u, auto const& at) -> double
    {
        using alpaka::Vec;
        return secondDifference(u, at, Vec{1, 0, 0}) + secondDifference(u, at, Vec{0, 1, 0})
            + secondDifference(u, at, Vec{0, 0, 1});
    }

    struct Heat
    {
        void operator()(auto const& /*acc*/, auto at, auto next, auto u) const
        {
            next[at] = u[at] + 0.125 * laplacian(u, at);
        }
    };

    inline constexpr float ring[] = {-8, 1.5F, -0.25F, 0.125F, -0.0625F};

    struct Wave
    {
        void operator()(auto const& /*acc*/, auto at, auto next, auto u, auto speed) const
        {
            int const z = at[0], y = at[1], x = at[2];
            float sum = ring[0] * u(z, y, x);
            for(int r = 1; r <= 4; ++r)
                sum += ring[r]
                    * (u(z - r, y, x) + u(z + r, y, x) + u(z, y - r, x) + u(z, y + r, x) + u(z, y, x - r)
                       + u(z, y, x + r));
            next(z, y, x) = 2 * u(z, y, x) + speed(z, y, x) * sum;
        }
    };

    inline auto faceSum(auto const& field, int z, int y, int x) -> double
    {
        return field(z, y, x) + field(z, y, x + 1) + field(z, y + 1, x) + field(z, y + 1, x + 1);
    }

    struct CellAverage
    {
        void operator()(auto const& /*acc*/, auto at, auto cells, auto nodes) const
        {
            auto const [z, y, x] = at;
            cells[at] = (faceSum(nodes, z, y, x) + faceSum(nodes, z + 1, y, x)) / 8;
        }
    };

    struct Yee
    {
        void operator()(auto const& /*acc*/, auto at, auto bx, auto by, auto bz, auto ex, auto ey, auto ez) const
        {
            using alpaka::Vec;
            auto const ahead = [&](auto const& field, auto step) { return field[at + step] - field[at]; };
            bx[at] -= 0.5F * (ahead(ez, Vec{0, 1, 0}) - ahead(ey, Vec{1, 0, 0}));
            by[at] -= 0.5F * (ahead(ex, Vec{1, 0, 0}) - ahead(ez, Vec{0, 0, 1}));
            bz[at] -= 0.5F * (ahead(ey, Vec{0, 0, 1}) - ahead(ex, Vec{0, 1, 0}));
        }
    };
} // namespace kernels

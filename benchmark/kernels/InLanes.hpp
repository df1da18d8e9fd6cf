#pragma once

// The kernels of Grids.hpp and Lines.hpp, written for `forEachSimd`. The complex product has no such twin, since there
// are no packs of Complex.

#include "Grids.hpp"
#include "Lines.hpp"

#include <alpaka/simd.hpp>

namespace kernels
{
    namespace math = alpaka::math;
    using alpaka::Vec;

    void inLanes(Curl, auto const& /*acc*/, auto at, auto u, auto v, auto w)
    {
        auto const curl = load(v, at + Vec{1, 0}) - load(v, at) + load(w, at + 1) - load(w, at);
        store(u, at, load(u, at) + 0.125 * curl);
    }

    void inLanes(Jacobi, auto const& /*acc*/, auto at, auto next, auto now)
    {
        auto const beside = [&](int dy, int dx) { return load(now, at + Vec{dy, dx}); };
        store(next, at, 0.2 * (beside(0, 0) + beside(0, -1) + beside(0, 1) + beside(-1, 0) + beside(1, 0)));
    }

    void inLanes(Blur const& blur, auto const& /*acc*/, auto at, auto out, auto in)
    {
        alpaka::Pack<float, at.size()> sum{0};
        for(int dy = -1; dy <= 1; ++dy)
            for(int dx = -1; dx <= 1; ++dx)
                sum += blur.weights[dy + 1][dx + 1] * load(in, at + Vec{dy, dx});
        store(out, at, sum);
    }

    void inLanes(Advect, auto const& acc, auto at, auto next, auto u)
    {
        auto const face = [&](auto cell)
        {
            auto const a = load(u, cell) - load(u, cell - 1), b = load(u, cell + 1) - load(u, cell);
            auto const slope = math::max(acc, 0.0, math::min(acc, a, b)) + math::min(acc, 0.0, math::max(acc, a, b));
            return load(u, cell) + 0.5 * slope;
        };
        store(next, at, load(u, at) - 0.25 * (face(at) - face(at - 1)));
    }

    void inLanes(Life, auto const& /*acc*/, auto at, auto next, auto cells)
    {
        alpaka::Pack<int, at.size()> count{0};
        for(int dy = -1; dy <= 1; ++dy)
            for(int dx = -1; dx <= 1; ++dx)
                count += load(cells, at + Vec{dy, dx}) & 1;
        store(next, at, select(count == 3, 1, select(count == 4, load(cells, at) & 1, 0)));
    }

    void inLanes(Coarsen, auto const& /*acc*/, auto at, auto coarse, auto fine)
    {
        auto const corner = [&](int dy, int dx)
        { return gather(slice(fine, 2 * at.first.y() + dy, alpaka::whole), 2 * at.indices() + dx); };
        store(coarse, at, (corner(0, 0) + corner(0, 1) + corner(1, 0) + corner(1, 1)) / 4);
    }

    void inLanes(RankTwoUpdate, auto const& /*acc*/, auto at, auto a, auto u, auto v)
    {
        int const i = at.first.y();
        alpaka::Lanes<int, at.size()> const j{at.first.x()};
        store(a, at, load(a, at) + (u[i] * load(v, j) - v[i] * load(u, j)));
    }

    void inLanes(Basin, auto const& /*acc*/, auto at, auto nextH, auto nextQ, auto h, auto q)
    {
        auto const around = [&](auto const& value)
        { return value(at - 1) + value(at + 1) + value(at - Vec{1, 0}) + value(at + Vec{1, 0}); };
        auto const height = [&](auto cell) { return load(h, cell) + 1; };
        auto const flow = [&](auto cell) { return load(q, cell); };
        auto const flux
            = [&](auto cell) { return flow(cell) * flow(cell) / height(cell) + 0.5F * height(cell) * height(cell); };
        store(nextH, at, around(height) / 4 - (flow(at + 1) - flow(at - 1)) / 8);
        store(nextQ, at, around(flow) / 4 - (flux(at + 1) - flux(at - 1)) / 8);
    }

    void inLanes(MaskedSource, auto const& /*acc*/, auto at, auto u, auto material, auto source)
    {
        store(u, at, select(load(material, at) > 300, load(u, at) + load(source, at), load(u, at)));
    }

    void inLanes(Heat, auto const& /*acc*/, auto at, auto next, auto u)
    {
        auto const along = [&](auto step) { return load(u, at - step) - 2 * load(u, at) + load(u, at + step); };
        store(next, at, load(u, at) + 0.125 * (along(Vec{1, 0, 0}) + along(Vec{0, 1, 0}) + along(Vec{0, 0, 1})));
    }

    void inLanes(Wave, auto const& /*acc*/, auto at, auto next, auto u, auto speed)
    {
        auto sum = ring[0] * load(u, at);
        for(int r = 1; r <= 4; ++r)
            sum += ring[r]
                * (load(u, at - Vec{r, 0, 0}) + load(u, at + Vec{r, 0, 0}) + load(u, at - Vec{0, r, 0})
                   + load(u, at + Vec{0, r, 0}) + load(u, at - r) + load(u, at + r));
        store(next, at, 2 * load(u, at) + load(speed, at) * sum);
    }

    void inLanes(CellAverage, auto const& /*acc*/, auto at, auto cells, auto nodes)
    {
        auto const face = [&](auto node)
        {
            return load(nodes, node) + load(nodes, node + 1) + load(nodes, node + Vec{0, 1, 0})
                + load(nodes, node + Vec{0, 1, 1});
        };
        store(cells, at, (face(at) + face(at + Vec{1, 0, 0})) / 8);
    }

    void inLanes(Yee, auto const& /*acc*/, auto at, auto bx, auto by, auto bz, auto ex, auto ey, auto ez)
    {
        auto const ahead = [&](auto const& field, auto step) { return load(field, at + step) - load(field, at); };
        store(bx, at, load(bx, at) - 0.5F * (ahead(ez, Vec{0, 1, 0}) - ahead(ey, Vec{1, 0, 0})));
        store(by, at, load(by, at) - 0.5F * (ahead(ex, Vec{1, 0, 0}) - ahead(ez, Vec{0, 0, 1})));
        store(bz, at, load(bz, at) - 0.5F * (ahead(ey, Vec{0, 0, 1}) - ahead(ex, Vec{0, 1, 0})));
    }

    void inLanes(Hydro c, auto const& /*acc*/, auto k, auto x, auto y, auto z)
    {
        store(x, k, c.q + load(y, k) * (c.r * load(z, k + 10) + c.t * load(z, k + 11)));
    }

    void inLanes(EquationOfState const& c, auto const& /*acc*/, auto i, auto x, auto y, auto z, auto u)
    {
        auto const terms = [&](auto first, double factor)
        { return load(u, first + 2) + factor * (load(u, first + 1) + factor * load(u, first)); };
        auto const later = terms(i + 1, c.r) + c.t * terms(i + 4, c.q);
        store(x, i, load(u, i) + c.r * (load(z, i) + c.r * load(y, i)) + c.t * later);
    }

    void inLanes(Filter const& filter, auto const& /*acc*/, auto i, auto out, auto in)
    {
        auto sum = filter.weights[0] * load(in, i);
        for(int j = 1; j < 16; ++j)
            sum += filter.weights[j] * load(in, i + j);
        store(out, i, sum);
    }

    void inLanes(QuadraticRoot, auto const& acc, auto i, auto root, auto b, auto c)
    {
        auto const discriminant = load(b, i) * load(b, i) - 400 * load(c, i);
        auto const isReal = discriminant >= 0;
        store(root, i, select(isReal, (math::sqrt(acc, select(isReal, discriminant, 0)) - load(b, i)) / 200, 0));
    }

    void inLanes(Planck, auto const& acc, auto i, auto w, auto u, auto v)
    {
        store(w, i, load(u, i) / (math::exp(acc, 1 + load(u, i) / (load(v, i) + 500)) - 1));
    }

    void inLanes(Pressure const& c, auto const& acc, auto i, auto p, auto energy, auto volume)
    {
        auto const half = 0.5 * load(energy, i);
        auto const value = select(math::abs(acc, half) < c.cut || load(volume, i) >= c.mostVolume, 0, half);
        store(p, i, select(value < c.least, c.least, value));
    }

    void inLanes(Horner, auto const& /*acc*/, auto i, auto y, auto x)
    {
        store(y, i, polynomial(load(x, i) / 1024));
    }

    void inLanes(Hash, auto const& /*acc*/, auto i, auto out, auto keys, auto salts)
    {
        store(out, i, mixed(mixed(load(keys, i)) + load(salts, i)) >> 12U);
    }

    void inLanes(Lookup, auto const& /*acc*/, auto i, auto y, auto x, auto table)
    {
        auto const place = 0.75F * load(x, i);
        auto const cell = alpaka::convert<int>(place);
        auto const weight = place - alpaka::convert<float>(cell);
        store(y, i, (1 - weight) * gather(table, cell) + weight * gather(table, cell + 1));
    }

    void inLanes(EdgeFlux, auto const& /*acc*/, auto edge, auto flux, auto left, auto right, auto area, auto u)
    {
        store(flux, edge, load(area, edge) * (gather(u, load(right, edge)) - gather(u, load(left, edge))));
    }

    void inLanes(PaddedRows, auto const& /*acc*/, auto row, auto y, auto values, auto columns, auto x)
    {
        alpaka::Pack<double, row.size()> sum{0};
        for(int k = 0; k < 4; ++k)
            sum += load(values, k, row) * gather(x, load(columns, k, row));
        store(y, row, sum);
    }

    void inLanes(Predictor, auto const& /*acc*/, auto i, auto p)
    {
        auto const row = [&](int k) { return load(p, k, i); };
        store(p, 0, i, 2 * row(1) + 3 * row(2) - row(3) + 0.5 * (row(4) + row(5)) + row(6));
    }

    void inLanes(BorisPush, auto const& /*acc*/, auto i, auto v, auto b)
    {
        auto const vectorIn = [&](auto const& rows)
        { return Vector<alpaka::Pack<double, i.size()>>{load(rows, 0, i), load(rows, 1, i), load(rows, 2, i)}; };
        auto const next = rotated(vectorIn(v), 0.001 * vectorIn(b));
        store(v, 0, i, next.x);
        store(v, 1, i, next.y);
        store(v, 2, i, next.z);
    }

    void inLanes(Jacobian, auto const& /*acc*/, auto i, auto volume, auto gradient)
    {
        Matrix<alpaka::Pack<double, i.size()>> m{};
        for(int r = 0; r < 3; ++r)
            for(int c = 0; c < 3; ++c)
                m[r][c] = load(gradient, 3 * r + c, i) + (r == c ? 1 : 0);
        store(volume, i, determinant(m));
    }

    void inLanes(Riemann, auto const& acc, auto i, auto momentumFlux, auto massFlux, auto rho, auto m)
    {
        auto const leftRho = load(rho, i) + 1, rightRho = load(rho, i + 1) + 1;
        auto const leftM = load(m, i), rightM = load(m, i + 1);
        auto const speed = 1 + math::max(acc, math::abs(acc, leftM / leftRho), math::abs(acc, rightM / rightRho));
        auto const from = leftM * leftM / leftRho + leftRho, to = rightM * rightM / rightRho + rightRho;
        store(massFlux, i, (leftM + rightM - speed * (rightRho - leftRho)) / 2);
        store(momentumFlux, i, (from + to - speed * (rightM - leftM)) / 2);
    }

    void inLanes(Reconstruct, auto const& /*acc*/, auto i, auto face, auto u)
    {
        store(face, i, weno(load(u, i - 2), load(u, i - 1), load(u, i), load(u, i + 1), load(u, i + 2)));
    }
} // namespace kernels

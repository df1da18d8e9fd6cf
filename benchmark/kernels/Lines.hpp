#pragma once

// Kernels over one index, as a user would first write them.

#include <alpaka/alpaka.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace kernels
{
    struct Hydro
    {
        static constexpr double q = 0.5, r = 0.25, t = 2;

        void operator()(auto const& /*acc*/, int k, auto x, auto y, auto z) const
        {
            x[k] = q + y[k] * (r * z[k + 10] + t * z[k + 11]);
        }
    };

    struct EquationOfState
    {
        double q = 0.5, r = 0.25, t = 2;

        void operator()(auto const& /*acc*/, int i, auto x, auto y, auto z, auto u) const
        {
            auto const series = [&](int first, double c) { return u[first + 2] + c * (u[first + 1] + c * u[first]); };
            x[i] = u[i] + r * (z[i] + r * y[i]) + t * (series(i + 1, r) + t * series(i + 4, q));
        }
    };

    inline constexpr std::array<float, 16> taps{3, -1, -1, -1, -1, 3, -1, -1, -1, -1, 3, -1, -1, -1, -1, 3};

    struct Filter
    {
        std::array<float, 16> weights = taps;

        void operator()(auto const& /*acc*/, int i, auto out, auto in) const
        {
            float sum = 0;
            for(int j = 0; j < 16; ++j)
                sum += weights[j] * in[i + j];
            out[i] = sum;
        }
    };

    struct QuadraticRoot
    {
        void operator()(auto const& /*acc*/, int i, auto root, auto b, auto c) const
        {
            double const discriminant = b[i] * b[i] - 400 * c[i];
            if(discriminant >= 0)
                root[i] = (std::sqrt(discriminant) - b[i]) / 200;
            else
                root[i] = 0;
        }
    };

    struct Planck
    {
        void operator()(auto const& /*acc*/, int i, auto w, auto u, auto v) const
        {
            w[i] = u[i] / (std::exp(1 + u[i] / (v[i] + 500)) - 1);
        }
    };

    struct Pressure
    {
        double cut = 40, least = 100, mostVolume = 900;

        void operator()(auto const& /*acc*/, int i, auto p, auto energy, auto volume) const
        {
            p[i] = 0.5 * energy[i];
            if(std::abs(p[i]) < cut)
                p[i] = 0;
            if(volume[i] >= mostVolume)
                p[i] = 0;
            if(p[i] < least)
                p[i] = least;
        }
    };

    inline constexpr double series[] = {1, 0.5, 0.25, 0.125, 2, 3, 0.75, 1.5};

    template<typename T>
    auto polynomial(T x) -> T
    {
        T sum = x * series[0];
        for(std::size_t k = 1; k != std::size(series); ++k)
            sum = (sum + series[k]) * x;
        return sum;
    }

    struct Horner
    {
        void operator()(auto const& /*acc*/, int i, auto y, auto x) const
        {
            y[i] = polynomial(x[i] / 1024);
        }
    };

    template<typename T>
    auto mixed(T word) -> T
    {
        word = (word ^ word >> 16U) * 0x7FEB352DU;
        word = (word ^ word >> 15U) * 0x846CA68BU;
        return word ^ word >> 16U;
    }

    struct Hash
    {
        void operator()(auto const& /*acc*/, int i, auto out, auto keys, auto salts) const
        {
            out[i] = mixed(mixed(keys[i]) + salts[i]) >> 12U;
        }
    };

    inline auto interpolate(auto const& table, float x) -> float
    {
        int const cell = static_cast<int>(x);
        float const weight = x - static_cast<float>(cell);
        return (1 - weight) * table[cell] + weight * table[cell + 1];
    }

    struct Lookup
    {
        void operator()(auto const& /*acc*/, int i, auto y, auto x, auto table) const
        {
            y[i] = interpolate(table, 0.75F * x[i]);
        }
    };

    struct EdgeFlux
    {
        void operator()(auto const& /*acc*/, int edge, auto flux, auto left, auto right, auto area, auto u) const
        {
            flux[edge] = area[edge] * (u[right[edge]] - u[left[edge]]);
        }
    };

    //! A sparse matrix with four entries a row, which are stored column by column.
    struct PaddedRows
    {
        void operator()(auto const& /*acc*/, int row, auto y, auto values, auto columns, auto x) const
        {
            double sum = 0;
            for(int k = 0; k < 4; ++k)
                sum += values(k, row) * x[columns(k, row)];
            y[row] = sum;
        }
    };

    struct Predictor
    {
        void operator()(auto const& /*acc*/, int i, auto p) const
        {
            p(0, i) = 2 * p(1, i) + 3 * p(2, i) - p(3, i) + 0.5 * (p(4, i) + p(5, i)) + p(6, i);
        }
    };

    template<typename T>
    struct Vector
    {
        T x, y, z;
    };

    template<typename T>
    auto operator+(Vector<T> const& a, Vector<T> const& b) -> Vector<T>
    {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }

    template<typename T>
    auto operator*(auto const& factor, Vector<T> const& a) -> Vector<T>
    {
        return {factor * a.x, factor * a.y, factor * a.z};
    }

    template<typename T>
    auto cross(Vector<T> const& a, Vector<T> const& b) -> Vector<T>
    {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    template<typename T>
    auto rotated(Vector<T> const& v, Vector<T> const& t) -> Vector<T>
    {
        return v + 2 / (1 + t.x * t.x + t.y * t.y + t.z * t.z) * cross(v + cross(v, t), t);
    }

    inline auto vectorAt(auto const& rows, int i) -> Vector<double>
    {
        return {rows(0, i), rows(1, i), rows(2, i)};
    }

    struct BorisPush
    {
        void operator()(auto const& /*acc*/, int i, auto v, auto b) const
        {
            auto const next = rotated(vectorAt(v, i), 0.001 * vectorAt(b, i));
            v(0, i) = next.x;
            v(1, i) = next.y;
            v(2, i) = next.z;
        }
    };

    template<typename T>
    using Matrix = std::array<std::array<T, 3>, 3>;

    template<typename T>
    auto determinant(Matrix<T> const& m) -> T
    {
        T sum{0};
        for(int c = 0; c < 3; ++c)
            sum += m[0][c] * (m[1][(c + 1) % 3] * m[2][(c + 2) % 3] - m[1][(c + 2) % 3] * m[2][(c + 1) % 3]);
        return sum;
    }

    struct Jacobian
    {
        void operator()(auto const& /*acc*/, int i, auto volume, auto gradient) const
        {
            Matrix<double> m{};
            for(int r = 0; r < 3; ++r)
                for(int c = 0; c < 3; ++c)
                    m[r][c] = gradient(3 * r + c, i) + (r == c ? 1 : 0);
            volume[i] = determinant(m);
        }
    };

    struct ComplexProduct
    {
        void operator()(auto const& /*acc*/, int i, auto c, auto a, auto b) const
        {
            c[i] = a[i] * b[i];
        }
    };

    struct Gas
    {
        double density, momentum;
    };

    inline auto fluxOf(Gas const& gas) -> Gas
    {
        return {gas.momentum, gas.momentum * gas.momentum / gas.density + gas.density};
    }

    inline auto rusanovFlux(Gas const& left, Gas const& right) -> Gas
    {
        double const speed
            = 1 + std::max(std::abs(left.momentum / left.density), std::abs(right.momentum / right.density));
        auto const from = fluxOf(left), to = fluxOf(right);
        return {
            (from.density + to.density - speed * (right.density - left.density)) / 2,
            (from.momentum + to.momentum - speed * (right.momentum - left.momentum)) / 2};
    }

    struct Riemann
    {
        void operator()(auto const& /*acc*/, int i, auto momentumFlux, auto massFlux, auto rho, auto m) const
        {
            auto const flux = rusanovFlux({rho[i] + 1, m[i]}, {rho[i + 1] + 1, m[i + 1]});
            massFlux[i] = flux.density;
            momentumFlux[i] = flux.momentum;
        }
    };

    //! The value at a cell's right face, from five cells.
    template<typename T>
    auto weno(T a, T b, T c, T d, T e) -> T
    {
        auto const weight = [](double ideal, T curve, T slope)
        {
            T const roughness = 1 + 13.0 / 12 * curve * curve + slope * slope / 4;
            return ideal / (roughness * roughness);
        };
        T const left = weight(0.1, a - 2 * b + c, a - 4 * b + 3 * c);
        T const middle = weight(0.6, b - 2 * c + d, b - d);
        T const right = weight(0.3, c - 2 * d + e, 3 * c - 4 * d + e);
        return (left * (2 * a - 7 * b + 11 * c) + middle * (5 * c - b + 2 * d) + right * (2 * c + 5 * d - e))
            / (6 * (left + middle + right));
    }

    struct Reconstruct
    {
        void operator()(auto const& /*acc*/, int i, auto face, auto u) const
        {
            face[i] = weno(u[i - 2], u[i - 1], u[i], u[i + 1], u[i + 2]);
        }
    };
} // namespace kernels

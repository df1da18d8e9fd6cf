// The kernels of Lines.hpp, against OpenMP loops. Those inline all that they call.

#include "InLanes.hpp"
#include "Launches.hpp"

namespace
{
    using namespace kernels;
    using alpaka::Vec;
    using benchmark::addKernel;
    using benchmark::arraysOf;
    using benchmark::forLine;
    using benchmark::line;
    using benchmark::numbers;

    void addStreams()
    {
        auto const hydro = [](long n, double* x, double const* y, double const* z)
        { forLine(11, n - 11, [=](long k) { x[k] = 0.5 + y[k] * (0.25 * z[k + 10] + 2 * z[k + 11]); }); };
        addKernel("hydro", line, Hydro{}, hydro, arraysOf<1, double, double, double>(11));

        auto const state = [c = EquationOfState{}](long n, double* x, double const* y, double const* z, double const* u)
        {
            forLine(
                8,
                n - 8,
                [=](long i)
                {
                    x[i] = u[i] + c.r * (z[i] + c.r * y[i])
                        + c.t
                            * (u[i + 3] + c.r * (u[i + 2] + c.r * u[i + 1])
                               + c.t * (u[i + 6] + c.q * (u[i + 5] + c.q * u[i + 4])));
                });
        };
        addKernel("equation of state", line, EquationOfState{}, state, arraysOf<1, double, double, double, double>(8));

        auto const filter = [weights = taps](long n, float* out, float const* in)
        {
            forLine(
                16,
                n - 16,
                [=](long i)
                {
                    float sum = 0;
#pragma GCC unroll 16
                    for(int j = 0; j < 16; ++j)
                        sum += weights[j] * in[i + j];
                    out[i] = sum;
                });
        };
        addKernel("filter", line, Filter{}, filter, arraysOf<1, float, float>(16));

        auto const horner = [](long n, double* y, double const* x)
        { forLine(0, n, [=](long i) { y[i] = polynomial(x[i] / 1024); }); };
        addKernel("polynomial", line, Horner{}, horner, arraysOf<1, double, double>());

        auto const hash = [](long n, unsigned* out, unsigned const* keys, unsigned const* salts)
        { forLine(0, n, [=](long i) { out[i] = mixed(mixed(keys[i]) + salts[i]) >> 12U; }); };
        addKernel("hash", line, Hash{}, hash, arraysOf<1, unsigned, unsigned, unsigned>());

        using Complex = alpaka::Complex<double>;
        auto const product = [](long n, Complex* out, Complex const* left, Complex const* right)
        {
            auto* const c = reinterpret_cast<double*>(out);
            auto const *const a = reinterpret_cast<double const*>(left),
                              *const b = reinterpret_cast<double const*>(right);
            forLine(
                0,
                n,
                [=](long i)
                {
                    double const ar = a[2 * i], ai = a[2 * i + 1], br = b[2 * i], bi = b[2 * i + 1];
                    c[2 * i] = ar * br - ai * bi;
                    c[2 * i + 1] = ar * bi + ai * br;
                });
        };
        addKernel<false>("complex product", line, ComplexProduct{}, product, arraysOf<1, Complex, Complex, Complex>());
    }

    void addBranches()
    {
        auto const root = [](long n, double* x, double const* b, double const* c)
        {
            forLine(
                0,
                n,
                [=](long i)
                {
                    double const discriminant = b[i] * b[i] - 400 * c[i];
                    x[i] = discriminant >= 0 ? (std::sqrt(discriminant) - b[i]) / 200 : 0;
                });
        };
        addKernel("quadratic root", line, QuadraticRoot{}, root, arraysOf<1, double, double, double>());

        auto const planck = [](long n, double* w, double const* u, double const* v)
        { forLine(0, n, [=](long i) { w[i] = u[i] / (std::exp(1 + u[i] / (v[i] + 500)) - 1); }); };
        addKernel("Planck", line, Planck{}, planck, arraysOf<1, double, double, double>());

        auto const pressure = [c = Pressure{}](long n, double* p, double const* energy, double const* volume)
        {
            forLine(
                0,
                n,
                [=](long i)
                {
                    double value = 0.5 * energy[i];
                    value = std::abs(value) < c.cut ? 0 : value;
                    value = volume[i] >= c.mostVolume ? 0 : value;
                    p[i] = value < c.least ? c.least : value;
                });
        };
        addKernel("pressure", line, Pressure{}, pressure, arraysOf<1, double, double, double>());

        auto const riemann = [](long n, double* momentumFlux, double* massFlux, double const* rho, double const* m)
        {
            forLine(
                1,
                n - 1,
                [=](long i)
                {
                    auto const flux = rusanovFlux({rho[i] + 1, m[i]}, {rho[i + 1] + 1, m[i + 1]});
                    massFlux[i] = flux.density;
                    momentumFlux[i] = flux.momentum;
                });
        };
        addKernel("Riemann flux", line, Riemann{}, riemann, arraysOf<1, double, double, double, double>(1));

        auto const reconstruct = [](long n, double* face, double const* u)
        { forLine(2, n - 2, [=](long i) { face[i] = weno(u[i - 2], u[i - 1], u[i], u[i + 1], u[i + 2]); }); };
        addKernel("WENO", line, Reconstruct{}, reconstruct, arraysOf<1, double, double>(2));
    }

    void addGathers()
    {
        auto const lookup = [](long n, float* y, float const* x, float const* table)
        { forLine(0, n, [=](long i) { y[i] = interpolate(table, 0.75F * x[i]); }); };
        addKernel("table lookup", line, Lookup{}, lookup, arraysOf<1, float, float, float>());

        auto const edges
            = [](long n, double* flux, int const* left, int const* right, double const* area, double const* u)
        { forLine(0, n, [=](long edge) { flux[edge] = area[edge] * (u[right[edge]] - u[left[edge]]); }); };
        addKernel("edge flux", line, EdgeFlux{}, edges, arraysOf<1, double, int, int, double, double>());

        auto const padded = [](long n, double* y, double const* values, int const* columns, double const* x)
        {
            forLine(
                0,
                n,
                [=](long row)
                {
                    double sum = 0;
#pragma GCC unroll 4
                    for(long k = 0; k < 4; ++k)
                        sum += values[k * n + row] * x[columns[k * n + row]];
                    y[row] = sum;
                });
        };
        addKernel(
            "padded sparse rows",
            benchmark::rows,
            PaddedRows{},
            padded,
            [](int n, auto const& run)
            {
                run(alpaka::Box{0, n},
                    numbers<double>(n, 3),
                    numbers<double>(Vec{4, n}, 5),
                    numbers<int>(Vec{4, n}, 7),
                    numbers<double>(n, 9));
            });
    }

    void addRows()
    {
        auto const predict = [](long n, double* p)
        {
            forLine(
                0,
                n,
                [=](long i)
                {
                    p[i] = 2 * p[n + i] + 3 * p[2 * n + i] - p[3 * n + i] + 0.5 * (p[4 * n + i] + p[5 * n + i])
                        + p[6 * n + i];
                });
        };
        addKernel(
            "predictor",
            benchmark::rows,
            Predictor{},
            predict,
            [](int n, auto const& run) { run(alpaka::Box{0, n}, numbers<double>(Vec{7, n}, 3)); });

        auto const push = [](long n, double* v, double const* b)
        {
            forLine(
                0,
                n,
                [=](long i)
                {
                    auto const next
                        = rotated({v[i], v[n + i], v[2 * n + i]}, 0.001 * Vector<double>{b[i], b[n + i], b[2 * n + i]});
                    v[i] = next.x;
                    v[n + i] = next.y;
                    v[2 * n + i] = next.z;
                });
        };
        addKernel(
            "Boris push",
            benchmark::rows,
            BorisPush{},
            push,
            [](int n, auto const& run)
            { run(alpaka::Box{0, n}, numbers<double>(Vec{3, n}, 3), numbers<double>(Vec{3, n}, 5)); });

        auto const jacobian = [](long n, double* volume, double const* gradient)
        {
            forLine(
                0,
                n,
                [=](long i)
                {
                    auto const g = [&](long k) { return gradient[k * n + i] + (k % 4 == 0 ? 1 : 0); };
                    volume[i] = g(0) * (g(4) * g(8) - g(5) * g(7)) + g(1) * (g(5) * g(6) - g(3) * g(8))
                        + g(2) * (g(3) * g(7) - g(4) * g(6));
                });
        };
        addKernel(
            "3 x 3 determinant",
            benchmark::rows,
            Jacobian{},
            jacobian,
            [](int n, auto const& run)
            { run(alpaka::Box{0, n}, numbers<double>(n, 3), numbers<double>(Vec{9, n}, 5)); });
    }

    benchmark::Case const streams{addStreams}, branches{addBranches}, gathers{addGathers}, rows{addRows};
} // namespace

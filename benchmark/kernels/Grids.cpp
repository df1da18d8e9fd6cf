// The kernels of Grids.hpp, against OpenMP loops over flat positions. Those inline all that they call.

#include "InLanes.hpp"
#include "Launches.hpp"

namespace
{
    using namespace kernels;
    using alpaka::Vec;
    using benchmark::addKernel;
    using benchmark::arraysOf;
    using benchmark::cube;
    using benchmark::forCube;
    using benchmark::forSquare;
    using benchmark::numbers;
    using benchmark::square;

    void addStencils()
    {
        auto const curl = [](long n, double* u, double const* v, double const* w)
        { forSquare(n, 1, [=](long i, long, long) { u[i] += 0.125 * (v[i + n] - v[i] + w[i + 1] - w[i]); }); };
        addKernel("curl in a helper", square, Curl{}, curl, arraysOf<2, double, double, double>(1));

        auto const jacobi = [](long n, double* next, double const* u)
        {
            forSquare(
                n,
                1,
                [=](long i, long, long) { next[i] = 0.2 * (u[i] + u[i - 1] + u[i + 1] + u[i - n] + u[i + n]); });
        };
        addKernel("Jacobi", square, Jacobi{}, jacobi, arraysOf<2, double, double>(1));

        auto const blur = [c = Blur{}](long n, float* out, float const* in)
        {
            forSquare(
                n,
                1,
                [=](long i, long, long)
                {
                    float sum = 0;
#pragma GCC unroll 9
                    for(long k = 0; k < 9; ++k)
                        sum += c.weights[k / 3][k % 3] * in[i + (k / 3 - 1) * n + k % 3 - 1];
                    out[i] = sum;
                });
        };
        addKernel("blur", square, Blur{}, blur, arraysOf<2, float, float>(1));

        auto const advect = [](long n, double* next, double const* u)
        {
            forSquare(
                n,
                2,
                [=](long i, long, long)
                {
                    auto const face = [&](long at)
                    {
                        double const a = u[at] - u[at - 1], b = u[at + 1] - u[at];
                        double const least = a < b ? a : b, most = a < b ? b : a;
                        double const bounded = most < 0 ? most : 0;
                        return u[at] + 0.5 * (bounded < least ? least : bounded);
                    };
                    next[i] = u[i] - 0.25 * (face(i) - face(i - 1));
                });
        };
        addKernel("limited advection", square, Advect{}, advect, arraysOf<2, double, double>(2));

        auto const life = [](long n, int* next, int const* cells)
        {
            forSquare(
                n,
                1,
                [=](long i, long, long)
                {
                    auto const row
                        = [&](long at) { return (cells[at - 1] & 1) + (cells[at] & 1) + (cells[at + 1] & 1); };
                    int const count = row(i - n) + row(i) + row(i + n);
                    next[i] = (count == 3 ? 1 : 0) | ((count == 4 ? 1 : 0) & cells[i]);
                });
        };
        addKernel("life", square, Life{}, life, arraysOf<2, int, int>(1));

        auto const water = [](long n, float* nextH, float* nextQ, float const* h, float const* q)
        {
            forSquare(
                n,
                1,
                [=](long i, long, long)
                {
                    Water const west{h[i - 1] + 1, q[i - 1]}, east{h[i + 1] + 1, q[i + 1]};
                    nextH[i] = (west.height + east.height + (h[i - n] + 1) + (h[i + n] + 1)) / 4
                        - (east.flow - west.flow) / 8;
                    nextQ[i] = (west.flow + east.flow + q[i - n] + q[i + n]) / 4
                        - (Basin::momentumFlux(east) - Basin::momentumFlux(west)) / 8;
                });
        };
        addKernel("shallow water", square, Basin{}, water, arraysOf<2, float, float, float, float>(1));
    }

    void addMatrices()
    {
        auto const coarsen = [](long n, double* coarse, double const* fine)
        {
            forSquare(
                n,
                0,
                [=](long i, long y, long x)
                {
                    auto const* const corner = fine + 4 * y * n + 2 * x;
                    coarse[i] = (corner[0] + corner[1] + corner[2 * n] + corner[2 * n + 1]) / 4;
                });
        };
        addKernel(
            "coarsening",
            square,
            Coarsen{},
            coarsen,
            [](int n, auto const& run)
            {
                run(alpaka::Box{Vec{0, 0}, Vec{n, n}},
                    numbers<double>(Vec{n, n}, 3),
                    numbers<double>(Vec{2 * n, 2 * n}, 5));
            });

        auto const update = [](long n, double* __restrict a, double const* __restrict u, double const* __restrict v)
        {
#pragma omp parallel for schedule(static)
            for(long i = 0; i < n; ++i)
            {
                double const ui = u[i], vi = v[i];
#pragma omp simd
                for(long j = 0; j < n; ++j)
                    a[i * n + j] += ui * v[j] - vi * u[j];
            }
        };
        addKernel(
            "rank-two update",
            square,
            RankTwoUpdate{},
            update,
            [](int n, auto const& run)
            {
                run(alpaka::Box{Vec{0, 0}, Vec{n, n}},
                    numbers<double>(Vec{n, n}, 3),
                    numbers<double>(n, 5),
                    numbers<double>(n, 7));
            });

        auto const masked = [](long n, float* u, int const* material, float const* source)
        {
            forSquare(
                n,
                0,
                [=](long i, long, long)
                {
                    if(material[i] > 300)
                        u[i] += source[i];
                });
        };
        addKernel("masked source", square, MaskedSource{}, masked, arraysOf<2, float, int, float>());
    }

    void addCubes()
    {
        auto const heat = [](long n, double* next, double const* u)
        {
            forCube(
                n,
                1,
                [=](long i)
                {
                    auto const along = [&](long step) { return u[i - step] - 2 * u[i] + u[i + step]; };
                    next[i] = u[i] + 0.125 * (along(n * n) + along(n) + along(1));
                });
        };
        addKernel("heat in nested helpers", cube, Heat{}, heat, arraysOf<3, double, double>(1));

        auto const wave = [](long n, float* next, float const* u, float const* speed)
        {
            forCube(
                n,
                4,
                [=](long i)
                {
                    float sum = ring[0] * u[i];
#pragma GCC unroll 4
                    for(long r = 1; r <= 4; ++r)
                        sum += ring[r]
                            * (u[i - r * n * n] + u[i + r * n * n] + u[i - r * n] + u[i + r * n] + u[i - r] + u[i + r]);
                    next[i] = 2 * u[i] + speed[i] * sum;
                });
        };
        addKernel("eighth-order wave", cube, Wave{}, wave, arraysOf<3, float, float, float>(4));

        auto const average = [](long n, double* cells, double const* nodes)
        {
            forCube(
                n,
                1,
                [=](long i)
                {
                    auto const face
                        = [&](long at) { return nodes[at] + nodes[at + 1] + nodes[at + n] + nodes[at + n + 1]; };
                    cells[i] = (face(i) + face(i + n * n)) / 8;
                });
        };
        addKernel("cell average", cube, CellAverage{}, average, arraysOf<3, double, double>(1));

        auto const yee = [](long n, float* bx, float* by, float* bz, float const* ex, float const* ey, float const* ez)
        {
            forCube(
                n,
                1,
                [=](long i)
                {
                    bx[i] -= 0.5F * (ez[i + n] - ez[i] - (ey[i + n * n] - ey[i]));
                    by[i] -= 0.5F * (ex[i + n * n] - ex[i] - (ez[i + 1] - ez[i]));
                    bz[i] -= 0.5F * (ey[i + 1] - ey[i] - (ex[i + n] - ex[i]));
                });
        };
        addKernel("Yee's scheme", cube, Yee{}, yee, arraysOf<3, float, float, float, float, float, float>(1));
    }

    benchmark::Case const stencils{addStencils}, matrices{addMatrices}, cubes{addCubes};
} // namespace

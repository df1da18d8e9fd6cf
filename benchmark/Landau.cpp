// The time step of the particle-in-cell code: push, deposition and field.

#include "Harness.hpp"
#include "landau/Plasma.hpp"

#include <omp.h>

namespace
{
    using landau::cells, landau::nodes, landau::timeStep;

    // Two loops, because the first vectorises: as one, they take nearly twice as long.
    void moveAndDeposit(
        int count,
        double cellsPerSpeed,
        double* __restrict x,
        double* __restrict v,
        double const* __restrict weight,
        double const* __restrict field,
        double* __restrict density)
    {
#pragma omp simd
        for(int i = 0; i < count; ++i)
        {
            int const left = static_cast<int>(x[i]);
            v[i] -= timeStep * (field[left] + (x[i] - left) * (field[left + 1L] - field[left]));
            double const moved = x[i] + cellsPerSpeed * v[i] + cells;
            x[i] = moved - cells * static_cast<int>(moved / cells);
        }
        for(int i = 0; i < count; ++i)
        {
            int const left = static_cast<int>(x[i]);
            double const right = weight[i] * (x[i] - left);
            density[left] += weight[i] - right;
            density[left + 1L] += right;
        }
    }

    void stepByHand(int particles, double cellSize, double* x, double* v, double const* weight, double* field)
    {
        double density[nodes] = {};
#pragma omp parallel reduction(+ : density)
        {
            auto const startOf = [=](long thread) { return particles * thread / omp_get_num_threads(); };
            auto const first = startOf(omp_get_thread_num());
            auto const count = static_cast<int>(startOf(omp_get_thread_num() + 1) - first);
            moveAndDeposit(count, timeStep / cellSize, x + first, v + first, weight + first, field, density);
        }
        landau::SolveField{cellSize}(0, 0, field, density);
    }

    void compareSteps(benchmark::Compare const& compare, int perCell)
    {
        using Plasma = landau::Plasma<alpaka::TagCpuOmp2Blocks>;
        Plasma plasma(0.5, perCell);
        auto const byHand = [&]
        {
            stepByHand(
                plasma.particles,
                plasma.cellSize,
                plasma.x.data(),
                plasma.v.data(),
                plasma.weight.data(),
                plasma.field.data());
        };
        // The field is tiny, so it is compared in units of the ripple.
        auto const state = [&]
        {
            std::vector<double> values(plasma.field.begin(), plasma.field.end());
            for(double& value : values)
                value /= landau::ripple;
            values.insert(values.end(), plasma.x.begin(), plasma.x.end());
            values.insert(values.end(), plasma.v.begin(), plasma.v.end());
            return values;
        };
        compare(
            {.library = [&] { plasma.step(); },
             .handWritten = byHand,
             .agree = benchmark::sameResult([&] { plasma = Plasma(0.5, perCell); }, state, 1e-8)});
    }

    benchmark::Case const inCache{
        "landau 2^18 particles",
        1.05,
        [](auto const& compare) { compareSteps(compare, 16); }};
    benchmark::Case const inMemory{
        "landau 2^21 particles",
        1.05,
        [](auto const& compare) { compareSteps(compare, 128); }};
} // namespace

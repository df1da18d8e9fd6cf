#pragma once

// Electrons over a uniform background of ions, in a periodic box of one wavelength. Time is in inverse plasma
// frequencies, velocity in thermal speeds and length in Debye lengths, except that positions count cells.

#include <alpaka/algorithm.hpp>

#include <numbers>

namespace landau
{
    inline constexpr int cells = 128;
    //! Node `cells` is node 0 again, so that no kernel has to wrap an index.
    inline constexpr int nodes = cells + 1;
    inline constexpr int beams = 128;
    inline constexpr double topSpeed = 6;
    inline constexpr double timeStep = 0.05;
    //! Of the initial density. So small that the wave traps no particles during a run.
    inline constexpr double ripple = 1e-5;
    inline constexpr double twoPi = 2 * std::numbers::pi;

    //! A quiet start: evenly spaced beams of evenly spaced particles, whose weights carry the Maxwellian and the
    //! ripple. With a whole number of each beam's particles in a cell, the background has no noise at all.
    struct Load
    {
        int perBeam;

        ALPAKA_FN_ACC void operator()(auto const& acc, int i, auto x, auto v, auto weight) const
        {
            namespace math = alpaka::math;
            int const beam = i % beams;
            int const place = i / beams;
            // The shift puts neighbours in memory into different cells, so that their deposits do not wait in line.
            double const turns = static_cast<double>(place) / perBeam + beam * std::numbers::phi;
            double const spacing = 2 * topSpeed / beams;
            double const speed = (beam + 0.5) * spacing - topSpeed;
            double const share = spacing * math::exp(acc, -speed * speed / 2) / math::sqrt(acc, twoPi);
            x[i] = cells * (turns - math::floor(acc, turns));
            v[i] = speed;
            weight[i] = share * cells / perBeam * (1 + ripple * math::cos(acc, twoPi * turns));
        }
    };

    //! With `1L` in place of `1`, compilers compute one address for both nodes.
    ALPAKA_FN_ACC auto fieldAt(auto const& field, double x) -> double
    {
        int const left = static_cast<int>(x);
        return field[left] + (x - left) * (field[left + 1L] - field[left]);
    }

    //! Leapfrog: the velocities are half a step behind the positions. clang vectorises the look-up because the field
    //! is immutable and the numbers are arguments rather than members.
    struct Push
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto x, auto v, auto field, double kick, double drift)
            const
        {
            double const speed = v[i] - kick * fieldAt(field, x[i]);
            double const moved = x[i] + drift * speed + cells;
            v[i] = speed;
            x[i] = moved - cells * static_cast<int>(moved / cells); // Unlike a branch, this vectorises.
        }
    };

    //! Shares each particle between the two nearest nodes.
    struct Deposit
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto density, auto x, auto weight) const
        {
            int const left = static_cast<int>(x[i]);
            double const whole = weight[i];
            double const right = whole * (x[i] - left);
            density[left] += whole - right;
            density[left + 1L] += right;
        }
    };

    //! Integrates Gauss's law, for a field whose mean is zero. The grid is so small that one thread does it.
    struct SolveField
    {
        double cellSize;

        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int /*only*/, auto field, auto density) const
        {
            density[0] += density[cells];
            density[cells] = density[0];
            double ions = 0;
            for(int node = 0; node < cells; ++node)
                ions += density[node] / cells;
            double mean = 0;
            field[0] = 0;
            for(int node = 1; node < nodes; ++node)
            {
                field[node] = field[node - 1] + cellSize * (ions - (density[node - 1] + density[node]) / 2);
                mean += field[node] / cells;
            }
            for(int node = 0; node < nodes; ++node)
                field[node] -= mean;
        }
    };

    struct FieldEnergy
    {
        ALPAKA_FN_ACC auto operator()(auto const& /*acc*/, int node, auto field) const -> double
        {
            return field[node] * field[node] / 2 / cells;
        }
    };

    struct KineticEnergy
    {
        ALPAKA_FN_ACC auto operator()(auto const& /*acc*/, int i, auto x, auto v, auto weight, auto field) const
            -> double
        {
            double const speed = v[i] - timeStep / 2 * fieldAt(field, x[i]);
            return weight[i] * speed * speed / 2 / cells;
        }
    };

    struct WaveAmplitude
    {
        ALPAKA_FN_ACC auto operator()(auto const& acc, int node, auto field) const -> double
        {
            return field[node] * alpaka::math::sin(acc, twoPi * node / cells) * 2 / cells;
        }
    };

    template<typename TTag>
    class Plasma
    {
    public:
        using Array = alpaka::Buf<alpaka::Dev<TTag>, double, alpaka::DimInt<1>, int>;

        //! Has `perCell` particles of each beam in a cell.
        Plasma(double k, int perCell) : particles(perCell * cells * beams), cellSize(twoPi / k / cells)
        {
            auto const dev = alpaka::getDev(queue);
            auto const perParticle = alpaka::section<double>(particles);
            auto const perNode = alpaka::section<double>(nodes);
            std::tie(x, v, weight) = alpaka::allocBufs(dev, perParticle, perParticle, perParticle);
            std::tie(density, field) = alpaka::allocBufs(dev, perNode, perNode);

            alpaka::forEach<TTag>(queue, particles, Load{perCell * cells}, x, v, weight);
            updateField();
            push(-timeStep / 2, 0);
        }

        void step()
        {
            push(timeStep, timeStep);
            updateField();
        }

        //! Both energies are means over the box.
        [[nodiscard]] auto fieldEnergy() const -> double
        {
            return alpaka::forEachReduce<TTag>(queue, cells, 0.0, std::plus{}, FieldEnergy{}, field);
        }

        [[nodiscard]] auto kineticEnergy() const -> double
        {
            auto const fixedField = alpaka::asImmutable(field);
            return alpaka::forEachReduce<
                TTag>(queue, particles, 0.0, std::plus{}, KineticEnergy{}, x, v, weight, fixedField);
        }

        //! The part of the field that goes as sin(k x).
        [[nodiscard]] auto amplitude() const -> double
        {
            return alpaka::forEachReduce<TTag>(queue, cells, 0.0, std::plus{}, WaveAmplitude{}, field);
        }

        alpaka::Queue<alpaka::Dev<TTag>, alpaka::Blocking> queue = alpaka::makeQueue<TTag>();
        int particles;
        double cellSize;
        Array x, v, weight;
        Array density, field;

    private:
        void push(double kickTime, double driftTime)
        {
            auto const fixedField = alpaka::asImmutable(field);
            alpaka::forEach<TTag>(queue, particles, Push{}, x, v, fixedField, kickTime, driftTime / cellSize);
        }

        void updateField()
        {
            alpaka::memset(queue, density, 0);
            alpaka::forEachScatter<TTag>(queue, density, particles, Deposit{}, x, weight);
            alpaka::forEach<TTag>(queue, 1, SolveField{cellSize}, field, density);
        }
    };
} // namespace landau

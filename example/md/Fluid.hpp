#pragma once

#include "Cells.hpp"

#include <alpaka/profile.hpp>

#include <numbers>

namespace md
{
    //! All are for one atom.
    struct Observables
    {
        double pairEnergy;
        //! With the potential shifted to 0 at the cutoff, which is what the forces conserve.
        double shiftedPairEnergy;
        double kineticEnergy;
        double temperature;
        double pressure;
    };

    inline auto sideOf(double density, int cells) -> double
    {
        return cells * std::cbrt(4 / density);
    }

    template<typename TTag, typename TLayout>
    class Fluid
    {
    public:
        //! An fcc lattice of `cells`^3 cubic cells, whose side is at least twice the cutoff.
        Fluid(double density, double temperature, int cells)
            : count(4 * cells * cells * cells)
            , grid{
                  sideOf(density, cells),
                  std::clamp(static_cast<int>(sideOf(density, cells) / (cutoff + skin)), 1, 2 * cells)}
        {
            alpaka::forEach<TTag>(queue, count, alpaka::named("lattice", PlaceOnLattice{}), atoms, cells, grid.side);
            auto const mean = alpaka::transformReduce<TTag>(
                                  queue,
                                  Vec4{},
                                  std::plus{},
                                  alpaka::named("momentum", VelocityAndSquare{}),
                                  std::as_const(atoms))
                / count;
            Vec3 const drift{mean[0], mean[1], mean[2]};
            double const scale = std::sqrt(temperature * freedom() / (mean[3] - squared(drift)));
            alpaka::forEachSimd<TTag, double>(
                queue,
                count,
                alpaka::named("set temperature", AdjustVelocity{}),
                member<&Atom::v>(atoms),
                drift,
                scale);
            listNeighbours();
            computeForces();
        }

        void step()
        {
            kickAndDrift(timeStep);
            auto const way = alpaka::named("longest way", SquaredWay{});
            if(alpaka::transformReduce<TTag>(queue, 0.0, alpaka::Maximum{}, way, std::as_const(atoms))
               > skin * skin / 4)
                listNeighbours();
            computeForces();
            kickAndDrift(0);
        }

        void computeForces()
        {
            alpaka::forEach<TTag>(
                queue,
                count,
                alpaka::named("forces", Forces{}),
                member<&Atom::force>(atoms),
                positions(),
                neighbours(),
                grid.side);
        }

        [[nodiscard]] auto observe() const -> Observables
        {
            auto const kernel = alpaka::named("energy and virial", EnergyAndVirial{});
            auto const sums = alpaka::forEachReduce<TTag>(
                queue,
                count,
                Vec4{},
                std::plus{},
                kernel,
                positions(),
                member<&Atom::v>(atoms),
                neighbours(),
                grid.side);
            auto const [energy, pairs, virial, kinetic] = sums / count;
            double const atCutoff = 4 * (std::pow(cutoff, -12) - std::pow(cutoff, -6));
            return {
                energy,
                energy - pairs * atCutoff,
                kinetic,
                2 * kinetic / freedom(),
                density() * (2 * kinetic + virial) / 3};
        }

        //! Adds the present distances to the pair distribution.
        void samplePairs()
        {
            if(m_samples++ == 0)
                alpaka::fill(queue, m_pairs, 0);
            alpaka::forEachScatter<TTag>(
                queue,
                m_pairs,
                count,
                alpaka::named("pair distances", CountPairs{}),
                positions(),
                neighbours(),
                grid.side);
        }

        //! g(r) in equal steps from 0 to the cutoff, as a mean over at least one sample.
        [[nodiscard]] auto pairDistribution() const -> std::vector<double>
        {
            auto const pairs = alpaka::hostMirror(queue, m_pairs);
            std::vector<double> g;
            for(int bin = 0; bin != bins; ++bin)
            {
                double const shell = 4 * std::numbers::pi / 3 * std::pow(cutoff / bins, 3) * (3 * bin * (bin + 1) + 1);
                g.push_back(pairs[bin] / (density() * shell * count * m_samples));
            }
            return g;
        }

        template<typename T, std::size_t Rank = 1>
        using Array = alpaka::Buf<TTag, T, alpaka::DimInt<Rank>, int>;

        alpaka::Queue<TTag, alpaka::Blocking> queue = alpaka::makeQueue<TTag>();
        int count;
        Grid grid;
        alpaka::Records<TTag, Atom, TLayout> atoms = alpaka::allocRecords<Atom, TLayout>(alpaka::getDev(queue), count);
        Array<int, 2> neighbourIndex = allocate<int>(Vec{count, 16});
        Array<int> neighbourCount = allocate<int>(count);
        int listings = 0;

    private:
        static constexpr int bins = 125;

        template<typename T>
        [[nodiscard]] auto allocate(auto extent) const
        {
            return alpaka::allocBuf<T>(alpaka::getDev(queue), extent);
        }

        [[nodiscard]] auto density() const -> double
        {
            return count / std::pow(grid.side, 3);
        }

        //! Degrees of freedom for each atom, with the total momentum fixed.
        [[nodiscard]] auto freedom() const -> double
        {
            return 3 - 3.0 / count;
        }

        [[nodiscard]] auto positions() const
        {
            return alpaka::asImmutable(member<&Atom::x>(atoms));
        }

        [[nodiscard]] auto neighbours() const
        {
            return alpaka::bundle<Neighbours>(alpaka::asImmutable(neighbourIndex), alpaka::asImmutable(neighbourCount));
        }

        void kickAndDrift(double drift)
        {
            alpaka::forEachSimd<TTag, double>(
                queue,
                count,
                alpaka::named("kick and drift", KickAndDrift{}),
                atoms,
                drift);
        }

        //! Sorts the atoms by cell, which also keeps neighbours close in memory.
        void listNeighbours()
        {
            alpaka::ProfileRegion const region("new neighbour lists");
            ++listings;
            alpaka::forEach<TTag>(queue, count, alpaka::named("assign cells", AssignCell{}), atoms, grid);
            auto cellOfAtom = member<&Atom::cell>(atoms);
            alpaka::sortByKey<TTag>(queue, cellOfAtom, atoms);
            auto const findStart = alpaka::named("cell starts", FindCellStart{});
            alpaka::forEach<TTag>(queue, static_cast<int>(m_starts.size()), findStart, m_starts, cellOfAtom);

            for(auto const list = alpaka::named("list neighbours", ListNeighbours{});;)
            {
                auto const lists = alpaka::bundle<Neighbours>(neighbourIndex, neighbourCount);
                alpaka::forEach<TTag>(queue, count, list, lists, std::as_const(atoms), std::as_const(m_starts), grid);
                int const most = alpaka::reduce<TTag>(queue, neighbourCount, 0, alpaka::Maximum{});
                if(most < alpaka::getWidth(neighbourIndex))
                    return;
                neighbourIndex = allocate<int>(Vec{count, (most + most / 8) / 16 * 16 + 16});
            }
        }

        Array<int> m_starts = allocate<int>(grid.cells * grid.cells * grid.cells + 1);
        Array<double> m_pairs = allocate<double>(bins);
        int m_samples = 0;
    };
} // namespace md

#pragma once

// Atoms with the Lennard-Jones potential 4 (r^-12 - r^-6) in a periodic cube. Mass, length and energy are in the
// atoms' own units.

#include <alpaka/records.hpp>
#include <alpaka/simd.hpp>

namespace md
{
    struct Atom
    {
        std::array<double, 3> x, v, force;
        //! Where it was when the neighbour lists were made.
        std::array<double, 3> listedAt;
        int cell;
    };
} // namespace md

template<>
struct alpaka::trait::RecordMembers<md::Atom>
    : Members<&md::Atom::x, &md::Atom::v, &md::Atom::force, &md::Atom::listedAt, &md::Atom::cell>
{
};

namespace md
{
    using alpaka::member;
    using alpaka::Vec;
    using Vec3 = Vec<alpaka::DimInt<3>, double>;
    using Vec4 = Vec<alpaka::DimInt<4>, double>;

    inline constexpr double cutoff = 2.5;
    //! The lists reach this much further, and so hold until an atom has moved half as far.
    inline constexpr double skin = 0.3;
    inline constexpr double timeStep = 0.005;

    ALPAKA_FN_ACC auto vectorAt(auto const& vectors, int i) -> Vec3
    {
        return {vectors(i, 0), vectors(i, 1), vectors(i, 2)};
    }

    ALPAKA_FN_ACC auto squared(auto const& vector)
    {
        return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    }

    //! The shortest of the periodic images of a distance: a Vec of numbers or of packs.
    ALPAKA_FN_ACC auto nearestImage(auto const& distance, double side)
    {
        auto const wrapped = [side](auto d)
        { return d - alpaka::select(d > side / 2, side, alpaka::select(d < -side / 2, -side, 0.0)); };
        return Vec{wrapped(distance[0]), wrapped(distance[1]), wrapped(distance[2])};
    }

    //! The neighbours of atom `i` are `index(i, k)` for each `k` below `count[i]`.
    template<typename TIndex, typename TCount>
    struct Neighbours
    {
        TIndex index;
        TCount count;
    };

    //! The sum of `term(distance, 1 / r^2)` over the neighbours of an atom, in packs. Past the cutoff, the second is 0.
    template<typename TAcc>
    ALPAKA_FN_ACC auto sumOverPairs(int i, auto const& x, auto const& neighbours, double side, auto const& term)
    {
        Vec3 const own = vectorAt(x, i);
        auto const termOf = [&](auto k)
        {
            auto const distance = nearestImage(own - alpaka::gather(x, alpaka::load(neighbours.index, i, k)), side);
            auto const r2 = squared(distance);
            return term(distance, alpaka::select(r2 < cutoff * cutoff, 1 / r2, 0.0));
        };
        return alpaka::sumOverLanes<alpaka::simdWidth<TAcc, double>>(0, neighbours.count[i], termOf);
    }

    struct Forces
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, auto force, auto x, auto neighbours, double side) const
        {
            auto const pull = [](auto const& distance, auto inverse2)
            {
                auto const inverse6 = inverse2 * inverse2 * inverse2;
                return distance * (inverse6 * (48 * inverse6 - 24) * inverse2);
            };
            Vec3 const total = sumOverPairs<TAcc>(i, x, neighbours, side, pull);
            for(int d = 0; d != 3; ++d)
                force(i, d) = total[d];
        }
    };

    //! An atom's share of the pair energy, of the pairs within the cutoff and of the virial, and its kinetic energy.
    struct EnergyAndVirial
    {
        template<typename TAcc>
        ALPAKA_FN_ACC auto operator()(TAcc const&, int i, auto x, auto v, auto neighbours, double side) const -> Vec4
        {
            auto const terms = [](auto const& /*distance*/, auto inverse2)
            {
                auto const inverse6 = inverse2 * inverse2 * inverse2;
                return Vec{
                    inverse6 * (4 * inverse6 - 4),
                    alpaka::select(inverse2 > 0, 1.0, 0.0),
                    inverse6 * (48 * inverse6 - 24)};
            };
            Vec3 const pairs = sumOverPairs<TAcc>(i, x, neighbours, side, terms);
            return Vec4{pairs[0], pairs[1], pairs[2], squared(vectorAt(v, i))} / 2;
        }
    };

    //! Velocity Verlet is half a kick, a drift, new forces, and half a kick without a drift.
    struct KickAndDrift
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto i, auto atoms, double drift) const
        {
            auto const x = member<&Atom::x>(atoms), v = member<&Atom::v>(atoms);
            auto const velocity = alpaka::load(v, i) + timeStep / 2 * alpaka::load(member<&Atom::force>(atoms), i);
            alpaka::store(v, i, velocity);
            if(drift != 0)
                alpaka::store(x, i, alpaka::load(x, i) + drift * velocity);
        }
    };

    //! Of an atom since the lists were made.
    struct SquaredWay
    {
        ALPAKA_FN_ACC auto operator()(Atom const& atom) const -> double
        {
            return squared(
                Vec{atom.x[0] - atom.listedAt[0], atom.x[1] - atom.listedAt[1], atom.x[2] - atom.listedAt[2]});
        }
    };

    //! The four atoms of each of `cells`^3 cubic cells of an fcc lattice, with normally distributed velocities.
    struct PlaceOnLattice
    {
        ALPAKA_FN_ACC void operator()(auto const&, int i, auto atoms, int cells, double side) const
        {
            int const corner[] = {i / 4 % cells, i / 4 / cells % cells, i / 4 / cells / cells};
            Atom atom{};
            for(int d = 0; d != 3; ++d)
                atom.x[d] = (corner[d] + (i % 4 == 3 || i % 4 == d ? 0.25 : 0.75)) * side / cells;
            atom.v = alpaka::rand::normals<double, 3>(/*seed*/ 1, i, /*step*/ 0);
            atoms[i] = atom;
        }
    };

    struct VelocityAndSquare
    {
        ALPAKA_FN_ACC auto operator()(Atom const& atom) const -> Vec4
        {
            return {atom.v[0], atom.v[1], atom.v[2], squared(atom.v)};
        }
    };

    struct AdjustVelocity
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto i, auto v, Vec3 mean, double scale) const
        {
            alpaka::store(v, i, (alpaka::load(v, i) - mean) * scale);
        }
    };

    //! Counts each atom's neighbours by their distance, up to the cutoff.
    struct CountPairs
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int i, auto bins, auto x, auto neighbours, double side) const
        {
            for(int k = 0; k != neighbours.count[i]; ++k)
            {
                Vec3 const distance = nearestImage(vectorAt(x, i) - vectorAt(x, neighbours.index(i, k)), side);
                double const share = alpaka::math::sqrt(acc, squared(distance)) / cutoff;
                if(auto const bin = static_cast<std::size_t>(share * static_cast<double>(bins.size()));
                   bin < bins.size())
                    bins[bin] += 1;
            }
        }
    };
} // namespace md

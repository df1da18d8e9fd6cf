#pragma once

// A record with every kind of member.

#include "Test.hpp"

#include <alpaka/records.hpp>

#include <vector>

namespace alpaka::test
{
    enum class Species : std::uint8_t
    {
        electron,
        ion
    };

    struct Spin
    {
        short up;
        short down;

        auto operator==(Spin const&) const -> bool = default;
    };

    struct Particle
    {
        Species species;
        std::array<double, 3> x;
        int id;
        Vec<DimInt<2>, short> cell;
        double stress[2][2];
        Spin spin;

        auto operator==(Particle const&) const -> bool = default;
    };

    //! No two components are equal.
    ALPAKA_FN_HOST_ACC inline auto particleNumber(int id) -> Particle
    {
        auto const small = [id](int k) { return static_cast<short>(id % 5000 * 4 + k); };
        return {
            id % 2 == 0 ? Species::electron : Species::ion,
            {id + 0.1, id + 0.2, id + 0.3},
            id,
            {small(0), small(1)},
            {{id + 0.4, id + 0.5}, {id + 0.6, id + 0.7}},
            {small(2), small(3)}};
    }

    inline auto particlesFrom(int first, std::size_t count) -> std::vector<Particle>
    {
        std::vector<Particle> particles(count);
        for(auto& particle : particles)
            particle = particleNumber(first++);
        return particles;
    }

    //! What records hold once the queue is done.
    template<typename TQueue, typename TRecords>
    auto contentsOf(TQueue const& queue, TRecords const& records) -> std::vector<std::remove_const_t<Elem<TRecords>>>
    {
        auto const mirror = alpaka::hostMirror(queue, records);
        return {mirror.begin(), mirror.end()};
    }
} // namespace alpaka::test

template<>
struct alpaka::trait::RecordMembers<alpaka::test::Particle> : Members<
                                                                  &test::Particle::x,
                                                                  &test::Particle::species,
                                                                  &test::Particle::id,
                                                                  &test::Particle::cell,
                                                                  &test::Particle::stress,
                                                                  &test::Particle::spin>
{
};

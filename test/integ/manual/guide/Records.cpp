// The code of docs/records.md.

#include <alpaka/records.hpp>

struct Particle
{
    float x, v;
};

template<>
struct alpaka::trait::RecordMembers<Particle> : Members<&Particle::x, &Particle::v>
{
};

struct Move
{
    ALPAKA_FN_ACC void operator()(auto const& /*acc*/, std::size_t i, auto particles) const
    {
        Particle p = particles[i];
        p.x += p.v;
        particles[i] = p;
    }
};

auto main() -> int
{
    using Tag = alpaka::DefaultTag;
    auto queue = alpaka::makeQueue<Tag>();

    alpaka::Records<Tag, Particle, alpaka::layout::SoA> particles;
    alpaka::append(queue, particles, std::vector<Particle>{{0, 3}, {1, -2}, {1, 1}});
    alpaka::forEach<Tag>(queue, particles.size(), Move{}, particles);
    alpaka::removeIf<Tag>(queue, particles, ALPAKA_LAMBDA(Particle p) { return p.x < 0; });

    auto positions = alpaka::member<&Particle::x>(particles);
    alpaka::sortByKey<Tag>(queue, positions, particles);

    auto const result = alpaka::hostMirror(queue, particles);
    return result.size() == 2 && result[0].x == 2 && result[0].v == 1 && result[1].x == 3 && result[1].v == 3 ? 0 : 1;
}

// Built at full optimisation, where a vector loop and its remainder could round differently.

#include "../../../example/cavity/Distributed.hpp"
#include "Ranks.hpp"

namespace
{
    template<typename T>
    auto sameBits(std::vector<T> const& first, std::vector<T> const& second) -> bool
    {
        return !first.empty() && std::ranges::equal(std::as_bytes(std::span(first)), std::as_bytes(std::span(second)));
    }

    //! Every population in the rows of `band`, walls included.
    template<typename TTag>
    auto populationsIn(cavity::Grid const& band, cavity::Solver<TTag>& solver) -> std::vector<float>
    {
        alpaka::Range const cells{solver.grid().cell(band.bottom, -1), solver.grid().cell(band.top, -1)};
        return alpaka::test::elementsOf(solver.queue(), alpaka::slice(solver.populations(), alpaka::whole, cells));
    }
} // namespace

DEVICE_TEST("the cavity's field on 1, 2, 3 and 4 ranks is that of one process, bit for bit")
{
    static_cast<void>(dev);
    using Tag = typename alpaka::test::TagOn<TDev>::type;
    alpaka::QueueCpuBlocking const host(alpaka::DevCpu{});
    // Bands of one row, and uneven ones that end within a vector. The lid is felt at the floor after `n` steps.
    for(int const n : {5, 23})
    {
        auto const step = cavity::makeStep(n, 30);
        cavity::Solver<Tag> alone(step);
        alone.advance(3 * n);
        auto const expected = alpaka::test::elementsOf(host, alone.flow());
        REQUIRE(expected[n / 2].x != 0);

        // The first group of 3 leaves one of 1.
        for(int const count : {2, 3, 4})
            for(auto const way : alpaka::test::waysToMpi<TDev>())
            {
                auto const comm = alpaka::test::groupOf(count, way);
                CAPTURE(n, comm.size(), comm.rank());
                cavity::DistributedSolver<Tag> solver(comm, step);
                solver.advance(3 * n);
                auto const& band = solver.band().grid();
                CHECK(sameBits(populationsIn(band, solver.band()), populationsIn(band, alone)));
                auto const whole = cavity::gather(comm, solver.flow());
                if(comm.rank() == 0)
                    CHECK(sameBits(alpaka::test::elementsOf(host, whole), expected));
            }
    }
}

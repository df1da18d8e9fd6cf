// Steps on the emulated GPU, which throws at races and stray accesses. The energy is checked against all pairs.

#include "../Fluid.hpp"

#include <cstdio>

auto main() -> int
try
{
    md::Fluid<alpaka::TagGpuEmu, alpaka::layout::SoA> fluid(0.8442, 3, 4);
    while(fluid.listings < 2)
        fluid.step();
    fluid.step();
    fluid.samplePairs();

    auto const atoms = alpaka::hostMirror(fluid.queue, fluid.atoms);
    double expected = 0;
    for(int i = 0; i != fluid.count; ++i)
        for(int j = 0; j != i; ++j)
        {
            double r2 = 0;
            for(std::size_t d = 0; d != 3; ++d)
                r2 += std::pow(std::remainder(atoms[i].x[d] - atoms[j].x[d], fluid.grid.side), 2);
            expected += r2 < md::cutoff * md::cutoff ? 4 * (std::pow(r2, -6) - std::pow(r2, -3)) / fluid.count : 0;
        }
    double const found = fluid.observe().pairEnergy;
    std::printf("The pair energy is %.12f, and over all pairs %.12f\n", found, expected);
    return std::abs(found - expected) < 1e-10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch(std::exception const& error)
{
    std::puts(error.what());
    return EXIT_FAILURE;
}

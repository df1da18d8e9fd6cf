#include "Options.hpp"
#include "OutputFile.hpp"
#include "Plasma.hpp"
#include "Plot.hpp"

#include <cstdio>
#include <optional>

namespace
{
    using Tag = alpaka::DefaultTag;

    constexpr int steps = 400;
    //! Until then, waves that are damped more strongly are mixed in.
    constexpr double fitFrom = 5;

    auto simulate(landau::Options const& options) -> std::vector<landau::Sample>
    {
        int const perCell = alpaka::core::divCeil(options.particles, landau::cells * landau::beams);
        landau::Plasma<Tag> plasma(options.k, perCell);
        std::printf("k = %g with %d particles on %s\n", options.k, plasma.particles, Tag::get_name().c_str());
        std::fflush(stdout);

        double const kineticAtStart = plasma.kineticEnergy();
        std::vector<landau::Sample> samples{{0, plasma.amplitude(), plasma.fieldEnergy()}};
        for(int step = 1; step <= steps; ++step)
        {
            plasma.step();
            samples.push_back({step * landau::timeStep, plasma.amplitude(), plasma.fieldEnergy()});
            if(step % (steps / 10) == 0)
                std::fprintf(stderr, "%3d %%  field energy %.2e\n", 100 * step / steps, samples.back().fieldEnergy);
        }
        std::printf(
            "The field lost an energy of %.3e, and the particles gained %.3e\n",
            samples.front().fieldEnergy - samples.back().fieldEnergy,
            plasma.kineticEnergy() - kineticAtStart);
        return samples;
    }

    void run(landau::Options const& options)
    {
        std::optional<example::OutputFile> plot;
        if(options.plot != "none")
            plot.emplace(options.plot);
        auto const samples = simulate(options);
        auto const fit = landau::fitWave(samples, fitFrom);

        if(plot)
        {
            plot->replace([&](std::ostream& file) { landau::plot(file, options.k, samples, fit); });
            std::printf("Wrote %s\n", options.plot.c_str());
        }
        std::printf("The fit misses %.2f %% of the signal\n", 100 * fit.misfit);
        std::fflush(stdout);

        if(!fit.trusted())
            throw std::runtime_error("the wave is too noisy for its fit to be trusted: raise --particles or lower --k");
        std::printf("gamma=%.5f omega=%.5f\n", fit.wave.gamma, fit.wave.omega);
    }
} // namespace

auto main(int count, char** arguments) -> int
try
{
    auto const options = landau::parseOptions(count, arguments);
    if(options.help)
        std::fputs(landau::usage, stdout);
    else
        run(options);
    return EXIT_SUCCESS;
}
catch(std::exception const& error)
{
    std::fprintf(stderr, "landau: %s\n", error.what());
    return EXIT_FAILURE;
}

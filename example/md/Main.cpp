#include "Fluid.hpp"
#include "Options.hpp"
#include "OutputFile.hpp"
#include "Plot.hpp"

#include <cstdio>
#include <optional>

namespace
{
    using Tag = alpaka::DefaultTag;

    struct Result
    {
        double pairEnergyAtStart = 0;
        double drift = 0;
        double temperature = 0;
        std::vector<double> pairDistribution;
    };

    //! Each atom may meet only one periodic image of another.
    void requireWideBox(md::Options const& options)
    {
        if(md::sideOf(options.density, options.cells) >= 2 * md::cutoff)
            return;
        auto const least = static_cast<int>(std::ceil(2 * md::cutoff / md::sideOf(options.density, 1)));
        throw std::runtime_error(
            "the box is narrower than twice the cutoff: at this density, --cells must be at least "
            + std::to_string(least));
    }

    template<typename TLayout>
    auto simulate(md::Options const& options) -> Result
    {
        md::Fluid<Tag, TLayout> fluid(options.density, options.temperature, options.cells);
        std::printf("%d atoms as %s on %s\n", fluid.count, options.layout.c_str(), Tag::get_name().c_str());
        std::printf("%9s %12s %12s %13s %12s\n", "step", "temperature", "pair energy", "total energy", "pressure");

        auto const totalOf = [](md::Observables const& at) { return at.shiftedPairEnergy + at.kineticEnergy; };
        auto const start = fluid.observe();
        // The total energy may be near zero, so a blow-up is judged by the size of its parts.
        double const tolerated = 0.1 * (std::abs(start.pairEnergy) + start.kineticEnergy);
        double largestChange = 0;
        auto now = start;
        for(int step = 0;; ++step)
        {
            if(step % std::clamp(options.steps / 10, 1, 1000) == 0 || step == options.steps)
            {
                std::printf(
                    "%9d %12.5f %12.5f %13.6f %12.5f\n",
                    step,
                    now.temperature,
                    now.pairEnergy,
                    totalOf(now),
                    now.pressure);
                std::fflush(stdout);
            }
            double const change = std::abs(totalOf(now) - totalOf(start));
            if(!(change <= tolerated))
                throw std::runtime_error(
                    "the run blew up at step " + std::to_string(step)
                    + ": the time step is too long for these atoms, so lower --temperature or --density");
            largestChange = std::max(largestChange, change);
            if(step >= options.steps / 2 && (options.steps - step) % 10 == 0)
                fluid.samplePairs();
            if(step == options.steps)
                break;
            fluid.step();
            now = fluid.observe();
        }
        std::printf("Neighbour lists made: %d\n", fluid.listings);
        double const drift = largestChange == 0 ? 0 : largestChange / std::abs(totalOf(start));
        return {start.pairEnergy, drift, now.temperature, fluid.pairDistribution()};
    }

    void run(md::Options const& options)
    {
        requireWideBox(options);
        std::optional<example::OutputFile> plot;
        if(options.plot != "none")
            plot.emplace(options.plot);
        auto const result
            = options.layout == "soa" ? simulate<alpaka::layout::SoA>(options) : simulate<alpaka::layout::AoS>(options);
        if(plot)
        {
            auto const svg = md::plot(result.pairDistribution, md::cutoff, options.density, result.temperature);
            plot->replace([&](std::ostream& file) { file << svg; });
            std::printf("Wrote %s\n", options.plot.c_str());
        }
        std::printf("pair0=%.7f drift=%.3e\n", result.pairEnergyAtStart, result.drift);
    }
} // namespace

auto main(int count, char** arguments) -> int
try
{
    if(auto const options = md::parseOptions(count, arguments); options.help)
        std::fputs(md::usage, stdout);
    else
        run(options);
    return EXIT_SUCCESS;
}
catch(std::exception const& error)
{
    std::fprintf(stderr, "md: %s\n", error.what());
    return EXIT_FAILURE;
}

#pragma once

#include <getopt.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <string>

namespace landau
{
    inline constexpr char const* usage = R"(Usage: landau [OPTION]...
Simulates the Landau damping of a plasma wave, and prints its fitted damping rate and frequency as the last line.

  --k K          wave number times Debye length, from 0.3 to 0.8 (default: 0.5). Longer waves decay too little
                 for the fit to be trusted, and shorter ones sink into the noise too soon.
  --particles N  from 16384 to 134217728, rounded up to fill every cell alike (default: 2097152). The fewest
                 resolve only a --k of 0.3.
  --plot FILE    SVG of the field energy over time, unless FILE is none (default: landau.svg)
  --help         print this and stop
)";

    struct Options
    {
        double k = 0.5;
        int particles = 1 << 21;
        std::string plot = "landau.svg";
        bool help = false;
    };

    inline auto parseNumber(char const* name, char const* text, double least, double most) -> double
    {
        char* end = nullptr;
        double const value = std::strtod(text, &end);
        if(*end == '\0' && value >= least && value <= most)
            return value;
        std::ostringstream message;
        message.precision(10);
        message << name << " takes a number from " << least << " to " << most << ", not '" << text << "'; see --help";
        throw std::runtime_error(message.str());
    }

    inline auto parseOptions(int count, char** arguments) -> Options
    {
        option const known[]
            = {{"k", required_argument, nullptr, 'k'},
               {"particles", required_argument, nullptr, 'n'},
               {"plot", required_argument, nullptr, 'p'},
               {"help", no_argument, nullptr, 'h'},
               {}};
        Options options;
        for(int found = 0; (found = getopt_long_only(count, arguments, "", known, nullptr)) != -1;)
            if(found == 'k')
                options.k = parseNumber("--k", optarg, 0.3, 0.8);
            else if(found == 'n')
                options.particles = static_cast<int>(std::ceil(parseNumber("--particles", optarg, 1 << 14, 1 << 27)));
            else if(found == 'p')
                options.plot = optarg;
            else if(found == 'h')
                options.help = true;
            else
                throw std::runtime_error("see --help"); // getopt has named the mistake.
        if(optind != count)
            throw std::runtime_error("unexpected argument '" + std::string(arguments[optind]) + "'; see --help");
        if(options.plot.starts_with("--"))
            throw std::runtime_error("--plot needs a file name, not '" + options.plot + "'");
        if(auto const ending = std::filesystem::path(options.plot).extension();
           !ending.empty() && ending != ".svg" && ending != ".SVG")
            throw std::runtime_error("--plot writes SVG, so its file must end in .svg, unlike '" + options.plot + "'");
        return options;
    }
} // namespace landau

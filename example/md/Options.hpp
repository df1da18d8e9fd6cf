#pragma once

#include <getopt.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <string>

namespace md
{
    inline constexpr char const* usage = R"(Usage: md [OPTION]...
Melts an fcc lattice of Lennard-Jones atoms, with a cutoff of 2.5 and a time step of 0.005. The last line has the pair
energy of an atom at the start, and the largest relative change of the total energy.

  --density D      atoms in a unit volume, from 0.001 to 10 (default: 0.8442)
  --temperature T  at the start, from 0 to 1000000 (default: 1.44)
  --cells N        lattice cells along a side, which makes 4 N^3 atoms, from 1 to 128 (default: 20). The box must be
                   twice as wide as the cutoff.
  --steps S        from 0 to 100000000 (default: 200)
  --layout L       soa for an array for each member of the atoms, or aos for one array of structs (default: soa)
  --plot FILE      SVG of the pair distribution, unless FILE is none (default: md.svg)
  --help           print this and stop

With the environment variable ALPAKA_PROFILE=1, it also prints the time of each kernel.
)";

    struct Options
    {
        double density = 0.8442;
        double temperature = 1.44;
        int cells = 20;
        int steps = 200;
        std::string layout = "soa";
        std::string plot = "md.svg";
        bool help = false;
    };

    //! Sets `target`, an `int` or a `double`, to the argument of the option that getopt has just found.
    template<typename T>
    void readNumber(T& target, char const* name, double least, double most)
    {
        char* end = nullptr;
        double const value = std::strtod(optarg, &end);
        bool const isNumber = end != optarg && *end == '\0' && (!std::is_integral_v<T> || value == std::floor(value));
        if(!isNumber || !(value >= least && value <= most))
        {
            std::ostringstream message;
            message.precision(10);
            message << name << " takes a " << (std::is_integral_v<T> ? "whole " : "") << "number from " << least
                    << " to " << most << ", not '" << optarg << "'";
            throw std::runtime_error(message.str());
        }
        target = static_cast<T>(value);
    }

    inline auto parseOptions(int count, char** arguments) -> Options
    {
        option const known[]
            = {{"density", required_argument, nullptr, 'd'},
               {"temperature", required_argument, nullptr, 't'},
               {"cells", required_argument, nullptr, 'c'},
               {"steps", required_argument, nullptr, 's'},
               {"layout", required_argument, nullptr, 'l'},
               {"plot", required_argument, nullptr, 'p'},
               {"help", no_argument, nullptr, 'h'},
               {}};
        Options options;
        for(int found = 0; (found = getopt_long_only(count, arguments, "", known, nullptr)) != -1;)
            switch(found)
            {
            case 'd':
                readNumber(options.density, "--density", 0.001, 10);
                break;
            case 't':
                readNumber(options.temperature, "--temperature", 0, 1e6);
                break;
            case 'c':
                readNumber(options.cells, "--cells", 1, 128);
                break;
            case 's':
                readNumber(options.steps, "--steps", 0, 1e8);
                break;
            case 'l':
                options.layout = optarg;
                break;
            case 'p':
                options.plot = optarg;
                break;
            case 'h':
                options.help = true;
                break;
            default:
                throw std::runtime_error("see --help"); // getopt has named the mistake.
            }
        if(optind != count)
            throw std::runtime_error("unexpected argument '" + std::string(arguments[optind]) + "'; see --help");

        for(char& letter : options.layout)
            letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        if(options.layout != "soa" && options.layout != "aos")
            throw std::runtime_error("--layout takes soa or aos, not '" + options.layout + "'");
        auto const ending = std::filesystem::path(options.plot).extension();
        if(options.plot != "none" && (options.plot.starts_with("--") || (ending != ".svg" && ending != ".SVG")))
            throw std::runtime_error("--plot takes none or a file that ends in .svg, not '" + options.plot + "'");
        return options;
    }
} // namespace md

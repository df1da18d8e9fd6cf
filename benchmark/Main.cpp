#include "Harness.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string_view>

namespace
{
    constexpr char const* usage = R"(benchmark [--check | --list] [--seconds S] [FILTER...]

Times the library against hand-written code, in the cases whose name contains a FILTER (default: all).
  --check       only check that both compute the same
  --list        only print the names
  --seconds S   time each case for this long (default: 0.2)
Fails if a result is wrong, but not if a target is missed.
)";

    struct Options
    {
        bool help = false;
        bool list = false;
        bool checkOnly = false;
        double seconds = 0.2;
        std::vector<std::string_view> filters;
    };

    auto parseSeconds(char const* text) -> double
    {
        char* end = nullptr;
        double const seconds = std::strtod(text, &end);
        if(*end != '\0' || !std::isfinite(seconds) || seconds <= 0)
            throw std::invalid_argument("--seconds takes a positive number, not '" + std::string(text) + "'");
        return seconds;
    }

    auto parse(int count, char** arguments) -> Options
    {
        Options options;
        for(int i = 1; i < count; ++i)
        {
            std::string_view const argument = arguments[i];
            if(argument == "--help" || argument == "-h")
                options.help = true;
            else if(argument == "--list")
                options.list = true;
            else if(argument == "--check")
                options.checkOnly = true;
            else if(argument == "--seconds")
                options.seconds = parseSeconds(++i < count ? arguments[i] : "");
            else if(argument.starts_with('-'))
                throw std::invalid_argument("there is no option '" + std::string(argument) + "'; see --help");
            else
                options.filters.push_back(argument);
        }
        return options;
    }

    auto selectCases(std::vector<std::string_view> const& filters) -> std::vector<benchmark::Entry>
    {
        auto const matches = [](benchmark::Entry const& entry, std::string_view filter)
        { return entry.name.find(filter) != std::string::npos; };
        auto cases = benchmark::entries();
        for(auto const filter : filters)
            if(std::ranges::none_of(cases, [&](auto const& entry) { return matches(entry, filter); }))
                throw std::invalid_argument("no case's name contains '" + std::string(filter) + "'; see --list");
        if(!filters.empty())
            std::erase_if(
                cases,
                [&](auto const& entry)
                { return std::ranges::none_of(filters, [&](auto filter) { return matches(entry, filter); }); });
        if(cases.empty())
            throw std::invalid_argument("this build has no cases");
        return cases;
    }

    auto median(std::vector<double> values) -> double
    {
        std::ranges::sort(values);
        return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    }

    //! Medians: of the seconds that one run takes, and of the ratio within each round.
    struct Timing
    {
        double library;
        double handWritten;
        double ratio;
    };

    auto measure(benchmark::Runs const& runs, double seconds) -> Timing
    {
        constexpr double shortestBatch = 5e-4;
        constexpr std::size_t fewestRounds = 6;
        long repeats = 1;
        auto const batch = [&](benchmark::Run const& run)
        {
            auto const start = std::chrono::steady_clock::now();
            for(long i = 0; i != repeats; ++i)
                run();
            runs.finish();
            return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        };
        while(std::min(batch(runs.library), batch(runs.handWritten)) < shortestBatch)
            repeats *= 2;

        std::vector<double> library, handWritten, ratios;
        for(double spent = 0; spent < seconds || ratios.size() < fewestRounds;)
        {
            // Taking turns to go first cancels drift, and whatever one run leaves in the caches for the other.
            bool const libraryFirst = ratios.size() % 2 == 0;
            double const first = batch(libraryFirst ? runs.library : runs.handWritten);
            double const second = batch(libraryFirst ? runs.handWritten : runs.library);
            library.push_back((libraryFirst ? first : second) / repeats);
            handWritten.push_back((libraryFirst ? second : first) / repeats + runs.allowance);
            ratios.push_back(library.back() / handWritten.back());
            spent += first + second;
        }
        return {median(library), median(handWritten), median(ratios)};
    }

    //! Prints the case's row, and tells whether its result is right.
    auto report(benchmark::Entry const& entry, Options const& options) -> bool
    {
        bool right = false;
        std::printf("%-48s", entry.name.c_str());
        std::fflush(stdout);
        entry.setUp(
            [&](benchmark::Runs const& runs)
            {
                auto const finished = [&](benchmark::Run const& run)
                {
                    return [&]
                    {
                        run();
                        runs.finish();
                    };
                };
                right = runs.agree(finished(runs.library), finished(runs.handWritten));
                if(!right || options.checkOnly)
                    return;
                auto const timing = measure(runs, options.seconds);
                std::printf(
                    "%12.2f %12.2f %6.2f %6.2f  %s\n",
                    timing.library * 1e6,
                    timing.handWritten * 1e6,
                    timing.ratio,
                    entry.target,
                    timing.ratio <= entry.target ? "met" : "MISSED");
            });
        if(!right || options.checkOnly)
            std::puts(right ? "right" : "WRONG RESULT");
        return right;
    }

    auto runCases(Options const& options) -> bool
    {
        auto const cases = selectCases(options.filters);
        if(!options.list && !options.checkOnly)
            std::printf("%-48s%12s %12s %6s %6s\n", "case", "library/us", "by hand/us", "ratio", "target");
        bool allRight = true;
        for(auto const& entry : cases)
            if(options.list)
                std::puts(entry.name.c_str());
            else
                allRight = report(entry, options) && allRight;
        return allRight;
    }
} // namespace

auto main(int count, char** arguments) -> int
try
{
    auto const options = parse(count, arguments);
    if(options.help)
        std::fputs(usage, stdout);
    return options.help || runCases(options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch(std::exception const& error)
{
    std::fprintf(stderr, "benchmark: %s\n", error.what());
    return EXIT_FAILURE;
}

#include "Analysis.hpp"
#include "Output.hpp"
#include "Picture.hpp"
#include "Teams.hpp"
#include "common/Backends.hpp"
#include "common/CommandLine.hpp"
#include "common/Stopwatch.hpp"

#include <iostream>
#include <sstream>

namespace
{
    constexpr double referenceReynolds = 100;
    constexpr cavity::Sample reference[] = {
#include "Reference.inc"
    };

    //! From `accurateSize` cells on, a larger difference from the reference is an error.
    constexpr double allowedDifference = 0.015;
    constexpr int accurateSize = 32;

    //! Between two back-ends. A GPU fuses other operations than a CPU, and may then stop one check sooner or later.
    constexpr double allowedRounding = 1e-4;

    //! The flow is steady once no velocity changes by more than this part of the lid's in `stepsPerCell * n` steps.
    constexpr double steadyChange = 1e-5;
    constexpr int stepsPerCell = 10;

    //! No velocity of a real flow changes by this much: none exceeds the lid's.
    constexpr double divergedChange = 3;

    constexpr int largestSize = 4096;

    struct Problem
    {
        double reynolds;
        int n;
        int maxSteps;
    };

    template<typename... TParts>
    [[noreturn]] void fail(TParts const&... parts)
    {
        std::ostringstream message;
        (message << ... << parts);
        throw std::runtime_error(message.str());
    }

    //! The fewest cells across that keep the centre line within about 0.02 of the lid's speed of that on a fine grid.
    //! The rule is fitted to runs from Re 1 to 2000.
    auto leastSizeFor(double reynolds) -> int
    {
        return static_cast<int>(std::ceil(16 * std::pow(reynolds / 100, 2.0 / 3)));
    }

    void requireFineEnough(Problem const& problem)
    {
        int const least = leastSizeFor(problem.reynolds);
        if(problem.n < least)
            fail(
                problem.n,
                " cells across are too few for Re ",
                problem.reynolds,
                ", which needs --n ",
                least,
                " or more",
                least > largestSize ? ", beyond the largest grid: lower --re." : ".");
    }

    [[noreturn]] void failDiverged(Problem const& problem, int steps)
    {
        fail(
            "the flow diverged within ",
            steps,
            " steps: ",
            problem.n,
            " cells across are too few for Re ",
            problem.reynolds,
            ". Raise --n or lower --re.");
    }

    [[noreturn]] void failUnsteady(int steps)
    {
        fail(
            "the flow is not steady after ",
            steps,
            " steps. Raise --max-steps, or lower --re: at many thousands it may never settle.");
    }

    template<typename TTag>
    void report(Problem const& problem, char const* backend, cavity::Flow const& flow, int steps, double seconds)
    {
        double const updates = 1e-6 * steps * problem.n * problem.n;
        std::printf("%s: steady after %d steps", backend, steps);
        if(example::isWorthTiming<TTag>())
            std::printf(" and %.2f s, %.1f million cell updates per second", seconds, updates / seconds);
        else
            std::printf(" on a stand-in, not on a GPU");
        bool const hasReference = problem.reynolds == referenceReynolds;
        double const difference = hasReference ? cavity::largestDifference(cavity::centreLine(flow), reference) : 0;
        if(hasReference)
            std::printf(", largest difference from the reference %.4f", difference);
        std::printf("\n");
        if(problem.n >= accurateSize && difference > allowedDifference)
            fail("the result of ", backend, " is wrong: it may differ from the reference by ", allowedDifference);
    }

    void byLeader(auto const& team, std::function<void()> const& work)
    {
        team.together(
            [&]
            {
                if(team.leads())
                    work();
            });
    }

    //! Runs to the steady state and reports on it. Only the leader gets the flow.
    template<typename TTag, typename TTeam>
    auto solve(TTeam const& team, Problem const& problem, char const* backend) -> cavity::Flow
    {
        auto solver = team.template solver<TTag>(cavity::makeStep(problem.n, problem.reynolds));
        int const stepsPerCheck = stepsPerCell * problem.n;
        // Large grids look up between two checks, to show progress and to notice divergence.
        int const stepsPerLook = problem.n <= 256 ? stepsPerCheck : 200;

        auto checked = solver.flow();
        example::Stopwatch const clock;
        double nextProgress = 0;
        double change = 1;
        int steps = 0;
        while(change > steadyChange)
        {
            if(steps == problem.maxSteps)
                byLeader(team, [&] { failUnsteady(steps); });
            int const count = std::min({stepsPerLook, stepsPerCheck - steps % stepsPerCheck, problem.maxSteps - steps});
            solver.advance(count);
            steps += count;

            auto const flow = solver.flow();
            double const sinceCheck = team.largest(cavity::largestDifference(flow, checked));
            if(sinceCheck > divergedChange)
                byLeader(team, [&] { failDiverged(problem, steps); });
            if(steps % stepsPerCheck == 0)
            {
                change = sinceCheck;
                checked = flow;
            }
            if(team.leads() && clock.seconds() >= nextProgress)
            {
                std::fprintf(
                    stderr,
                    "  %s: step %d, change %.1e (steady at %.0e)\n",
                    backend,
                    steps,
                    change,
                    steadyChange);
                nextProgress = clock.seconds() * 1.25 + 0.25;
            }
        }

        double const seconds = clock.seconds();
        auto whole = team.wholeOf(checked);
        byLeader(team, [&] { report<TTag>(problem, backend, whole, steps, seconds); });
        return whole;
    }

    //! A run on a stand-in for a GPU is a test of that back-end's code.
    template<typename TTag, typename TSerial = alpaka::TagCpuSerial>
    void compareWithSerial(auto const& team, Problem const& problem, char const* backend, cavity::Flow const& flow)
    {
        if constexpr(alpaka::AccIsEnabled<TSerial>::value && !std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
        {
            if(example::isWorthTiming<TTag>())
                return;
            auto const expected = solve<TSerial>(team, problem, "serial");
            byLeader(
                team,
                [&]
                {
                    double const difference = cavity::largestDifference(flow, expected);
                    std::printf("%s: largest difference from serial %.1e\n", backend, difference);
                    if(difference > allowedRounding)
                        fail("the result of ", backend, " is wrong: it may differ from serial by ", allowedRounding);
                });
        }
    }

    auto profileCsv(cavity::Flow const& flow) -> std::string
    {
        std::ostringstream csv;
        csv << "y,u\n";
        for(auto const [y, u] : cavity::centreLine(flow))
            csv << y << ',' << u << '\n';
        return csv.str();
    }

    //! An empty path stands for no file.
    struct Files
    {
        std::string profile;
        std::string picture;

        void requireWritable() const
        {
            for(auto const& path : {profile, picture})
                if(!path.empty())
                    cavity::requireWritable(path);
            if(!profile.empty() && !picture.empty() && cavity::sameFile(profile, picture))
                fail("--profile and --picture both name '", picture, "'");
        }

        void write(cavity::Flow const& flow) const
        {
            if(!profile.empty())
            {
                cavity::writeFile(profile, profileCsv(flow));
                std::fprintf(stderr, "Wrote the centre line to %s\n", profile.c_str());
            }
            if(!picture.empty())
            {
                cavity::writeFile(picture, cavity::encodePng(cavity::draw(flow).data(), cavity::pictureSide));
                std::fprintf(stderr, "Wrote the picture to %s\n", picture.c_str());
            }
        }
    };

    template<typename TTeam>
    void run(TTeam const& team, example::Arguments const& arguments)
    {
        Problem problem{};
        team.together(
            [&]
            {
                problem
                    = {arguments.real("re", 1e-3, 1e6),
                       arguments.integer("n", 8, largestSize),
                       arguments.integer("max-steps", 1, 2'000'000'000)};
                requireFineEnough(problem);
                example::runOnBackends(arguments.text("backend"), [](auto, char const*) {});
            });
        Files const files{
            arguments.text("profile"),
            arguments.text("picture") == "none" ? "" : arguments.text("picture")};
        byLeader(team, [&] { files.requireWritable(); });

        std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
        cavity::Flow flow;
        example::runOnBackends(
            arguments.text("backend"),
            [&](auto tag, char const* backend)
            {
                if(team.leads())
                    std::fprintf(
                        stderr,
                        "Cavity of %d x %d cells at Re %g on %s%s\n",
                        problem.n,
                        problem.n,
                        problem.reynolds,
                        backend,
                        team.description().c_str());
                flow = solve<decltype(tag)>(team, problem, backend);
                compareWithSerial<decltype(tag)>(team, problem, backend, flow);
            });
        byLeader(team, [&] { files.write(flow); });
    }

#if defined(CAVITY_HAS_MPI)
    auto runAsRank(example::Program const& program, int argc, char** argv) -> int
    try
    {
        alpaka::mpi::Environment const environment;
        cavity::Ranks const team;
        try
        {
            std::optional<example::Arguments> arguments;
            std::ostringstream unread;
            team.together([&] { arguments = parse(program, argc, argv, team.leads() ? std::cout : unread); });
            if(arguments)
                run(team, *arguments);
            return EXIT_SUCCESS;
        }
        catch(alpaka::mpi::SharedError const& error)
        {
            if(team.leads())
                std::fprintf(stderr, "%s: %s\n", program.name, error.what());
            return EXIT_FAILURE;
        }
    }
    catch(std::exception const& error)
    {
        // The others may be waiting for this rank. It leaves without ending MPI, so the launcher stops them.
        std::fprintf(stderr, "%s: rank %s: %s\n", program.name, cavity::launchedAs(), error.what());
        return EXIT_FAILURE;
    }
#else
    auto runAsRank(example::Program const& program, int argc, char** argv) -> int
    {
        if(std::string_view(cavity::launchedAs()) == "0")
            return example::runProgram(program, argc, argv);
        std::fprintf(stderr, "%s: several ranks need a build with MPI (Debian: libopenmpi-dev)\n", program.name);
        return EXIT_FAILURE;
    }
#endif
} // namespace

auto main(int argc, char** argv) -> int
{
    example::Program const program{
        "cavity",
        "Runs a lid-driven cavity to its steady state with the lattice-Boltzmann method.\n"
        "At Re 100 it compares the centre line with that of Ghia, Ghia and Shin (1982).\n"
        "Under mpirun the ranks share the rows, and the result is the same.",
        {{"re", "R", "100", "the Reynolds number"},
         {"n", "N", "128", "cells along each side; a higher Reynolds number needs more"},
         {"profile", "FILE", "", "write the velocity along the vertical centre line as CSV"},
         {"picture", "FILE", "cavity.png", "write the flow as PNG, unless FILE is none"},
         {"max-steps", "N", "2000000", "give up after this many time steps"}},
        [](example::Arguments const& arguments) { run(cavity::Alone{}, arguments); }};
    return cavity::launchedAs() != nullptr ? runAsRank(program, argc, argv) : example::runProgram(program, argc, argv);
}

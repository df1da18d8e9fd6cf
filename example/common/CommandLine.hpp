#pragma once

#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace example
{
    struct Option
    {
        char const* name;
        char const* valueName;
        //! Empty if there is none.
        char const* defaultValue;
        char const* help;
    };

    //! Each option's value as the user typed it. The conversions throw, naming the option and its range.
    struct Arguments
    {
        [[nodiscard]] auto text(std::string const& name) const -> std::string const&;
        [[nodiscard]] auto real(std::string const& name, double least, double most) const -> double;
        [[nodiscard]] auto integer(std::string const& name, int least, int most) const -> int;

        std::map<std::string, std::string> values;
    };

    struct Program
    {
        char const* name;
        char const* about;
        //! Besides `--backend` and `--help`, which every program has.
        std::vector<Option> options;
        std::function<void(Arguments const&)> run;
    };

    //! Throws if the command line is wrong. Gives nothing if it asks for help, which goes to `help`.
    auto parse(Program const& program, int argc, char const* const* argv, std::ostream& help)
        -> std::optional<Arguments>;

    //! Parses the command line and runs the program. Prints what it throws, and returns the exit status.
    auto runProgram(Program const& program, int argc, char const* const* argv) -> int;
} // namespace example

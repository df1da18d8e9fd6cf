#include "CommandLine.hpp"

#include <boost/program_options.hpp>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>

namespace example
{
    namespace
    {
        namespace po = boost::program_options;

        auto number(Arguments const& arguments, std::string const& name, double least, double most, bool whole)
            -> double
        {
            auto const& text = arguments.text(name);
            char* end = nullptr;
            double const value = std::strtod(text.c_str(), &end);
            if(*end == '\0' && value >= least && value <= most && (!whole || value == std::floor(value)))
                return value;
            std::ostringstream message;
            message.precision(10);
            message << "--" << name << " takes a " << (whole ? "whole " : "") << "number from " << least << " to "
                    << most << ", not '" << text << "'";
            throw std::runtime_error(message.str());
        }

        auto parseOptions(Program const& program, int argc, char const* const* argv, std::ostream& help)
            -> std::optional<Arguments>
        {
            auto options = program.options;
            options.push_back(
                {"backend",
                 "NAME",
                 "fastest",
                 "serial, openmp, tbb, cuda, hip; the slow threads, omp-threads, emu; fastest; or all, which leaves "
                 "out "
                 "the slow ones"});

            Arguments arguments;
            po::options_description described("Options", 100);
            for(auto const& option : options)
            {
                auto* const value = po::value(&arguments.values[option.name])->value_name(option.valueName);
                if(*option.defaultValue != '\0')
                    value->default_value(option.defaultValue);
                described.add_options()(option.name, value, option.help);
            }
            described.add_options()("help,h", "print this and stop");

            namespace style = po::command_line_style;
            auto const parsed = po::command_line_parser(argc, argv)
                                    .options(described)
                                    .style((style::default_style | style::allow_long_disguise) & ~style::allow_guessing)
                                    .run();
            po::variables_map given;
            po::store(parsed, given);
            if(given.contains("help"))
            {
                help << "Usage: " << program.name << " [OPTION]...\n" << program.about << "\n\n" << described;
                return std::nullopt;
            }
            for(auto const& option : parsed.options)
                if(option.string_key.empty())
                    throw po::error("unexpected argument '" + option.value.front() + "'");
                else if(option.value.front().empty() || option.value.front().starts_with("--"))
                    throw po::error("--" + option.string_key + " needs a value");
            po::notify(given);
            return arguments;
        }
    } // namespace

    auto Arguments::text(std::string const& name) const -> std::string const&
    {
        return values.at(name);
    }

    auto Arguments::real(std::string const& name, double least, double most) const -> double
    {
        return number(*this, name, least, most, false);
    }

    auto Arguments::integer(std::string const& name, int least, int most) const -> int
    {
        return static_cast<int>(number(*this, name, least, most, true));
    }

    auto parse(Program const& program, int argc, char const* const* argv, std::ostream& help)
        -> std::optional<Arguments>
    try
    {
        return parseOptions(program, argc, argv, help);
    }
    catch(po::error const& error)
    {
        throw std::runtime_error(std::string(error.what()) + "; see --help");
    }

    auto runProgram(Program const& program, int argc, char const* const* argv) -> int
    {
        try
        {
            if(auto const arguments = parse(program, argc, argv, std::cout))
                program.run(*arguments);
            return EXIT_SUCCESS;
        }
        catch(std::exception const& error)
        {
            std::cerr << program.name << ": " << error.what() << '\n';
        }
        return EXIT_FAILURE;
    }
} // namespace example

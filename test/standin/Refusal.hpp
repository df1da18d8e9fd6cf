#pragma once

// How a stand-in for a GPU's runtime speaks, and gives up. Its build defines STANDIN_NAME.

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace standin
{
    //! What printf would print.
    [[gnu::format(printf, 1, 2)]] inline auto formatted(char const* format, ...) -> std::string
    {
        std::va_list arguments;
        va_start(arguments, format);
        std::string text(static_cast<std::size_t>(std::vsnprintf(nullptr, 0, format, arguments)), '\0');
        va_end(arguments);
        va_start(arguments, format);
        std::vsnprintf(text.data(), text.size() + 1, format, arguments);
        va_end(arguments);
        return text;
    }

    inline void report(std::string const& message)
    {
        std::fprintf(stderr, STANDIN_NAME ": %s\n", message.c_str());
    }

    [[noreturn]] inline void endProgram(int status, std::string const& reason)
    {
        std::fflush(stdout);
        report(reason);
        std::_Exit(status);
    }

    //! Ends the program with status 99. An error code would not do, because a program may ignore it.
    [[noreturn]] inline void refuse(std::string const& reason)
    {
        endProgram(99, reason);
    }

    [[noreturn]] inline void notImplemented(std::string const& feature)
    {
        refuse("not implemented: " + feature);
    }

    //! For a use of the runtime whose outcome the vendor leaves open.
    [[noreturn]] inline void undefinedBehaviour(std::string const& misuse)
    {
        refuse("undefined behaviour: " + misuse);
    }
} // namespace standin

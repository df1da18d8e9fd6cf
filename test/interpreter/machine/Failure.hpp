#pragma once

// The two ways in which a program fails: a kernel faults as it would on a GPU, or the interpreter refuses to go on.

#include <driver_types.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace ptxrun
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
        std::fprintf(stderr, "ptxrun: %s\n", message.c_str());
    }

    //! Ends the program with status 99. An error code would not do, because a program may ignore it.
    [[noreturn]] inline void refuse(std::string const& reason)
    {
        std::fflush(stdout);
        report(reason);
        std::_Exit(99);
    }

    [[noreturn]] inline void notImplemented(std::string const& feature)
    {
        refuse("not implemented: " + feature);
    }

    //! For a use of the runtime whose outcome NVIDIA leaves open.
    [[noreturn]] inline void undefinedBehaviour(std::string const& misuse)
    {
        refuse("undefined behaviour: " + misuse);
    }

    //! Ends a kernel. The runtime then answers every call for that device with `status`.
    struct KernelFault : std::runtime_error
    {
        KernelFault(cudaError_t error, std::string const& message) : std::runtime_error(message), status(error)
        {
        }

        cudaError_t status;
    };

    //! Out of line, so that building a message does not weigh on the instructions that may fault.
    template<typename... TArguments>
    [[noreturn, gnu::cold, gnu::noinline]] void fault(cudaError_t status, char const* format, TArguments... arguments)
    {
        if constexpr(sizeof...(arguments) == 0)
            throw KernelFault(status, format);
        else
            throw KernelFault(status, formatted(format, arguments...));
    }
} // namespace ptxrun

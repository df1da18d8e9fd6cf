#pragma once

// The two ways in which a program fails: a kernel faults as it would on a GPU, or the interpreter refuses to go on.

#include "standin/Refusal.hpp"

#include <driver_types.h>

#include <stdexcept>
#include <string>

namespace ptxrun
{
    using namespace standin;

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

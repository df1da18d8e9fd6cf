#pragma once

// The C++ runtime keeps one list of exceptions for each host thread, which that thread's fibers must not share.

#include "alpaka/target/Config.hpp"

namespace alpaka::detail
{
    //! The `__cxa_eh_globals` of the Itanium C++ ABI, which <cxxabi.h> leaves opaque.
    struct ExceptionsInFlight
    {
        void* beingHandled = nullptr;
        unsigned notYetCaught = 0;

        [[nodiscard]] auto exist() const -> bool
        {
            return beingHandled != nullptr || notYetCaught != 0;
        }
    };

    __attribute__((visibility("default"))) auto exceptionsOfThisThread() noexcept
        -> ExceptionsInFlight& ALPAKA_C_NAME("__cxa_get_globals");
} // namespace alpaka::detail

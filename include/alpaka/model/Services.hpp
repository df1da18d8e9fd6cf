#pragma once

#include "alpaka/target/ProcessWide.hpp"

#include <atomic>

namespace alpaka::detail
{
    struct CpuQueueState;
    struct OfferedWork;
    class ALPAKA_PROCESS_WIDE Profiler;

    //! Process-wide hooks, which the optional parts of the library set when a program first uses them.
    struct Services
    {
        //! Frees the memory that the library keeps for reuse. Null until it keeps some.
        std::atomic<void (*)()> makeRoom{nullptr};
        std::atomic<Profiler*> profiler{nullptr};
        //! Offers a blocking host queue's work to a recorder or the profiler, and returns whether one took it. Null
        //! until a program records or profiles.
        std::atomic<bool (*)(CpuQueueState&, OfferedWork const&)> interceptWork{nullptr};
    };

    inline auto services() -> Services&
    {
        return detail::processWideConstinit<Services>();
    }
} // namespace alpaka::detail

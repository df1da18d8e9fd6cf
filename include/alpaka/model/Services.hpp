#pragma once

#include "alpaka/target/ProcessWide.hpp"

#include <atomic>
#include <cstdlib>

namespace alpaka::detail
{
    class ALPAKA_PROCESS_WIDE Profiler;

    //! Process-wide hooks, which the later layers of the library set when a program first uses them.
    struct Services
    {
        //! Frees the memory that the library keeps for reuse. Null until it keeps some.
        std::atomic<void (*)()> makeRoom{nullptr};
        std::atomic<Profiler*> profiler{nullptr};
        //! Prints the exceptions that queues still keep. Null until there is such a queue.
        std::atomic<void (*)()> atExit{nullptr};
        std::atomic<bool> isExitWatched{false};
    };

    inline auto services() -> Services&
    {
        return detail::processWideConstinit<Services>();
    }

    inline void serveExit()
    {
        if(auto* const hook = detail::services().atExit.load())
            hook();
    }

    //! At start-up, so that the hook follows the destructors of the program's globals, which may still wait.
    inline bool const exitIsWatched = detail::services().isExitWatched.exchange(true) || std::atexit(&serveExit) == 0;
} // namespace alpaka::detail

#pragma once

#include "alpaka/core/ProcessWide.hpp"

#include <pthread.h>

#include <cstddef>

namespace alpaka::detail
{
    //! Counts `*left` down, and until it is 0 starts another thread that does the same, and waits for it.
    ALPAKA_FN_RARE auto startChainOfThreads(void* left) -> void*
    {
        auto& count = *static_cast<std::size_t*>(left);
        if(pthread_t next{}; --count != 0 && pthread_create(&next, nullptr, &startChainOfThreads, left) == 0)
            pthread_join(next, nullptr);
        return nullptr;
    }

    //! Tries it out, because the runtimes of OpenMP and oneTBB end the process if they cannot start a thread.
    inline auto canStartThreads(std::size_t count) -> bool
    {
        // The calling thread and a spare one count too: a thread that was joined may still take up its place.
        auto left = count + 2;
        detail::startChainOfThreads(&left);
        return left == 0;
    }
} // namespace alpaka::detail

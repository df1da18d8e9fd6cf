#pragma once

#include "alpaka/target/ProcessWide.hpp"

#include <pthread.h>

#include <cstddef>

namespace alpaka::detail
{
    //! Decrements `*left`. Unless that makes it 0, starts a thread that does the same, and joins it.
    ALPAKA_FN_RARE auto startChainOfThreads(void* left) -> void*
    {
        auto& count = *static_cast<std::size_t*>(left);
        if(pthread_t next{}; --count != 0 && pthread_create(&next, nullptr, &startChainOfThreads, left) == 0)
            pthread_join(next, nullptr);
        return nullptr;
    }

    //! Whether `count` more threads can run at once. It starts them as a trial, because the runtimes of OpenMP and
    //! oneTBB end the process if they cannot start a thread.
    inline auto canStartThreads(std::size_t count) -> bool
    {
        // One extra for the calling thread, and one because a joined thread may still count against the limit.
        auto left = count + 2;
        detail::startChainOfThreads(&left);
        return left == 0;
    }
} // namespace alpaka::detail

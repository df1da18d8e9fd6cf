#pragma once

// A process that cannot start threads, from before OpenMP and oneTBB have any.

#include "Launches.hpp"

#include <pthread.h>

namespace life
{
    inline void setDefaultStack(std::size_t bytes)
    {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, bytes);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }

    inline void launchWithoutThreads()
    {
        setDefaultStack(std::size_t{1} << 60U);
        forEachTag(
            []<typename TTag>(TTag)
            {
                if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
                    launchEveryKind<TTag>(alpaka::makeQueue<TTag>());
                expect(isRefused("cannot start a thread", &launchOnNewQueues<TTag>), "a queue's thread is refused");
            });
        setDefaultStack(std::size_t{8} << 20U);
        launchOnEveryBackend();
    }
} // namespace life

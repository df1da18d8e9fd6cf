#pragma once

// Launches from destructors that run after those of all that the first launch has set up.

#include "Launches.hpp"

#include <thread>

namespace life
{
    struct LastLaunch
    {
        int& count;

        ~LastLaunch()
        {
            launchOnEveryBackend();
            ++count;
        }
    };

    struct Tally
    {
        int launches = 0;

        ~Tally()
        {
            expect(launches == 3, "launches from two thread_locals and a static");
        }
    };

    inline void launchFromDestructors()
    {
        // A vendor's runtime shuts down before the statics that are older than its first use.
        forEachTag([]<typename TTag>(TTag) { static_cast<void>(alpaka::makeQueue<TTag>()); });
        static Tally tally;
        static LastLaunch const atExit{tally.launches};
        auto const launchNowAndAtThreadExit = []
        {
            thread_local LastLaunch const atThreadExit{tally.launches};
            launchOnEveryBackend();
        };
        std::thread(launchNowAndAtThreadExit).join();
        expect(tally.launches == 1, "a launch at the thread's exit");
        launchNowAndAtThreadExit();
    }
} // namespace life

#pragma once

// Kernels that use the queue that they run on.

#include "Launches.hpp"

#include <atomic>

namespace life
{
    //! Keeps a kernel's first index busy for a moment, so that other workers get the rest.
    inline void leaveWorkToOthers(int index)
    {
        if(index == 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }

    template<typename TTag, typename TKind>
    void useOwnQueue()
    {
        auto const queue = alpaka::makeQueue<TTag, TKind>();
        std::atomic<int> tasks{0};
        std::atomic<int> refusedWaits{0};
        auto const kernel = [&](auto const&, int index)
        {
            leaveWorkToOthers(index);
            alpaka::enqueue(queue, [&] { ++tasks; });
            refusedWaits += isRefused("later work", [&] { alpaka::wait(queue); }) ? 1 : 0;
            refusedWaits += isRefused("later work", [&] { alpaka::wait(alpaka::getDev(queue)); }) ? 1 : 0;
        };
        auto const launch = [&]
        {
            alpaka::forEach<TTag>(queue, 8, kernel);
            // The second covers what the kernel has queued.
            alpaka::wait(queue);
            alpaka::wait(queue);
        };
        if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
        {
            launch();
            expect(tasks == 8, "a task from each index");
            expect(refusedWaits == (decltype(queue)::isBlocking ? 0 : 16), "a wait returns only if it has waited");
        }
        else
            expect(isRefused("cannot use its own queue", launch) && tasks == 0, "a GPU kernel is refused");
        launchEveryKind<TTag>(queue);
    }

    template<typename TTag>
    void keepScratchAcrossInnerLaunch()
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto const outer = [&](auto const&, int index, auto scratch)
        {
            scratch[0] = -1 - index;
            leaveWorkToOthers(index);
            launchEveryKind<TTag>(queue);
            expect(scratch[0] == -1 - index, "an inner launch has scratch of its own");
        };
        launchEveryKind<TTag>(queue);
        alpaka::forEach<TTag>(queue, 8, outer, alpaka::threadScratch<int>(1));
    }

    inline void useOwnQueues()
    {
        forEachTag(
            []<typename TTag>(TTag)
            {
                useOwnQueue<TTag, alpaka::Blocking>();
                useOwnQueue<TTag, alpaka::NonBlocking>();
                if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
                    keepScratchAcrossInnerLaunch<TTag>();
            });
    }
} // namespace life

#pragma once

// Children that are forked while queues are idle, and while they are busy.

#include "Launches.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <functional>
#include <optional>

namespace life
{
    inline void runInChild(std::function<void()> const& work)
    {
        // A thread that is still starting may hold a lock of ASan's allocator, which the child would never get.
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        auto const child = fork();
        if(child == 0)
        {
            alarm(30);
            work();
            std::_Exit(EXIT_SUCCESS);
        }
        int status = -1;
        expect(waitpid(child, &status, 0) == child && status == 0, "the child succeeds");
    }

    template<typename TTag>
    void forkWithQueues()
    {
        constexpr bool onCpu = std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>;
        auto const blocking = alpaka::makeQueue<TTag>();
        auto queue = std::make_unique<alpaka::Queue<TTag, alpaka::NonBlocking>>(alpaka::getDev(blocking));
        auto const useBoth = [&]
        {
            launchEveryKind<TTag>(blocking);
            launchEveryKind<TTag>(*queue);
        };
        auto const goOnInChild = [&]
        {
            if constexpr(onCpu)
                useBoth();
            else
                expect(isRefused("forked child", useBoth), "an inherited GPU queue is refused");
            queue.reset();
            launchOnNewQueues<TTag>();
            auto const fresh = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
            alpaka::enqueue(fresh, [] {});
            alpaka::wait(fresh);
        };
        useBoth();
        runInChild(goOnInChild);

        std::atomic<int> step{0};
        auto const stayBusy = [&]
        {
            for(step = 1; step == 1;)
                std::this_thread::yield();
        };
        alpaka::enqueue(*queue, stayBusy);
        alpaka::enqueue(*queue, [&] { step = 3; });
        while(step == 0)
            std::this_thread::yield();
        runInChild(
            [&]
            {
                expect(isRefused("fork", [&] { alpaka::wait(*queue); }), "the child hears of unfinished work");
                goOnInChild();
                expect(step == 1, "the child does not repeat its parent's work");
            });
        step = 2;
        useBoth();
        expect(step == 3, "the parent finishes its work");
    }

    inline void forkWithEveryBackend()
    {
#if defined(_OPENMP)
#    if defined(__linux__)
        auto const useAllThreads = []
        {
            using Tag = alpaka::TagCpuOmp2Blocks;
            std::atomic<bool> isAlone{false};
            auto const note = [&](auto const& /*acc*/, int /*i*/) { isAlone = omp_get_num_threads() == 1; };
            alpaka::forEach<Tag>(alpaka::makeQueue<Tag>(), 9, note);
            expect(!isAlone, "the child of a parent with one thread uses several");
        };
        runInChild(useAllThreads);
#    endif
        // The library has not seen these threads start.
        std::atomic<int> threads{0};
#    pragma omp parallel
        ++threads;
        expect(threads > 1, "the program's own parallel region has several threads");
        runInChild(&launchOnEveryBackend);
#endif
        forEachTag([]<typename TTag>(TTag) { forkWithQueues<TTag>(); });
    }
} // namespace life

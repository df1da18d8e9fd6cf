#pragma once

// The library's threads in a process whose first thread OpenMP has bound to one core.

#include "Launches.hpp"

#include <omp.h>
#include <sched.h>

namespace life
{
    inline auto coresOfThisThread() -> int
    {
        cpu_set_t cores{};
        expect(sched_getaffinity(0, sizeof cores, &cores) == 0, "the thread's cores");
        return CPU_COUNT(&cores);
    }

    //! Needs `OMP_PLACES=threads`. False if the process has only one core.
    inline auto leaveTheBoundCore() -> bool
    {
#pragma omp parallel
        static_cast<void>(omp_get_thread_num());
        int const all = omp_get_num_places();
        if(all < 2)
            return false;
        expect(coresOfThisThread() == 1, "OpenMP binds the first thread");
#if defined(ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED)
        launchOnNewQueues<alpaka::TagCpuTbbBlocks>();
        expect(tbb::this_task_arena::max_concurrency() == all, "oneTBB has a worker for each core");
#endif
        forEachTag(
            [&]<typename TTag>(TTag)
            {
                auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
                int cores = 0;
                alpaka::enqueue(queue, [&] { cores = coresOfThisThread(); });
                alpaka::wait(queue);
                expect(cores == all, "a queue's thread has the cores of the process");
            });
        expect(coresOfThisThread() == 1, "the first thread stays bound");
        return true;
    }
} // namespace life

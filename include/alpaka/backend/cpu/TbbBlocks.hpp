#pragma once

#include "alpaka/backend/cpu/OneThread.hpp"
#include "alpaka/target/Forks.hpp"
#include "alpaka/target/Threads.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>

namespace alpaka
{
    namespace detail
    {
        //! Starts one oneTBB task for each worker number. Each task takes parts of the work until none is left.
        struct OverTbb
        {
            static constexpr bool blocksTakeTurns = false;

            static auto workers() -> std::size_t
            {
                if(detail::processWide<Pool>().process.isInherited())
                    return 1;
                return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
            }

            static void run(Workload const& work)
            {
                if(auto& pool = detail::processWide<Pool>();
                   pool.process.isInherited() || !hasThreads(pool.helpers, work.workers))
                    return InTurn::run(work);
                LaunchingThread const launcher;
                auto const parts = smaller(work.count, 4 * work.workers);
                std::atomic<std::size_t> taken{0};
                auto const takeParts = [&](std::size_t worker)
                {
                    WorkingFor const role(launcher.id, launcher.role());
                    for(auto part = taken++; part < parts; part = taken++)
                        work.runPart(worker, part, parts);
                };
                // Isolated, or this thread could start another launch while it holds its queue's turn.
                tbb::this_task_arena::isolate(
                    [&] { tbb::parallel_for(std::size_t{0}, smaller(work.workers, parts), takeParts); });
            }

        private:
            struct Pool
            {
                //! oneTBB takes its workers' cores from the program's first thread, once, when it is first used.
                Pool()
                {
                    detail::withFirstThreadUnbound([] { static_cast<void>(tbb::this_task_arena::max_concurrency()); });
                }

                //! How many threads a trial has shown can be started. oneTBB keeps its threads, so one trial is enough.
                std::atomic<std::size_t> helpers{0};
                //! In a forked child, oneTBB's locks may be held by workers that no longer exist.
                ForkStamp process;
            };

            static auto hasThreads(std::atomic<std::size_t>& helpers, std::size_t workers) -> bool
            {
                std::size_t const known = helpers;
                if(known + 1 >= workers)
                    return true;
                if(!detail::canStartThreads(workers - 1 - known))
                    return false;
                helpers = workers - 1;
                return true;
            }
        };
    } // namespace detail

    ALPAKA_CPU_BACKEND(CpuTbbBlocks, detail::OverTbb, detail::OneThread);
} // namespace alpaka

#pragma once

#include "alpaka/backend/cpu/CpuBackend.hpp"
#include "alpaka/backend/cpu/OmpSchedule.hpp"
#include "alpaka/target/Forks.hpp"
#include "alpaka/target/Threads.hpp"

#if !defined(_OPENMP) && !ALPAKA_DEVICE_PASS
#    error "An OpenMP back-end is enabled, but OpenMP is not: compile with -fopenmp."
#endif

#include <omp.h>

namespace alpaka::detail
{
    //! Spreads blocks over as many OpenMP threads as the launching thread would get.
    class OverOpenMp
    {
    public:
        static constexpr bool blocksTakeTurns = false;

        static auto workers() -> std::size_t
        {
            return static_cast<std::size_t>(omp_get_max_threads());
        }

        template<typename TJob>
        void configureFor(TJob const& job)
        {
            using Chooser = trait::OmpSchedule<typename TJob::Kernel, PlainAcc<typename TJob::Acc>>;
            m_schedule = detail::askKernelTrait(
                [](auto const&... all) { return Chooser::getOmpSchedule(all...); },
                job,
                job.args);
            // Resolved here, because a non-blocking queue's thread has OpenMP settings of its own.
            if(m_schedule.kind == omp::Schedule::Runtime)
                omp_get_schedule(&m_kind, &m_schedule.chunkSize);
            else if(m_schedule.kind != omp::Schedule::NoSchedule)
                m_kind = static_cast<omp_sched_t>(m_schedule.kind);
        }

        //! Whether `configureFor` has changed nothing.
        [[nodiscard]] auto isDefault() const -> bool
        {
            return m_schedule.kind == omp::Schedule::NoSchedule;
        }

        static void barrier()
        {
#pragma omp barrier
        }

        static auto spinningThreads() -> std::size_t
        {
            static int const cores = omp_get_num_procs();
            int const threads = omp_get_num_threads();
            return threads <= cores ? static_cast<std::size_t>(threads) : 0;
        }

        ALPAKA_FN_OUTLINED void run(Workload const& work) const
        {
            bool const isScheduled = !isDefault();
            if(!isScheduled && (work.count == 1 || work.workers == 1))
                return InTurn::run(work);
            // Set before the region, because libomp takes a team's schedule from the thread that forks it.
            omp_sched_t usualKind{};
            int usualChunkSize = 0;
            if(isScheduled)
            {
                omp_get_schedule(&usualKind, &usualChunkSize);
                omp_set_schedule(m_kind, m_schedule.chunkSize);
            }
            std::exception_ptr error;
            LaunchingThread const launcher;
            auto const id = launcher.id;
            auto const* const roleOfLauncher = launcher.role();
#pragma omp parallel num_threads(teamSize(work.workers)) firstprivate(id, roleOfLauncher, isScheduled)
            {
                prefetchLikeLast(work);
                WorkingFor const role(id, roleOfLauncher);
                auto const worker = static_cast<std::size_t>(omp_get_thread_num());
                if(!isScheduled)
                    keepFirst(
                        error,
                        [&] { work.runPart(worker, worker, static_cast<std::size_t>(omp_get_num_threads())); });
                else
                {
#pragma omp for schedule(runtime) nowait
                    for(std::size_t block = 0; block < work.count; ++block)
                        keepFirst(error, [&] { work.runChunk(work, worker, block, block + 1); });
                }
            }
            if(isScheduled)
                omp_set_schedule(usualKind, usualChunkSize);
            rethrowIfAny(error);
        }

    private:
        //! A worker reads OpenMP's arguments from the launching core's cache, and only then learns where `work` is. In
        //! a loop of launches that is where the last one was, so the two reads can overlap.
        ALPAKA_FN_INLINE static void prefetchLikeLast(Workload const& work)
        {
            static thread_local std::uintptr_t last = 0;
            for(auto const line : {last, last + cacheLineBytes})
                __builtin_prefetch(reinterpret_cast<void const*>(line)); // NOLINT(performance-no-int-to-ptr)
            last = detail::addressOf(&work);
        }

        //! The threads that OpenMP keeps for one launching thread.
        struct Helpers
        {
            std::size_t count = 0;
            ForkStamp process;
        };

        //! Returns `wanted`, or the number of existing threads if no more can be started.
        ALPAKA_FN_OUTLINED static auto teamSize(std::size_t wanted) noexcept -> int
        {
            // LLVM's runtime starts new threads in a forked child. GNU's would wait for those of the parent for ever,
            // and does not tell whether the program's own parallel regions have started any.
#if !defined(KMP_VERSION_MAJOR)
            if(auto const& forks = detail::forks(); forks.hasLostThreads && forks.survivor == pthread_self())
                return 1;
#endif
            auto& helpers = detail::threadWide<Helpers>();
            if(helpers.process.isInherited())
                helpers = {};
            if(helpers.count + 1 < wanted && omp_get_active_level() < omp_get_max_active_levels()
               && detail::canStartThreads(wanted - 1 - helpers.count))
                helpers.count = wanted - 1;
            return static_cast<int>(smaller(helpers.count + 1, wanted));
        }

        //! Stores what `call` throws unless `error` is set, since no exception may leave a parallel region.
        ALPAKA_FN_INLINE static void keepFirst(std::exception_ptr& error, auto const& call) noexcept
        try
        {
            call();
        }
        catch(...)
        {
#pragma omp critical(alpakaKernelError)
            if(!error)
                error = std::current_exception();
        }

        omp::Schedule m_schedule;
        omp_sched_t m_kind = omp_sched_static;
    };
} // namespace alpaka::detail

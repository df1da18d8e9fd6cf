#pragma once

#include "alpaka/backend/cpu/CpuBackend.hpp"
#include "alpaka/backend/cpu/OmpSchedule.hpp"
#include "alpaka/backend/cpu/StartableThreads.hpp"

#if !defined(_OPENMP) && !ALPAKA_DEVICE_PASS
#    error "An OpenMP back-end is enabled, but OpenMP is not: compile with -fopenmp."
#endif

#include <omp.h>

namespace alpaka::detail
{
    //! The threads that OpenMP keeps for one launching thread.
    struct OmpTeam
    {
        std::size_t helpers = 0;
        //! A `fork` may have left the threads in the parent, and the runtime would then wait for them for ever.
        bool mayBeLost = false;

        ALPAKA_FN_OUTLINED static auto ofThisThread() noexcept -> OmpTeam&
        {
            return detail::threadWide<OmpTeam>();
        }

        //! Sets up the thread's OmpTeam now: the first use takes the dynamic loader's lock, which a forked child must
        //! not do.
        static void beforeFork() noexcept
        {
            ofThisThread();
        }

        //! LLVM's runtime starts new threads in a forked child. GNU's does not, and does not tell whether the program's
        //! own parallel regions have started any, so any process with threads is suspect.
        static void inChild() noexcept
        {
#if defined(KMP_VERSION_MAJOR)
            ofThisThread().helpers = 0;
#else
            ofThisThread().mayBeLost |= !__gnu_cxx::__is_single_threaded();
#endif
        }
    };

    //! Registered at start-up, since a `fork` may come before any use of the library.
    inline int const ompTeamsWatchForks = pthread_atfork(&OmpTeam::beforeFork, nullptr, &OmpTeam::inChild);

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
            if(m_schedule.kind != omp::Schedule::NoSchedule)
                m_runScheduled = &OverOpenMp::runScheduled;
        }

        //! Whether `configureFor` has changed nothing.
        [[nodiscard]] auto isDefault() const -> bool
        {
            return m_runScheduled == nullptr;
        }

        static void barrier()
        {
#pragma omp barrier
        }

        ALPAKA_FN_OUTLINED void run(Workload const& work) const
        {
            if(m_runScheduled != nullptr)
                return (this->*m_runScheduled)(work);
            if(work.count == 1 || work.workers == 1)
                return InTurn::run(work);
            std::exception_ptr error;
            LaunchingThread const launcher;
            auto const id = launcher.id;
            auto const* const roleOfLauncher = launcher.role();
#pragma omp parallel num_threads(teamSize(work.workers)) firstprivate(id, roleOfLauncher)
            {
                prefetchLikeLast(work);
                WorkingFor const role(id, roleOfLauncher);
                auto const worker = static_cast<std::size_t>(omp_get_thread_num());
                try
                {
                    work.runPart(worker, worker, static_cast<std::size_t>(omp_get_num_threads()));
                }
                catch(...)
                {
                    keepFirst(error);
                }
            }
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

        //! Returns `wanted`, or the number of existing threads if no more can be started.
        ALPAKA_FN_OUTLINED static auto teamSize(std::size_t wanted) noexcept -> int
        {
            auto& team = OmpTeam::ofThisThread();
            if(team.mayBeLost)
                return 1;
            if(team.helpers + 1 >= wanted)
                return static_cast<int>(wanted);
            if(omp_get_active_level() < omp_get_max_active_levels()
               && detail::canStartThreads(wanted - 1 - team.helpers))
                team.helpers = wanted - 1;
            return static_cast<int>(team.helpers + 1);
        }

        //! Stores the current exception unless `error` is set. An exception must not leave a parallel region.
        [[gnu::cold]] ALPAKA_FN_OUTLINED static void keepFirst(std::exception_ptr& error)
        {
#pragma omp critical(alpakaKernelError)
            if(!error)
                error = std::current_exception();
        }

        ALPAKA_FN_OUTLINED void runScheduled(Workload const& work) const
        {
            // Set before the region, because libomp takes a team's schedule from the thread that forks it.
            omp_sched_t usualKind{};
            int usualChunkSize = 0;
            omp_get_schedule(&usualKind, &usualChunkSize);
            omp_set_schedule(m_kind, m_schedule.chunkSize);
            std::exception_ptr error;
            LaunchingThread const launcher;
#pragma omp parallel num_threads(teamSize(work.workers))
            {
                WorkingFor const role(launcher.id, launcher.role());
                auto const worker = static_cast<std::size_t>(omp_get_thread_num());
#pragma omp for schedule(runtime) nowait
                for(std::size_t block = 0; block < work.count; ++block)
                {
                    try
                    {
                        work.runChunk(work, worker, block, block + 1);
                    }
                    catch(...)
                    {
                        keepFirst(error);
                    }
                }
            }
            omp_set_schedule(usualKind, usualChunkSize);
            rethrowIfAny(error);
        }

        //! A pointer, so that only programs that choose a schedule compile the function.
        void (OverOpenMp::*m_runScheduled)(Workload const&) const = nullptr;
        omp::Schedule m_schedule;
        omp_sched_t m_kind = omp_sched_static;
    };
} // namespace alpaka::detail

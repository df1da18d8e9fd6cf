#pragma once

// The calling thread's OpenMP schedule, which `omp::Schedule::Runtime` stands for. The functions are static, because
// one program may have files with OpenMP and files without.

#include "alpaka/backend/cpu/OmpSchedule.hpp"

#if defined(_OPENMP)
#    include <omp.h>
#endif

namespace alpaka::omp
{
    //! `NoSchedule` without OpenMP.
    [[nodiscard, maybe_unused]] static inline auto getSchedule() -> Schedule
    {
#if defined(_OPENMP)
        omp_sched_t kind{};
        int chunkSize = 0;
        omp_get_schedule(&kind, &chunkSize);
        auto const withoutModifier = static_cast<unsigned>(kind) & ~static_cast<unsigned>(omp_sched_monotonic);
        return {static_cast<Schedule::Kind>(withoutModifier), chunkSize};
#else
        return {};
#endif
    }

    //! Does nothing for `NoSchedule` and `Runtime`, or without OpenMP.
    [[maybe_unused]] static inline void setSchedule([[maybe_unused]] Schedule schedule)
    {
#if defined(_OPENMP)
        if(schedule.kind != Schedule::NoSchedule && schedule.kind != Schedule::Runtime)
            omp_set_schedule(static_cast<omp_sched_t>(schedule.kind), schedule.chunkSize);
#endif
    }
} // namespace alpaka::omp

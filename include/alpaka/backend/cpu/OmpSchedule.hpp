#pragma once

// How a kernel chooses the OpenMP schedule of its blocks. It can be named in any build.

#include "alpaka/target/Config.hpp"

namespace alpaka
{
    namespace omp
    {
        struct Schedule
        {
            //! `Static` to `Auto` have the values of OpenMP's `omp_sched_t`.
            enum Kind
            {
                NoSchedule,
                Static,
                Dynamic,
                Guided,
                Auto,
                Runtime
            };

            constexpr Schedule(Kind givenKind = NoSchedule, int givenChunkSize = 0)
                : kind(givenKind)
                , chunkSize(givenChunkSize)
            {
            }

            Kind kind;
            //! 0 leaves it to OpenMP.
            int chunkSize;
        };
    } // namespace omp

    namespace trait
    {
        //! Specialise with `static omp::Schedule getOmpSchedule(kernel, blockThreads, threadElems, args...)`.
        //! Default: the kernel's members `ompScheduleKind` and `ompScheduleChunkSize`, where it has them.
        template<typename TKernel, typename TAcc, typename TSfinae = void>
        struct OmpSchedule
        {
            template<typename... TIgnored>
            static constexpr auto getOmpSchedule([[maybe_unused]] TKernel const& kernel, TIgnored const&...)
                -> omp::Schedule
            {
                omp::Schedule schedule;
                if constexpr(requires { kernel.ompScheduleKind; })
                    schedule.kind = kernel.ompScheduleKind;
                if constexpr(requires { kernel.ompScheduleChunkSize; })
                    schedule.chunkSize = static_cast<int>(kernel.ompScheduleChunkSize);
                return schedule;
            }
        };
    } // namespace trait
} // namespace alpaka

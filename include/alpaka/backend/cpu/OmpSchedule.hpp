#pragma once

// How a kernel chooses the OpenMP schedule of its blocks. It can be named in any build.

#include "alpaka/target/Config.hpp"

namespace alpaka
{
    //! The OpenMP schedule of a kernel's blocks.
    namespace omp
    {
        //! How OpenMP deals out blocks to its threads, as in the clause `schedule(kind, chunkSize)`.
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

            //! `NoSchedule` leaves the choice to the library, and `Runtime` stands for `getSchedule()`.
            Kind kind;
            //! The number of blocks that a thread takes at a time. 0 leaves that to OpenMP.
            int chunkSize;
        };
    } // namespace omp

    namespace trait
    {
        //! Chooses how `exec` and `forEachBlock` deal out a kernel's blocks on `openmp` and `omp-threads`. Specialise
        //! it with `static omp::Schedule getOmpSchedule(kernel, blockThreads, threadElems, args...)`. `forEach`,
        //! `forEachSimd`, `transform` and the algorithms ignore it: give those a `balanced` extent.
        template<typename TKernel, typename TAcc, typename TSfinae = void>
        struct OmpSchedule
        {
            //! The default reads the kernel's members `ompScheduleKind` and `ompScheduleChunkSize`, if it has them.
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

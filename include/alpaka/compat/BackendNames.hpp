#pragma once

// Names by which programs ask about queues and back-ends, whether or not those are enabled.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/cpu/OmpSchedule.hpp"
#include "alpaka/model/Queue.hpp"
#include "alpaka/runtime/block/BlockMemory.hpp"

#include <boost/mp11/list.hpp>

#include <iostream>
#include <string>

#if defined(_OPENMP)
#    include <omp.h>
#endif

namespace alpaka
{
    //! Has `Blocking` and `NonBlocking` under the names that existing programs use.
    namespace property
    {
        using alpaka::Blocking;
        using alpaka::NonBlocking;
    } // namespace property

    //! The type that `getNativeHandle` returns for a `T`.
    template<typename T>
    using NativeHandle = decltype(alpaka::getNativeHandle(std::declval<T const&>()));

    //! Prints the names of a `std::tuple` of tags to `std::cout`, on one line.
    template<typename TTags>
    void printTagNames()
    {
        []<typename... TTag>(boost::mp11::mp_list<TTag...> /*tags*/)
        {
            [[maybe_unused]] char const* separator = "";
            ((std::cout << separator << TTag::get_name(), separator = ", "), ...);
        }(boost::mp11::mp_rename<TTags, boost::mp11::mp_list>{});
        std::cout << '\n';
    }

    struct ApiCudaRt;
    struct ApiHipRt;

    template<typename TApi, typename TDim, typename TIdx>
    class AccGpuUniformCudaHipRt;

    //! The dynamic shared memory of a CPU's block.
    inline constexpr std::uint32_t BlockSharedDynMemberAllocKiB = detail::cpuSharedBytes / 1024;

    namespace trait
    {
        //! The warp size that a kernel would like; 0 means any. No back-end here can choose, so launches ignore it.
        template<typename TKernel, typename TAcc, typename TSfinae = void>
        struct WarpSize : std::integral_constant<std::uint32_t, 0>
        {
        };

        //! The value of `WarpSize`.
        template<typename TKernel, typename TAcc>
        inline constexpr std::uint32_t warpSize = WarpSize<TKernel, TAcc>::value;
    } // namespace trait

#define ALPAKA_SYCL_TAG(Name)                                                    \
    /** A tag for programs to compare theirs with. There is no SYCL back-end. */ \
    struct Name : InterfaceTag                                                   \
    {                                                                            \
        /** The name of this type, without its namespace. */                     \
        static auto get_name() -> std::string                                    \
        {                                                                        \
            return #Name;                                                        \
        }                                                                        \
    }
    ALPAKA_SYCL_TAG(TagCpuSycl);
    ALPAKA_SYCL_TAG(TagGpuSyclIntel);
    ALPAKA_SYCL_TAG(TagFpgaSyclIntel);
    ALPAKA_SYCL_TAG(TagGenericSycl);
#undef ALPAKA_SYCL_TAG
} // namespace alpaka

// The calling thread's OpenMP schedule, which `omp::Schedule::Runtime` stands for. The functions are static, because
// one program may have files with OpenMP and files without.
namespace alpaka::omp
{
    //! The calling thread's OpenMP schedule, or `NoSchedule` without OpenMP.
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

    //! Sets the calling thread's OpenMP schedule. It does nothing for `NoSchedule` and `Runtime`, or without OpenMP.
    [[maybe_unused]] static inline void setSchedule([[maybe_unused]] Schedule schedule)
    {
#if defined(_OPENMP)
        if(schedule.kind != Schedule::NoSchedule && schedule.kind != Schedule::Runtime)
            omp_set_schedule(static_cast<omp_sched_t>(schedule.kind), schedule.chunkSize);
#endif
    }
} // namespace alpaka::omp

#pragma once

// The one list of back-ends. Every tag exists in every build; the macros decide which are enabled.

#include "alpaka/backend/cpu/Traits.hpp"
#include "alpaka/backend/cuda/Traits.hpp"
#include "alpaka/backend/emu/Traits.hpp"
#include "alpaka/backend/hip/Traits.hpp"
#include "alpaka/model/Acc.hpp"

#include <boost/mp11/list.hpp>

#include <tuple>

#if !defined(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED) && !defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED) \
    && !defined(ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED) && !defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED) \
    && !defined(ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED) && !defined(ALPAKA_ACC_GPU_CUDA_ENABLED)        \
    && !defined(ALPAKA_ACC_GPU_HIP_ENABLED) && !defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    define ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED 1
#    if defined(_OPENMP)
#        define ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED 1
#    endif
#    if defined(__HIP__)
#        define ALPAKA_ACC_GPU_HIP_ENABLED 1
#    elif defined(__CUDACC__)
#        define ALPAKA_ACC_GPU_CUDA_ENABLED 1
#    endif
#endif

#define ALPAKA_SPELLING(...) #__VA_ARGS__

//! `Tag##name` is enabled if `macro` is defined, as anything: then its expansion differs from its name.
//! `DefaultTag` is the enabled tag of the highest `rank`.
#define ALPAKA_TAG(name, macro, rank)                                                               \
    struct Tag##name : InterfaceTag                                                                 \
    {                                                                                               \
        /** `DefaultTag` is the enabled tag for which this is highest. */                           \
        static constexpr int defaultRank = rank;                                                    \
        /** How this type is spelt, without its namespace. */                                       \
        static auto get_name() -> std::string                                                       \
        {                                                                                           \
            return "Tag" #name;                                                                     \
        }                                                                                           \
    };                                                                                              \
    namespace detail                                                                                \
    {                                                                                               \
        using TagEntry##name = TagEntry<Tag##name, sizeof #macro != sizeof ALPAKA_SPELLING(macro)>; \
    }

namespace alpaka
{
    //! The empty base of the library's tags. A back-end of your own need not have it.
    struct InterfaceTag
    {
    };

    namespace detail
    {
        template<typename TTag, bool Enabled>
        struct TagEntry
        {
            using All = std::tuple<TTag>;
            using IfEnabled = std::conditional_t<Enabled, All, std::tuple<>>;
        };

        template<typename... TEntries>
        struct TagList
        {
            using All = boost::mp11::mp_append<typename TEntries::All...>;
            using Enabled = boost::mp11::mp_append<typename TEntries::IfEnabled...>;
        };

        //! The tag with the highest `defaultRank`.
        template<typename TFirst, typename... TRest>
        constexpr auto bestOf(std::tuple<TFirst, TRest...>* /*tags*/)
        {
            if constexpr(((TFirst::defaultRank > TRest::defaultRank) && ...))
                return TFirst{};
            else
                return detail::bestOf(static_cast<std::tuple<TRest...>*>(nullptr));
        }

        template<typename TTag, typename TTags>
        inline constexpr bool isAmong = false;

        template<typename TTag, typename... TTags>
        inline constexpr bool isAmong<TTag, std::tuple<TTags...>> = (std::is_same_v<TTag, TTags> || ...);
    } // namespace detail

    // clang-format off
    //! The back-end `serial`, whose blocks have one thread and run in turn.
    ALPAKA_TAG(CpuSerial,      ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED,     4)
    //! The back-end `threads`, whose blocks run in turn. A block has up to 1024 threads, which are fibers.
    ALPAKA_TAG(CpuThreads,     ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED, 2)
    //! The back-end `tbb`, whose blocks have one thread and are spread over oneTBB's workers.
    ALPAKA_TAG(CpuTbbBlocks,   ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED,     5)
    //! The back-end `openmp`, whose blocks have one thread and are spread over OpenMP's threads.
    ALPAKA_TAG(CpuOmp2Blocks,  ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED,    6)
    //! The back-end `omp-threads`, which spreads blocks of up to 1024 fibers over OpenMP's threads.
    ALPAKA_TAG(CpuOmp2Threads, ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED,    3)
    //! The back-end `cuda`, for NVIDIA's GPUs. With up to three dimensions, `exec` refuses more than 65,535 blocks
    //! along any but the last. With more dimensions it refuses more than 2^31 - 1 blocks in all. `forEach` has no such
    //! limit. A kernel that traps, as in checked mode, ends the device's context.
    ALPAKA_TAG(GpuCudaRt,      ALPAKA_ACC_GPU_CUDA_ENABLED,            8)
    //! The back-end `hip`, for AMD's GPUs. A kernel that traps ends the device's context, or in ROCm 6.2 the process.
    ALPAKA_TAG(GpuHipRt,       ALPAKA_ACC_GPU_HIP_ENABLED,             7)
    //! The back-end `emu`, a GPU that is emulated on the CPU to find mistakes. The namespace `emu` has its controls.
    //!
    //! - It has two devices, with warps of 32 and of 64 lanes. Each has 4 GiB and 8,192 resident threads.
    //! - Its memory is a space of its own, with rows that are always padded. Pageable memory is read during the call
    //!   that queues a copy, and a pool keeps its memory until it is trimmed.
    //! - Each stream has a host thread, so work is truly asynchronous. The callbacks of all streams run one at a time.
    //! - It has CUDA's limits for grids, blocks and textures. A block may have 96 KiB of dynamic shared memory and
    //!   48 KiB of shared variables, whose sum is not checked.
    //! - Its runtime refuses a width beyond the pitch, bytes beyond an allocation, a foreign pointer, an empty or
    //!   oversized grid, a call inside a callback, recording a pending event, and a wait or callback on a stream that
    //!   is being captured.
    //! - Each run of a graph is checked like a launch, but not for memory that was freed after the recording.
    ALPAKA_TAG(GpuEmu,         ALPAKA_ACC_GPU_EMU_ENABLED,             1)
    // clang-format on
#undef ALPAKA_TAG
#undef ALPAKA_SPELLING

    namespace detail
    {
        using Backends = TagList<
            TagEntryCpuSerial,
            TagEntryCpuThreads,
            TagEntryCpuTbbBlocks,
            TagEntryCpuOmp2Blocks,
            TagEntryCpuOmp2Threads,
            TagEntryGpuCudaRt,
            TagEntryGpuHipRt,
            TagEntryGpuEmu>;
    } // namespace detail

    //! A `std::tuple` of the tags of all back-ends, enabled or not.
    using AccTags = detail::Backends::All;
    //! A `std::tuple` of the tags of the back-ends that are compiled in.
    using EnabledAccTags = detail::Backends::Enabled;

    //! The fastest enabled back-end.
    using DefaultTag = decltype(detail::bestOf(static_cast<EnabledAccTags*>(nullptr)));

    //! Its `value` tells whether the tag's back-end is compiled in. Leave `TEnabled` out: it keeps the one-definition
    //! rule between files that enable different back-ends.
    template<typename TTag, typename TEnabled = EnabledAccTags>
    struct AccIsEnabled : std::bool_constant<detail::isAmong<TTag, TEnabled>>
    {
    };
} // namespace alpaka

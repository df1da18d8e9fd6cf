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
    struct Tag##name                                                                                \
    {                                                                                               \
        static constexpr int defaultRank = rank;                                                    \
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
    ALPAKA_TAG(CpuSerial,      ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED,     4)
    ALPAKA_TAG(CpuThreads,     ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED, 2)
    ALPAKA_TAG(CpuTbbBlocks,   ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED,     5)
    ALPAKA_TAG(CpuOmp2Blocks,  ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED,    6)
    ALPAKA_TAG(CpuOmp2Threads, ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED,    3)
    ALPAKA_TAG(GpuCudaRt,      ALPAKA_ACC_GPU_CUDA_ENABLED,            8)
    ALPAKA_TAG(GpuHipRt,       ALPAKA_ACC_GPU_HIP_ENABLED,             7)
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

    using AccTags = detail::Backends::All;
    using EnabledAccTags = detail::Backends::Enabled;

    //! The fastest enabled back-end.
    using DefaultTag = decltype(detail::bestOf(static_cast<EnabledAccTags*>(nullptr)));

    //! `TEnabled` keeps the one-definition rule between files that enable different back-ends.
    template<typename TTag, typename TEnabled = EnabledAccTags>
    struct AccIsEnabled : std::bool_constant<detail::isAmong<TTag, TEnabled>>
    {
    };
} // namespace alpaka

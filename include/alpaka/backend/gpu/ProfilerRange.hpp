#pragma once

#include "alpaka/model/Profiler.hpp"
#include "alpaka/target/TypeName.hpp"

//! 1 puts each launch of a GPU back-end into an NVTX range that has the kernel's name, and each ProfileRegion.
#ifndef ALPAKA_NVTX
#    define ALPAKA_NVTX 0
#endif

#if ALPAKA_NVTX
#    include <nvtx3/nvToolsExt.h>
#endif

namespace alpaka::detail
{
    //! With ALPAKA_NVTX, a range on the calling thread while it lives.
    class NvtxRange
    {
    public:
        explicit NvtxRange([[maybe_unused]] std::string_view name)
        {
#if ALPAKA_NVTX
            nvtxRangePushA(std::string(name).c_str());
#endif
        }

        NvtxRange(NvtxRange const&) = delete;
        auto operator=(NvtxRange const&) -> NvtxRange& = delete;

#if ALPAKA_NVTX
        ~NvtxRange()
        {
            nvtxRangePop();
        }
#else
        ~NvtxRange() = default;
#endif
    };

    //! Returns `launch()`. With ALPAKA_NVTX it runs in a range named after the launch's label, or else after `TKernel`.
    template<typename TKernel, typename TLaunch>
    auto inProfilerRange([[maybe_unused]] Activity const& activity, TLaunch const& launch)
    {
#if ALPAKA_NVTX
        static auto const* const name = new std::string(typeName<TKernel>());
        NvtxRange const range(activity.kind == Activity::Kind::label ? activity.name : std::string_view(*name));
#endif
        return launch();
    }
} // namespace alpaka::detail

#pragma once

#include "alpaka/model/Profiler.hpp"
#include "alpaka/target/TypeName.hpp"

#ifndef ALPAKA_NVTX
//! Define it as 1 in every file to put each GPU launch and each `ProfileRegion` into an NVTX range. A launch's range
//! has the kernel's label or type as its name. In a graph the ranges mark the recording, not the runs. It needs the
//! CUDA toolkit's `<nvtx3/nvToolsExt.h>`, and `-ldl` before glibc 2.34.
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

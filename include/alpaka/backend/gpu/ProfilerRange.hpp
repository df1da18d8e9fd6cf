#pragma once

#include "alpaka/core/TypeName.hpp"
#include "alpaka/model/Profiler.hpp"

//! 1 puts each launch of a GPU back-end into an NVTX range that has the kernel's name.
#ifndef ALPAKA_NVTX
#    define ALPAKA_NVTX 0
#endif

#if ALPAKA_NVTX
#    include <nvtx3/nvToolsExt.h>
#endif

namespace alpaka::detail
{
    //! Returns `launch()`. With ALPAKA_NVTX it runs in a range named after the launch's label, or else after `TKernel`.
    template<typename TKernel, typename TLaunch>
    auto inProfilerRange([[maybe_unused]] Activity const& activity, TLaunch const& launch)
    {
#if ALPAKA_NVTX
        struct Pop
        {
            ~Pop()
            {
                nvtxRangePop();
            }
        };

        static auto const* const name = new std::string(typeName<TKernel>());
        nvtxRangePushA(activity.kind == Activity::Kind::label ? std::string(activity.name).c_str() : name->c_str());
        Pop const pop;
#endif
        return launch();
    }
} // namespace alpaka::detail

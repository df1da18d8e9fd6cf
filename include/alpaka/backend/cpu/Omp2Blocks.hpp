#pragma once

#include "alpaka/backend/cpu/OneThread.hpp"
#include "alpaka/backend/cpu/OverOpenMp.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuOmp2Blocks, detail::OverOpenMp, detail::OneThread);
} // namespace alpaka

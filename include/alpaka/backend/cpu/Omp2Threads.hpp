#pragma once

#include "alpaka/backend/cpu/ManyThreads.hpp"
#include "alpaka/backend/cpu/OverOpenMp.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuOmp2Threads, detail::OverOpenMp, detail::ManyThreads);
} // namespace alpaka

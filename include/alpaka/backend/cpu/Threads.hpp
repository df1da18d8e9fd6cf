#pragma once

#include "alpaka/backend/cpu/ManyThreads.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuThreads, detail::InTurn, detail::ManyThreads);
} // namespace alpaka

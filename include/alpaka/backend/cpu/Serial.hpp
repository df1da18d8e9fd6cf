#pragma once

#include "alpaka/backend/cpu/OneThread.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuSerial, detail::InTurn, detail::OneThread);
} // namespace alpaka

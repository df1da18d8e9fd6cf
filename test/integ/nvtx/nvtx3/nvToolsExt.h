#pragma once

// A stand-in for NVIDIA's header. Main.cpp defines both.
auto nvtxRangePushA(char const* name) -> int;
auto nvtxRangePop() -> int;

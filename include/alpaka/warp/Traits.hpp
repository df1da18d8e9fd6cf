#pragma once

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/kernel/Warp.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

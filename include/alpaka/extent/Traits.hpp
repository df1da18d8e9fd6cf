#pragma once

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/model/HostDevice.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

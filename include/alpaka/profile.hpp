#pragma once

// Include this in any one file of a program, and the environment variable ALPAKA_PROFILE reports where its time went.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/profile/Region.hpp"
#include "alpaka/ext/profile/Start.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

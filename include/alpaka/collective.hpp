#pragma once

// A block for each index, and what a block's or a warp's threads compute together. Not in alpaka.hpp: the vendors'
// libraries are slow to compile.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/collective/Block.hpp"
#include "alpaka/ext/collective/BlockLoops.hpp"
#include "alpaka/ext/collective/ForEachBlock.hpp"
#include "alpaka/ext/collective/PerIndex.hpp"
#include "alpaka/ext/collective/Warp.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

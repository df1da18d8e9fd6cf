#pragma once

//! @file
//! A block of threads for each index, and what the threads of a block or a warp compute together. They are not in
//! `alpaka.hpp`, because the vendors' libraries are slow to compile.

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

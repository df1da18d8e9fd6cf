#pragma once

// Reductions, scatters, selection, scans and sorts. Not in alpaka.hpp: the vendors' libraries are slow to compile.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/algo/Reduce.hpp"
#include "alpaka/algo/Scan.hpp"
#include "alpaka/algo/Scatter.hpp"
#include "alpaka/algo/Select.hpp"
#include "alpaka/algo/Sort.hpp"
#include "alpaka/alpaka.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

#pragma once

// Reductions, scatters, selection, scans and sorts. Not in alpaka.hpp: the vendors' libraries are slow to compile.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/algorithm/Reduce.hpp"
#include "alpaka/ext/algorithm/Scan.hpp"
#include "alpaka/ext/algorithm/Scatter.hpp"
#include "alpaka/ext/algorithm/Select.hpp"
#include "alpaka/ext/algorithm/Sort.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

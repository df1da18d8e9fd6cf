#pragma once

//! @file
//! Reductions, scatters, selection, scans and sorts, which host code calls. They are not in `alpaka.hpp`, because the
//! vendors' libraries are slow to compile.
//!
//! Each algorithm throws as a launch does, and also if it cannot get its temporary memory. One that waits for its queue
//! throws what `wait` throws. It also throws during `record`, and inside a task of its own non-blocking queue. On a
//! blocking GPU queue an algorithm waits only once, at its end.
//!
//! An algorithm takes all its temporary memory before it writes. The emulator and non-blocking CPU queues start its
//! passes only once all are queued. So a failure to allocate leaves the data as it was, unless on a real GPU the host's
//! heap runs out between two passes.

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

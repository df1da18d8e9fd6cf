#pragma once

//! @file
//! Include this in any one file of a program, and the environment variable `ALPAKA_PROFILE` reports where its time
//! went. The value `1` asks for a table on standard error, and `NAME.json` for a trace in Chrome's format.
//!
//! - Work counts once it has ended without an exception, and not at all within the program's own stream capture.
//! - Each pass of an algorithm counts as a call, in a row such as `scan` or `reorder`. One algorithm may use several.
//! - Peak memory is what the library has allocated, including what its pool keeps.
//! - A trace has the first million events; the table counts all. If the trace cannot be written, the table is printed.
//! - Processes that share a file name leave the trace of the last one to exit. A forked child reports nothing.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/profile/Region.hpp"
#include "alpaka/ext/profile/Start.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

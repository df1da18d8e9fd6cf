#pragma once

//! @file
//! Arrays of structs whose layout can be switched, and that grow, shrink and are reordered. It includes the algorithms,
//! and so is no part of `alpaka.hpp`.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/algorithm.hpp"
#include "alpaka/ext/records/Growth.hpp"
#include "alpaka/ext/records/Reorder.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

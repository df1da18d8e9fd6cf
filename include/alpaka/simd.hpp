#pragma once

//! @file
//! Explicit SIMD: kernels over several neighbouring indices at once, with vector math and random numbers. Host code
//! calls `forEachSimd`. The rest works in every kernel, and on the host.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/simd/ForEach.hpp"
#include "alpaka/ext/simd/Gather.hpp"
#include "alpaka/ext/simd/Math.hpp"
#include "alpaka/ext/simd/Memory.hpp"
#include "alpaka/ext/simd/Random.hpp"
#include "alpaka/ext/simd/Sum.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

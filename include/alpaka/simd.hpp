#pragma once

// Explicit SIMD: kernels over several neighbouring indices at once, with vector math and random numbers.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/simd/ForEach.hpp"
#include "alpaka/simd/Gather.hpp"
#include "alpaka/simd/Math.hpp"
#include "alpaka/simd/Memory.hpp"
#include "alpaka/simd/Random.hpp"
#include "alpaka/simd/Sum.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

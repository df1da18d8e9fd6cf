#pragma once

//! @file
//! The core of the library: shapes, devices, queues, memory, launches, graphs, what kernels call, and the traits.
//! Each other header that programs include, such as `<alpaka/algorithm.hpp>`, includes this one.

// In a module's interface, g++ would warn that it cannot export the library's options for its optimiser.
#if defined(__cpp_modules) && !defined(__clang__) && __INCLUDE_LEVEL__ > 0
#    pragma GCC system_header
#endif

#include "alpaka/core/HideMacros.inc"
// These two have the commonest errors, before which compilers list the chain of includes. Here it is short.
#include "alpaka/mem/accessor/Indexing.hpp"
// This comment keeps the formatter from sorting them.
#include "alpaka/launch/KernelArg.hpp"
// The macros stay hidden to the end of this file.
#include "alpaka/backend/Enabled.hpp"
#include "alpaka/backend/cpu/OmpSchedule.hpp"
#include "alpaka/compat/BackendNames.hpp"
#include "alpaka/compat/Buffers.hpp"
#include "alpaka/compat/DevGlobal.hpp"
#include "alpaka/compat/Indices.hpp"
#include "alpaka/compat/Numbers.hpp"
#include "alpaka/compat/Transform.hpp"
#include "alpaka/compat/Utilities.hpp"
#include "alpaka/compat/WorkDiv.hpp"
#include "alpaka/core/Extremes.hpp"
#include "alpaka/core/VecArithmetic.hpp"
#include "alpaka/kernel/Atomics.hpp"
#include "alpaka/kernel/Bits.hpp"
#include "alpaka/kernel/Block.hpp"
#include "alpaka/kernel/Ranges.hpp"
#include "alpaka/kernel/Warp.hpp"
#include "alpaka/kernel/math/Functions.hpp"
#include "alpaka/kernel/rand/Distributions.hpp"
#include "alpaka/launch/Bundle.hpp"
#include "alpaka/launch/Constant.hpp"
#include "alpaka/launch/Exec.hpp"
#include "alpaka/launch/ForEach.hpp"
#include "alpaka/launch/Fused.hpp"
#include "alpaka/launch/Graph.hpp"
#include "alpaka/launch/Scratch.hpp"
#include "alpaka/launch/SharedView.hpp"
#include "alpaka/launch/Texture.hpp"
#include "alpaka/launch/Transform.hpp"
#include "alpaka/launch/ValidWorkDiv.hpp"
#include "alpaka/mem/accessor/Pack.hpp"
#include "alpaka/mem/buffer/Arena.hpp"
#include "alpaka/mem/buffer/HostMirror.hpp"
#include "alpaka/mem/buffer/MakeBuf.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/mem/view/Modes.hpp"
#include "alpaka/mem/view/Origin.hpp"
#include "alpaka/mem/view/Reinterpret.hpp"
#include "alpaka/mem/view/Slice.hpp"
#include "alpaka/mem/view/SubView.hpp"
#include "alpaka/model/Containers.hpp"
#include "alpaka/model/Mdspan.hpp"
#include "alpaka/target/Platform.hpp"

#if defined(ALPAKA_USE_MDSPAN)
#    include "alpaka/compat/GetMdSpan.hpp"
#endif

// Existing programs count on these.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

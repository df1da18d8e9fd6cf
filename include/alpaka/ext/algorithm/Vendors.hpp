#pragma once

// The one list of what back-ends add to the algorithms: hooks, and the vendors' libraries.

#include "alpaka/backend/cuda/Algorithms.hpp"
#include "alpaka/backend/hip/Algorithms.hpp"
#include "alpaka/ext/algorithm/host/Hooks.hpp"

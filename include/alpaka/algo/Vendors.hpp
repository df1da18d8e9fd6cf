#pragma once

// The one list of what back-ends add to the algorithms: hooks, and the vendors' libraries.

#include "alpaka/algo/host/Hooks.hpp"
#include "alpaka/algo/vendor/Cub.hpp"
#include "alpaka/algo/vendor/RocPrim.hpp"

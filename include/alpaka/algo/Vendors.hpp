#pragma once

// The one list of the vendors' libraries.

#include "alpaka/algo/vendor/Cub.hpp"
#include "alpaka/algo/vendor/RocPrim.hpp"

#pragma once

// Reductions, selection, scans and sorts. Not part of alpaka.hpp, because the vendors' libraries are slow to compile.

#include "alpaka/algo/Reduce.hpp"
#include "alpaka/algo/Scan.hpp"
#include "alpaka/algo/Select.hpp"
#include "alpaka/algo/Sort.hpp"
#include "alpaka/alpaka.hpp"

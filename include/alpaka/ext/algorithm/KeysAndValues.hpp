#pragma once

#include "alpaka/ext/algorithm/Arrays.hpp"

#pragma once

#include "alpaka/alpaka.hpp"
#include "alpaka/compat/Examples.hpp"

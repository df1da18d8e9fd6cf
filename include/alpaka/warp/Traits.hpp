#pragma once

#include "alpaka/kernel/Warp.hpp"

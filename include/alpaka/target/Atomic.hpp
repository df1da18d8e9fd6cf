#pragma once

#include "alpaka/core/Atomic.hpp"

#pragma once

#include "alpaka/kernel/Bits.hpp"

#pragma once

#include "alpaka/kernel/Accelerator.hpp"

#pragma once

#include "alpaka/kernel/rand/Philox.hpp"

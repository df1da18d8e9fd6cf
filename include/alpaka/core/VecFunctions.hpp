#pragma once

#include "alpaka/core/Vec.hpp"

#pragma once

#include "alpaka/core/Platform.hpp"

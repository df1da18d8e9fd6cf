#pragma once

#include "alpaka/core/Config.hpp"

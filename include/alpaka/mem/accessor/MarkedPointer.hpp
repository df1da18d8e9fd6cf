#pragma once

#include "alpaka/mem/accessor/BasicAccessor.hpp"

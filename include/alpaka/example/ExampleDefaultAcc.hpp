#pragma once

#include "alpaka/compat/Examples.hpp"

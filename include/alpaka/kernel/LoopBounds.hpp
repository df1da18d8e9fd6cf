#pragma once

#include "alpaka/kernel/Box.hpp"

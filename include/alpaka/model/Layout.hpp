#pragma once

#include "alpaka/model/Memory.hpp"

#pragma once

#include "alpaka/backend/gpu/Vendor.hpp"

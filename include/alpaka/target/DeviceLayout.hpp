#pragma once

#include "alpaka/target/NvccChecks.hpp"

#pragma once

#include "alpaka/target/LoadedModules.hpp"

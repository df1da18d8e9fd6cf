#pragma once

#include "alpaka/target/Linkage.hpp"

#pragma once

#include "alpaka/launch/Elements.hpp"

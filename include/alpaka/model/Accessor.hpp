#pragma once

#include "alpaka/model/View.hpp"

#pragma once

#include "alpaka/target/Compiler.hpp"

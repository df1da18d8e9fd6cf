#pragma once

// Views between processes. Not part of alpaka.hpp, because it needs MPI: link the CMake target alpaka::mpi.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/mpi/AllReduce.hpp"
#include "alpaka/ext/mpi/Environment.hpp"
#include "alpaka/ext/mpi/Halo.hpp"
#include "alpaka/ext/mpi/Send.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

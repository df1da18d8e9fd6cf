#pragma once

//! @file
//! Messages and halos between processes. They are not in `alpaka.hpp`, because they need MPI: link the CMake target
//! `alpaka::mpi`.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"
#include "alpaka/ext/mpi/AllReduce.hpp"
#include "alpaka/ext/mpi/Environment.hpp"
#include "alpaka/ext/mpi/Halo.hpp"
#include "alpaka/ext/mpi/Send.hpp"

// This comes last.
#include "alpaka/core/RestoreMacros.inc"

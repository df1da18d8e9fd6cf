// The headers of the enabled back-ends. Serial needs nothing, so it can always be named.
// The headers that each enabled back-end brings. Without `#pragma once`: an opt-in module defines its ALPAKA_USES_...
// macro and includes this again, and so does each header under standalone/ once it has enabled one more back-end.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/cpu/Serial.hpp"

#if defined(ALPAKA_USES_ALGORITHMS)
#    include "alpaka/backend/cpu/Algorithms.hpp"
#endif
#if defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED)
#    include "alpaka/backend/cpu/Threads.hpp"
#endif
#if defined(ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED)
#    include "alpaka/backend/cpu/TbbBlocks.hpp"
#endif
#if defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED)
#    include "alpaka/backend/cpu/Omp2Blocks.hpp"
#endif
#if defined(ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED)
#    include "alpaka/backend/cpu/Omp2Threads.hpp"
#endif

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
#    include "alpaka/backend/cuda/Cuda.hpp"
#    if defined(ALPAKA_USES_ALGORITHMS)
#        include "alpaka/backend/cuda/Algorithms.hpp"
#    endif
#    if defined(ALPAKA_USES_COLLECTIVES)
#        include "alpaka/backend/cuda/Collectives.hpp"
#    endif
#    if defined(ALPAKA_USES_MPI)
#        include "alpaka/backend/gpu/Mpi.hpp"
#    endif
#endif

#if defined(ALPAKA_ACC_GPU_HIP_ENABLED)
#    include "alpaka/backend/hip/Hip.hpp"
#    if defined(ALPAKA_USES_ALGORITHMS)
#        include "alpaka/backend/hip/Algorithms.hpp"
#    endif
#    if defined(ALPAKA_USES_COLLECTIVES)
#        include "alpaka/backend/hip/Collectives.hpp"
#    endif
#    if defined(ALPAKA_USES_MPI)
#        include "alpaka/backend/gpu/Mpi.hpp"
#    endif
#endif

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include "alpaka/backend/emu/Emu.hpp"
#endif

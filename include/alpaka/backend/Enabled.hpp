// The headers that each enabled back-end brings. Without `#pragma once`: an opt-in module defines its ALPAKA_USES_...
// macro and includes this again, and so does each header under standalone/ once it has enabled one more back-end.

#include "alpaka/backend/Tags.hpp"

// The serial back-end exists in every build.
#if !defined(ALPAKA_DECLARED_CPU_SERIAL)
#    define ALPAKA_DECLARED_CPU_SERIAL
#    include "alpaka/backend/cpu/OneThread.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuSerial, detail::InTurn, detail::OneThread);
} // namespace alpaka
#endif

#if defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED) && !defined(ALPAKA_DECLARED_CPU_THREADS)
#    define ALPAKA_DECLARED_CPU_THREADS
#    include "alpaka/backend/cpu/ManyThreads.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuThreads, detail::InTurn, detail::ManyThreads);
} // namespace alpaka
#endif

#if defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED) && !defined(ALPAKA_DECLARED_CPU_OMP2_BLOCKS)
#    define ALPAKA_DECLARED_CPU_OMP2_BLOCKS
#    include "alpaka/backend/cpu/OneThread.hpp"
#    include "alpaka/backend/cpu/OverOpenMp.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuOmp2Blocks, detail::OverOpenMp, detail::OneThread);
} // namespace alpaka
#endif

#if defined(ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED) && !defined(ALPAKA_DECLARED_CPU_OMP2_THREADS)
#    define ALPAKA_DECLARED_CPU_OMP2_THREADS
#    include "alpaka/backend/cpu/ManyThreads.hpp"
#    include "alpaka/backend/cpu/OverOpenMp.hpp"

namespace alpaka
{
    ALPAKA_CPU_BACKEND(CpuOmp2Threads, detail::OverOpenMp, detail::ManyThreads);
} // namespace alpaka
#endif

#if defined(ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED)
#    include "alpaka/backend/cpu/TbbBlocks.hpp"
#endif

#if defined(ALPAKA_USES_ALGORITHMS)
#    include "alpaka/backend/cpu/Algorithms.hpp"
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

// The headers of the enabled back-ends. Serial needs nothing, so it can always be named.
// Without `#pragma once`: each header under standalone/ enables one more back-end, and then includes this again.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/cpu/Serial.hpp"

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
#endif
#if defined(ALPAKA_ACC_GPU_HIP_ENABLED)
#    include "alpaka/backend/hip/Hip.hpp"
#endif
#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include "alpaka/backend/emu/Emu.hpp"
#endif

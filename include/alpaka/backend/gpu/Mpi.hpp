#pragma once

// Asking Open MPI or MPICH whether it takes the memory of CUDA or HIP. Their headers come first.

#include "alpaka/backend/Hooks.hpp"
#include "alpaka/backend/gpu/Device.hpp"

namespace alpaka
{
    struct ApiCudaRt;
    struct ApiHipRt;
} // namespace alpaka

#define ALPAKA_MPI_SUPPORT(TApi, answer) \
    template<>                           \
    struct MpiSupport<DevGpu<TApi>>      \
    {                                    \
        static auto ask() -> bool        \
        {                                \
            return answer;               \
        }                                \
    }

namespace alpaka::detail
{
#if defined(OMPI_HAVE_MPI_EXT_CUDA)
    ALPAKA_MPI_SUPPORT(ApiCudaRt, MPIX_Query_cuda_support() == 1);
#endif
#if defined(OMPI_HAVE_MPI_EXT_ROCM)
    ALPAKA_MPI_SUPPORT(ApiHipRt, MPIX_Query_rocm_support() == 1);
#endif

#if defined(MPIX_GPU_SUPPORT_CUDA) && defined(MPIX_GPU_SUPPORT_HIP)
    inline auto mpichSupportsMemoryOf(int vendor) -> bool
    {
        int supported = 0;
        return MPIX_GPU_query_support(vendor, &supported) == MPI_SUCCESS && supported != 0;
    }

    ALPAKA_MPI_SUPPORT(ApiCudaRt, mpichSupportsMemoryOf(MPIX_GPU_SUPPORT_CUDA));
    ALPAKA_MPI_SUPPORT(ApiHipRt, mpichSupportsMemoryOf(MPIX_GPU_SUPPORT_HIP));
#endif
} // namespace alpaka::detail

#undef ALPAKA_MPI_SUPPORT

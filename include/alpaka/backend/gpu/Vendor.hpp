#pragma once

// What the tables of CUDA and HIP need beyond the shared back-end.

#include "alpaka/backend/gpu/Runtime.hpp"
#include "alpaka/backend/gpu/copy/DenseUpload.hpp"
#include "alpaka/launch/Texture.hpp"

namespace alpaka::detail
{
    //! `type` is the runtime table whose calls return a `TStatus`.
    template<typename TStatus>
    struct ApiOfStatus;

    template<typename TStatus>
    void checkVendorCall(TStatus status, char const* call)
    {
        detail::check<typename ApiOfStatus<TStatus>::type>(status, "run ", call);
    }
} // namespace alpaka::detail

//! Throws an `alpaka::Error` if a call of the CUDA or HIP runtime fails.
#define ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(...) ::alpaka::detail::checkVendorCall((__VA_ARGS__), #__VA_ARGS__)

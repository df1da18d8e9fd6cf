#pragma once

// What the tables of CUDA and HIP need beyond the shared back-end.

#include "alpaka/backend/gpu/Runtime.hpp"
#include "alpaka/launch/Texture.hpp"

namespace alpaka::detail
{
    //! The texels that texture units read. Any other type is sampled by computation.
    template<typename T>
    concept HardwareTexel = std::is_same_v<T, float> || std::is_same_v<T, std::int8_t>
        || std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::int16_t> || std::is_same_v<T, std::uint16_t>
        || std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::uint32_t>;

    //! `type` is the runtime table whose calls return a `TStatus`.
    template<typename TStatus>
    struct ApiOfStatus;

    template<typename TStatus>
    void checkVendorCall(TStatus status, char const* call)
    {
        check<typename ApiOfStatus<TStatus>::type>(status, "run ", call);
    }
} // namespace alpaka::detail

//! Throws an `alpaka::Error` if a call of the CUDA or HIP runtime fails.
#define ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(...) ::alpaka::detail::checkVendorCall((__VA_ARGS__), #__VA_ARGS__)

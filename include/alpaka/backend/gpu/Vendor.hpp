#pragma once

// What the tables of CUDA and HIP need beyond the shared back-end.

#include "alpaka/backend/gpu/Runtime.hpp"
#include "alpaka/launch/Texture.hpp"
#include "alpaka/mem/view/Reinterpret.hpp"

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

    //! A 1-D queue-ordered buffer that receives the elements of `source` in row-major order, with no padding.
    template<typename TQueue, typename TSource>
    auto uploadDensely(TQueue const& queue, TSource&& source)
    {
        auto const extents = castVec<std::size_t>(alpaka::getExtents(source));
        auto dense = alpaka::allocAsyncBuf<std::remove_const_t<Elem<TSource>>>(queue, extents.prod());
        alpaka::memcpy(queue, alpaka::reshape(dense, extents), std::forward<TSource>(source));
        return dense;
    }
} // namespace alpaka::detail

//! Throws an `alpaka::Error` if a call of the CUDA or HIP runtime fails.
#define ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(...) ::alpaka::detail::checkVendorCall((__VA_ARGS__), #__VA_ARGS__)

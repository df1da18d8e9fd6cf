#pragma once

// Type names and errors from kernels, under the names that existing programs use.

#include "alpaka/core/Error.hpp"
#include "alpaka/target/TypeName.hpp"

namespace alpaka::core
{
    //! The readable name of `T`.
    template<typename T>
    inline std::string const demangled = alpaka::detail::typeName<T>();
} // namespace alpaka::core

namespace alpaka::detail
{
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TText>
    [[noreturn, gnu::cold]] ALPAKA_FN_HOST_ACC ALPAKA_FN_OUTLINED void throwFromKernel(TText text)
    {
#if ALPAKA_DEVICE_PASS
        detail::fail(text);
#else
        throw Error(text);
#endif
    }
} // namespace alpaka::detail

//! Ends a kernel. On a CPU, the launch or the next `wait` throws an `Error` with this text. A GPU prints it and traps.
#define ALPAKA_THROW_ACC(text) ::alpaka::detail::throwFromKernel(text)

#pragma once

// The intrinsics of AMD's GPUs.

#include "alpaka/target/intrinsics/CudaOrHip.hpp"

#if defined(__HIP_DEVICE_COMPILE__)
namespace alpaka::detail
{
    struct ThisTarget : CudaOrHip
    {
        static constexpr std::size_t wideMoveAlignment = 1;

        template<typename TError, bool NamesKernel>
        [[noreturn]] ALPAKA_FN_HOT static void fail(Text& text)
        {
            detail::printWithPlace<NamesKernel>(text);
            __builtin_trap();
        }

        using CudaOrHip::atomic;

        //! AMD's instruction does not work on host memory, so `atomicAdd` of floats is a compare-and-swap loop.
        template<std::floating_point T>
        ALPAKA_FN_HOT static auto atomic(AtomicAddInDeviceMemory const& /*operation*/, T* target, T value) -> T
        {
            return ::unsafeAtomicAdd(target, value);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto readImmutable(T const* source) -> T
        {
            return *source;
        }
    };
} // namespace alpaka::detail
#endif

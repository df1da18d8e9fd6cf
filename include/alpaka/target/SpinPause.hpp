#pragma once

namespace alpaka::detail
{
    //! Tells a host processor that the calling thread is polling, so that it leaves the core to its other threads.
    inline void spinPause()
    {
#if defined(__x86_64__)
        asm volatile("pause");
#elif defined(__aarch64__)
        asm volatile("yield");
#endif
    }
} // namespace alpaka::detail

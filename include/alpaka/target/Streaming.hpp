#pragma once

// Stores that bypass the cache, and so save reading a line that is about to be overwritten.

#include "alpaka/target/Caches.hpp"
#include "alpaka/target/Compiler.hpp"
#include "alpaka/target/Linkage.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
#if defined(__x86_64__) && !ALPAKA_DEVICE_COMPILER
    struct Streaming
    {
        static constexpr bool exists = true;

        //! Whether a loop over that many bytes would evict its own output before anything could read it.
        static auto paysFor(std::size_t bytes, std::size_t threads) -> bool
        {
            auto const cacheBytes = Caches::ofThisMachine().shared;
            // A processor made of chiplets reports the sum of their caches, of which a thread fills only one.
            constexpr std::size_t mostPerThread = 32 << 20;
            return cacheBytes != 0 && (bytes / 2 > cacheBytes || bytes / 2 > threads * mostPerThread);
        }

        //! Copies one cache line. `to` and `from` must be aligned to one.
        ALPAKA_FN_INLINE static void storeLine(void* to, void const* from)
        {
#    if defined(__AVX__)
            using Chunk [[gnu::vector_size(32), gnu::may_alias]] = long long;
#        define ALPAKA_STREAMING_MOVE "vmovntdq"
#    else
            using Chunk [[gnu::vector_size(16), gnu::may_alias]] = long long;
#        define ALPAKA_STREAMING_MOVE "movntdq"
#    endif
            for(std::size_t i = 0; i != cacheLineBytes / sizeof(Chunk); ++i)
                asm(ALPAKA_STREAMING_MOVE " {%1, %0|%0, %1}"
                    : "=m"(static_cast<Chunk*>(to)[i])
                    : "x"(static_cast<Chunk const*>(from)[i]));
#    undef ALPAKA_STREAMING_MOVE
        }

        //! Call it before signalling another thread: streaming stores are not otherwise ordered with later stores.
        ALPAKA_FN_INLINE static void finish()
        {
            asm volatile("sfence" ::: "memory");
        }
    };
#else
    struct Streaming
    {
        static constexpr bool exists = false;
    };
#endif
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

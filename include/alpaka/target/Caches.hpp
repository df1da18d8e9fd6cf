#pragma once

// The sizes of the processor's caches.

#include <cstddef>

#if __has_include(<unistd.h>)
#    include <unistd.h>
#endif

namespace alpaka::detail
{
    //! In bytes. The defaults are for a system that does not tell.
    struct Caches
    {
        //! The largest that a core has to itself.
        std::size_t own = std::size_t{512} << 10U;
        //! The last level, of all cores together.
        std::size_t shared = 0;

        //! Tests may change it while nothing runs.
        static auto ofThisMachine() -> Caches&
        {
            static Caches caches = []
            {
                Caches found;
#if defined(_SC_LEVEL2_CACHE_SIZE) && defined(_SC_LEVEL3_CACHE_SIZE)
                if(long const bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0)
                    found.own = static_cast<std::size_t>(bytes);
                if(long const bytes = sysconf(_SC_LEVEL3_CACHE_SIZE); bytes > 0)
                    found.shared = static_cast<std::size_t>(bytes);
#endif
                return found;
            }();
            return caches;
        }
    };
} // namespace alpaka::detail

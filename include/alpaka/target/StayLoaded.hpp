#pragma once

// A shared library that includes this stays in memory after `dlclose`, as if linked with `-z nodelete`. Its code may
// be a buffer's deleter, a queued task, a thread or an exception's destructor for as long as the process lives.

// Only position-independent code can become a shared library.
#if defined(__PIC__) && !defined(__PIE__)
#    include <dlfcn.h>

namespace alpaka::detail
{
    //! Hidden, like the variable below, so that each library has its own.
    __attribute__((visibility("hidden"))) inline auto keepThisLibraryLoaded() noexcept -> bool
    {
        static char const inThisLibrary = 0;
        Dl_info library{};
        if(dladdr(&inThisLibrary, &library) == 0)
            return false;
        if(dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) != nullptr)
            return true;
        // This is the program itself. Its next `dlerror` must not report our call.
        static_cast<void>(dlerror()); // NOLINT(concurrency-mt-unsafe)
        return false;
    }

    //! Set while the library loads: later, a queue's thread could block on the loader's lock.
    __attribute__((visibility("hidden"))) inline bool const thisLibraryStaysLoaded = detail::keepThisLibraryLoaded();
} // namespace alpaka::detail
#endif

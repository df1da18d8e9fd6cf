#pragma once

// The program and its shared libraries as the loader sees them: `ElfW(Phdr)`, `dl_phdr_info` and `dl_iterate_phdr`,
// without the thousands of short macros of <link.h>. Systems with another format than ELF list none.

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::elf
{
    inline constexpr std::uint32_t loadedSegment = 1;
    inline constexpr std::uint32_t noteSegment = 4;
    inline constexpr std::uint32_t threadLocalSegment = 7;
    inline constexpr std::uint32_t writableFlag = 2;

    struct Segment
    {
        std::uint32_t type;
#if __SIZEOF_POINTER__ == 8
        std::uint32_t flags;
#endif
        std::uintptr_t fileOffset;
        std::uintptr_t address;
        std::uintptr_t physicalAddress;
        std::uintptr_t fileBytes;
        std::uintptr_t bytes;
#if __SIZEOF_POINTER__ == 4
        std::uint32_t flags;
#endif
        std::uintptr_t alignment;
    };

    struct Module
    {
        std::uintptr_t base;
        char const* path;
        Segment const* segments;
        std::uint16_t segmentCount;
        unsigned long long loads;
        unsigned long long unloads;
        std::size_t threadLocalsId;
        //! The calling thread's copy of the thread-local segment. May be null until the thread has used it.
        void* threadLocals;
    };

#if defined(__ELF__)
    inline constexpr bool listsModules = true;

    //! Calls `visit(module, its size, data)` in the order of loading, until that returns something other than 0.
    __attribute__((visibility("default"))) auto forEachModule(int (*visit)(Module*, std::size_t, void*), void* data)
        -> int __asm__("dl_iterate_phdr");
#else
    inline constexpr bool listsModules = false;

    inline auto forEachModule(int (* /*visit*/)(Module*, std::size_t, void*), void* /*data*/) -> int
    {
        return 0;
    }
#endif
} // namespace alpaka::detail::elf

// A shared library that includes this stays in memory after `dlclose`, as if linked with `-z nodelete`. Its code may
// be a buffer's deleter, a queued task, a thread or an exception's destructor for as long as the process lives. Only
// position-independent code can become a shared library.
#if defined(__PIC__) && !defined(__PIE__) && __has_include(<dlfcn.h>)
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

#pragma once

// The program and its shared libraries as the loader sees them: `ElfW(Phdr)`, `dl_phdr_info` and `dl_iterate_phdr`,
// without the thousands of short macros of <link.h>.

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

    //! Calls `visit(module, its size, data)` in the order of loading, until that returns something other than 0.
    __attribute__((visibility("default"))) auto forEachModule(int (*visit)(Module*, std::size_t, void*), void* data)
        -> int __asm__("dl_iterate_phdr");
} // namespace alpaka::detail::elf

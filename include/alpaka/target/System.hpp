#pragma once

// What the library asks of the operating system beyond POSIX: Linux's answer, and beside it one that holds anywhere.

#include "alpaka/target/Config.hpp"

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

namespace alpaka::detail::system
{
    //! So many pages in bytes, or as many as a process can address.
    inline auto bytesOfPages(long pages) -> std::size_t
    {
        auto const bytes = static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
        return bytes > SIZE_MAX ? SIZE_MAX : static_cast<std::size_t>(bytes);
    }

    inline auto memoryBytes() -> std::size_t
    {
        return system::bytesOfPages(sysconf(_SC_PHYS_PAGES));
    }

#if defined(__linux__)
    //! Reads `value` from the first line of the file that has this `scanf` format. Without one, it stays as it is.
    ALPAKA_FN_RARE void scanFile(char const* path, char const* format, void* value) noexcept
    {
        if(std::FILE* const file = std::fopen(path, "re"))
        {
            char line[256];
            while(std::fgets(line, sizeof line, file) != nullptr && std::sscanf(line, format, value) != 1)
            {
            }
            std::fclose(file);
        }
    }

    inline auto processorName() -> std::string
    {
        char model[128] = "CPU";
        system::scanFile("/proc/cpuinfo", "model name : %127[^\n]", model);
        std::string text = model;
        return text.erase(text.find_last_not_of(' ') + 1);
    }

    inline auto freeMemoryBytes() -> std::size_t
    {
        return system::bytesOfPages(sysconf(_SC_AVPHYS_PAGES));
    }

    inline auto mostMappings() noexcept -> std::size_t
    {
        std::size_t count = 65530;
        system::scanFile("/proc/sys/vm/max_map_count", "%zu", &count);
        return count;
    }

    //! `MAP_STACK`, the flag of `mmap` that keeps huge pages out of a stack.
    inline constexpr int stackMapping = 0x20000;

    inline auto mayHaveOtherThreads() noexcept -> bool
    {
        int threads = 0;
        system::scanFile("/proc/self/status", "Threads: %d", &threads);
        return threads != 1;
    }

    //! `madvise`, declared here because <sys/mman.h> defines macros with common names.
    __attribute__((visibility("default"))) auto adviseMemory(void* first, std::size_t bytes, int advice) noexcept
        -> int ALPAKA_C_NAME("madvise");

    //! Only a hint: a system without huge pages refuses it.
    inline void askForHugePages(void* first, std::size_t bytes) noexcept
    {
        constexpr int wantHugePages = 14;
        system::adviseMemory(first, bytes, wantHugePages);
    }
#else
    inline auto processorName() -> std::string
    {
        return "CPU";
    }

    //! POSIX cannot tell, so all of it counts as free.
    inline auto freeMemoryBytes() -> std::size_t
    {
        return system::memoryBytes();
    }

    inline auto mostMappings() noexcept -> std::size_t
    {
        return 65530;
    }

    inline constexpr int stackMapping = 0;

    inline auto mayHaveOtherThreads() noexcept -> bool
    {
        return true;
    }

    inline void askForHugePages(void* /*first*/, std::size_t /*bytes*/) noexcept
    {
    }
#endif
} // namespace alpaka::detail::system

#pragma once

// Where the host's buffers lie.

#include "alpaka/core/Integers.hpp"
#include "alpaka/model/Profiler.hpp"

#include <new>

namespace alpaka::detail
{
    //! <sys/mman.h> has it too, but also macros with common names.
    __attribute__((visibility("default"))) auto adviseMemory(void* first, std::size_t bytes, int advice) noexcept
        -> int __asm__("madvise");

    //! A block from the heap, whose first element may lie past its start.
    class HeapBlock
    {
    public:
        HeapBlock(std::size_t bytes, std::size_t alignment) : m_boundary(alignment)
        {
            if(bytes < 2 * hugePageBytes)
                return;
            // Within huge pages, the address alone picks the cache set. An odd number of lines, plus a small page,
            // gives each of 64 successive arrays other sets in every cache.
            static std::atomic<std::size_t> earlier{0};
            m_offset = roundUp(earlier++ % 64 * (4096 + 19 * cacheLineBytes), alignment);
            m_boundary = larger(alignment, hugePageBytes);
        }

        //! The first element, or null.
        [[nodiscard]] ALPAKA_FN_OUTLINED auto allocate(std::size_t bytes) const noexcept -> void*
        {
            constexpr int wantHugePages = 14;
            void* const block = ::operator new(m_offset + bytes, std::align_val_t{m_boundary}, std::nothrow);
            if(block == nullptr)
                return nullptr;
            // Only a hint: a system without huge pages refuses it.
            if(m_boundary >= hugePageBytes)
                detail::adviseMemory(block, (m_offset + bytes) / hugePageBytes * hugePageBytes, wantHugePages);
            void* const first = static_cast<std::byte*>(block) + m_offset;
            if(auto* const profiler = detail::activeProfiler())
                profiler->noteAllocation(first, bytes, nullptr, 0);
            return first;
        }

        //! Frees it.
        ALPAKA_FN_OUTLINED void operator()(void* first) const noexcept
        {
            if(auto* const profiler = detail::activeProfiler())
                profiler->noteRelease(first);
            ::operator delete(static_cast<std::byte*>(first) - m_offset, std::align_val_t{m_boundary});
        }

    private:
        static constexpr std::size_t hugePageBytes = std::size_t{2} << 20U;

        std::size_t m_boundary;
        std::size_t m_offset = 0;
    };

    //! Call it when an allocation has failed. Returns whether another attempt is worth it.
    inline auto tryToMakeRoom() -> bool
    {
        auto* const giveBack = detail::services().makeRoom.load();
        if(giveBack != nullptr)
            giveBack();
        return giveBack != nullptr;
    }
} // namespace alpaka::detail

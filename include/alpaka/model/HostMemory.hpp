#pragma once

// The allocation of host buffers.

#include "alpaka/core/Integers.hpp"
#include "alpaka/model/Profiler.hpp"
#include "alpaka/target/System.hpp"

#include <new>

namespace alpaka::detail
{
    //! The allocator and the deleter of one heap block. A block of 4 MiB or more asks for huge pages, and its first
    //! element lies at an offset of less than 330 KiB.
    class HeapBlock
    {
    public:
        HeapBlock(std::size_t bytes, std::size_t alignment) : m_boundary(alignment)
        {
            if(bytes < 2 * hugePageBytes)
                return;
            // Within huge pages, the virtual address alone picks the cache set. Offsets in steps of a small page plus
            // an odd number of lines start each of 64 successive arrays in a different set of every cache.
            static std::atomic<std::size_t> earlier{0};
            m_offset = roundUp(earlier++ % 64 * (4096 + 19 * cacheLineBytes), alignment);
            m_boundary = larger(alignment, hugePageBytes);
        }

        //! Returns the address of the first element, or null if there is no memory.
        [[nodiscard]] ALPAKA_FN_OUTLINED auto allocate(std::size_t bytes) const noexcept -> void*
        {
            void* const block = ::operator new(m_offset + bytes, std::align_val_t{m_boundary}, std::nothrow);
            if(block == nullptr)
                return nullptr;
            if(m_boundary >= hugePageBytes)
                system::askForHugePages(block, (m_offset + bytes) / hugePageBytes * hugePageBytes);
            void* const first = static_cast<std::byte*>(block) + m_offset;
            if(auto* const profiler = detail::activeProfiler())
                profiler->noteAllocation(first, bytes, nullptr, 0);
            return first;
        }

        //! Frees the block, given what `allocate` returned.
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

    //! After a failed allocation, frees the memory that the library keeps for reuse. Returns whether to try again.
    inline auto tryToMakeRoom() -> bool
    {
        auto* const giveBack = detail::services().makeRoom.load();
        if(giveBack != nullptr)
            giveBack();
        return giveBack != nullptr;
    }

    //! `allocate(size)` for `wanted` or, while that fails, for less and less, down to `needed`.
    template<typename TAllocate>
    auto allocateUpTo(std::size_t needed, std::size_t wanted, TAllocate const& allocate)
    {
        for(auto spare = wanted - smaller(wanted, needed);; spare /= 4)
            try
            {
                return allocate(needed + spare);
            }
            catch(Error const&)
            {
                if(spare == 0)
                    throw;
            }
    }
} // namespace alpaka::detail

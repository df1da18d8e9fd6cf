#pragma once

// The memory that a kernel can reach by a variable's name: static and thread-local storage. Compilers take it for
// granted that a restricted pointer does not lead there.
//
// Code can name only the variables of modules that were loaded by the time its own was, and those outlive it. So each
// module keeps its own list, hence the hidden symbols, and no later `dlopen` outdates it.

#include "alpaka/target/Config.hpp"
#include "alpaka/target/LoadedModules.hpp"

namespace alpaka::detail
{
    ALPAKA_FN_RARE auto countModule(elf::Module* /*loaded*/, std::size_t /*bytes*/, void* count) noexcept -> int
    {
        ++*static_cast<std::size_t*>(count);
        return 0;
    }

    ALPAKA_FN_RARE auto countModules() noexcept -> std::size_t
    {
        std::size_t count = 0;
        elf::forEachModule(&countModule, &count);
        return count;
    }

    //! 0 for a launch from a static initialiser that runs before this one.
    __attribute__((visibility("hidden"))) inline std::size_t const modulesAtLoad = detail::countModules();

    //! One thread's list of that memory.
    class NamedStorage
    {
    public:
        __attribute__((visibility("hidden"))) ALPAKA_FN_OUTLINED static auto ofThisThread() noexcept
            -> NamedStorage const&
        {
            thread_local NamedStorage storage;
            if(storage.m_count == 0)
            {
                storage.m_modulesLeft = modulesAtLoad;
                elf::forEachModule(&addModule, &storage);
            }
            return storage;
        }

        //! False only if it is certain that an array with these bytes is no part of a variable that can be named.
        [[nodiscard]] ALPAKA_FN_OUTLINED auto mayHold(std::uintptr_t first, std::size_t bytes) const noexcept -> bool
        {
            for(std::size_t b = 0; b != m_count && m_blocks[b].bytes >= bytes; ++b)
                if(first - m_blocks[b].first < m_blocks[b].bytes)
                    return true;
            return bytes != 0 && bytes <= m_largestUnlisted;
        }

    private:
        struct Block
        {
            std::uintptr_t first;
            std::size_t bytes;
        };

        ALPAKA_FN_RARE static auto addModule(elf::Module* loaded, std::size_t /*bytes*/, void* data) noexcept -> int
        {
            auto& storage = *static_cast<NamedStorage*>(data);
            for(auto const* segment = loaded->segments; segment != loaded->segments + loaded->segmentCount; ++segment)
                if(segment->type == elf::loadedSegment && (segment->flags & elf::writableFlag) != 0)
                    storage.add({loaded->base + segment->address, segment->bytes});
                else if(segment->type == elf::threadLocalSegment && loaded->threadLocals != nullptr)
                    storage.add({reinterpret_cast<std::uintptr_t>(loaded->threadLocals), segment->bytes});
                else if(segment->type == elf::threadLocalSegment)
                    storage.leaveOut(segment->bytes);
            return --storage.m_modulesLeft == 0 ? 1 : 0;
        }

        ALPAKA_FN_RARE void add(Block block) noexcept
        {
            for(std::size_t b = 0; b != m_count; ++b)
                if(m_blocks[b].bytes < block.bytes)
                {
                    auto const displaced = m_blocks[b];
                    m_blocks[b] = block;
                    block = displaced;
                }
            if(m_count == capacity)
                leaveOut(block.bytes);
            else
                m_blocks[m_count++] = block;
        }

        ALPAKA_FN_RARE void leaveOut(std::size_t bytes) noexcept
        {
            if(bytes > m_largestUnlisted)
                m_largestUnlisted = bytes;
        }

        static constexpr std::size_t capacity = 64;

        std::size_t m_count = 0;
        //! The size of the largest block that has no address yet, or no room in the list.
        std::size_t m_largestUnlisted = elf::listsModules ? 0 : SIZE_MAX;
        //! While the list is made. From 0 it wraps, so all modules are listed.
        std::size_t m_modulesLeft = 0;
        //! Largest first, so that most arrays are compared with few.
        Block m_blocks[capacity]{};
    };
} // namespace alpaka::detail

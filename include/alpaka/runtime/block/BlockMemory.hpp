#pragma once

#include "alpaka/model/HostDevice.hpp"
#include "alpaka/runtime/ThreadKept.hpp"

namespace alpaka::detail
{
    //! More than any current GPU has, so that every GPU kernel runs on the CPU too.
    inline constexpr std::size_t cpuSharedBytes = 256 * std::size_t{1024};

    //! The shared memory of the blocks that one host thread runs for one launch: the dynamic area, then the variables.
    //! It costs nothing until a kernel asks for it, and the host thread keeps the memory for later launches.
    class BlockMemory
    {
    public:
        //! Shared variables get `variableBytes` on top of the dynamic area, since their size is unknown until the
        //! kernel runs.
        explicit BlockMemory(std::size_t dynamicBytes, std::size_t variableBytes = cpuSharedBytes)
            : m_used(dynamicBytes)
            , m_capacity(dynamicBytes + variableBytes)
        {
        }

        BlockMemory(BlockMemory const&) = delete;
        auto operator=(BlockMemory const&) -> BlockMemory& = delete;

        ~BlockMemory()
        {
            if(m_area != nullptr)
                giveBack(m_area);
        }

        [[nodiscard]] auto dynamicArea() -> std::byte*
        {
            if(m_area == nullptr)
                m_area = takeArea();
            return m_area->bytes;
        }

        //! Where the address of a variable is kept.
        template<typename TStorage, std::size_t Id>
        [[nodiscard]] auto addressOf() -> void*&
        {
            static_assert(alignof(TStorage) <= alignof(Area), "A shared variable is aligned to at most 4096 bytes.");
            static char key;
            for(std::size_t v = 0; v != m_count; ++v)
                if(m_area->variables[v].key == &key)
                    return m_area->variables[v].address;
            return declare(&key, sizeof(TStorage), alignof(TStorage));
        }

        //! The bytes of the dynamic area and of the variables declared so far.
        [[nodiscard]] auto usedBytes() const -> std::size_t
        {
            return m_used;
        }

    private:
        struct Variable
        {
            void const* key;
            void* address;
        };

        static constexpr std::size_t maxVariables = 1024;

        struct alignas(4096) Area
        {
            std::byte bytes[2 * cpuSharedBytes];
            Variable variables[maxVariables];
        };

        //! This thread's cached Area. Null while a launch uses it, so a launch from inside a kernel gets a new one.
        static auto spare() -> std::unique_ptr<Area>&
        {
            return ThreadKept<std::unique_ptr<Area>>::get();
        }

        ALPAKA_FN_OUTLINED static auto takeArea() -> Area*
        {
            return spare() != nullptr ? spare().release() : new Area;
        }

        ALPAKA_FN_OUTLINED static void giveBack(Area* area)
        {
            spare().reset(area);
        }

        ALPAKA_FN_OUTLINED auto declare(void const* key, std::size_t bytes, std::size_t alignment) -> void*&
        {
            auto const offset = roundUp(m_used, alignment);
            if(offset + bytes > m_capacity)
                fail("a block needs ", offset + bytes, " bytes of shared memory; the limit is ", m_capacity);
            if(m_count == maxVariables)
                fail("a kernel declares more than ", maxVariables, " shared variables");
            auto* const address = dynamicArea() + offset;
            m_used = offset + bytes;
            m_area->variables[m_count] = {key, address};
            return m_area->variables[m_count++].address;
        }

        Area* m_area = nullptr;
        std::size_t m_count = 0;
        std::size_t m_used;
        std::size_t m_capacity;
    };
} // namespace alpaka::detail

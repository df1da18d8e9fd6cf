#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace alpaka::mpi::detail
{
    //! Memory that later messages use again: pinning pages or freeing a GPU's memory takes longer than most of them.
    class Spares
    {
    public:
        struct Kind
        {
            //! The type of the device that holds the memory, or of the platform that has pinned it.
            std::string_view provider;
            int device;
            std::size_t alignment;

            friend auto operator==(Kind const&, Kind const&) -> bool = default;
        };

        //! The block is in use while a copy of the result lives. A new one, from `allocate(bytes, alignment)`,
        //! replaces the idle ones of its kind.
        template<typename TAllocate>
        auto borrow(Kind const& kind, std::size_t bytes, TAllocate const& allocate) -> std::shared_ptr<void>
        {
            auto const isIdle = [&](Block const& block) { return block.kind == kind && block.memory.use_count() == 1; };
            for(auto const& block : m_blocks)
                if(isIdle(block) && block.bytes >= bytes)
                    return block.memory;
            std::erase_if(m_blocks, isIdle);
            m_blocks.push_back({kind, bytes, allocate(bytes, kind.alignment)});
            return m_blocks.back().memory;
        }

    private:
        struct Block
        {
            Kind kind;
            std::size_t bytes;
            std::shared_ptr<void> memory;
        };

        std::vector<Block> m_blocks;
    };
} // namespace alpaka::mpi::detail

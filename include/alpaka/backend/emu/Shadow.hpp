#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

namespace alpaka::detail
{
    //! Shadow memory: a zeroed `TCell` for every address, created on demand. A page holds the cells of addresses that
    //! are four bytes apart.
    template<typename TCell>
    class Shadow
    {
    public:
        auto operator[](std::uintptr_t address) -> TCell&
        {
            auto const key = keyOf(address);
            auto& cached = cacheSlotFor(key);
            if(cached.page == nullptr || cached.key != key)
            {
                auto& page = m_pages[key];
                if(!page)
                    page = std::make_unique<Page>();
                cached = {key, page.get()};
            }
            return cached.page->cells[address / 4 % pageCells];
        }

        //! Null if the cell has not been made.
        [[nodiscard]] auto find(std::uintptr_t address) -> TCell*
        {
            if(m_pages.empty())
                return nullptr;
            auto const key = keyOf(address);
            auto& cached = cacheSlotFor(key);
            if(cached.key != key)
            {
                auto const found = m_pages.find(key);
                cached = {key, found == m_pages.end() ? nullptr : found->second.get()};
            }
            return cached.page == nullptr ? nullptr : &cached.page->cells[address / 4 % pageCells];
        }

        [[nodiscard]] auto bytes() const -> std::size_t
        {
            return m_pages.size() * sizeof(Page);
        }

    private:
        static constexpr std::size_t pageCells = 256;

        struct Page
        {
            TCell cells[pageCells];
        };

        struct CachedPage
        {
            std::uint64_t key = 0;
            Page* page = nullptr;
        };

        static auto keyOf(std::uintptr_t address) -> std::uint64_t
        {
            return address / (4 * pageCells) * 4 + address % 4;
        }

        auto cacheSlotFor(std::uint64_t key) -> CachedPage&
        {
            return m_cache[key * 0x9e3779b97f4a7c15U >> 58U];
        }

        std::unordered_map<std::uint64_t, std::unique_ptr<Page>> m_pages;
        CachedPage m_cache[64];
    };
} // namespace alpaka::detail

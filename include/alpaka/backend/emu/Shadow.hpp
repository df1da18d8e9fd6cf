#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

namespace alpaka::detail
{
    //! A zeroed `TCell` for every address, made on demand. Addresses four bytes apart share a page.
    template<typename TCell>
    class Shadow
    {
    public:
        auto operator[](std::uintptr_t address) -> TCell&
        {
            auto const key = keyOf(address);
            auto& recent = recentFor(key);
            if(recent.page == nullptr || recent.key != key)
            {
                auto& page = m_pages[key];
                if(!page)
                    page = std::make_unique<Page>();
                recent = {key, page.get()};
            }
            return recent.page->cells[address / 4 % pageCells];
        }

        //! Null if the cell has not been made.
        [[nodiscard]] auto find(std::uintptr_t address) -> TCell*
        {
            if(m_pages.empty())
                return nullptr;
            auto const key = keyOf(address);
            auto& recent = recentFor(key);
            if(recent.key != key)
            {
                auto const found = m_pages.find(key);
                recent = {key, found == m_pages.end() ? nullptr : found->second.get()};
            }
            return recent.page == nullptr ? nullptr : &recent.page->cells[address / 4 % pageCells];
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

        struct Recent
        {
            std::uint64_t key = 0;
            Page* page = nullptr;
        };

        static auto keyOf(std::uintptr_t address) -> std::uint64_t
        {
            return address / (4 * pageCells) * 4 + address % 4;
        }

        auto recentFor(std::uint64_t key) -> Recent&
        {
            return m_recent[key * 0x9e3779b97f4a7c15U >> 58U];
        }

        std::unordered_map<std::uint64_t, std::unique_ptr<Page>> m_pages;
        Recent m_recent[64];
    };
} // namespace alpaka::detail

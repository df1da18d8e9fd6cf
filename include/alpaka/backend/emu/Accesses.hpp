#pragma once

// How the race finder remembers accesses: those of the running thread by value, and earlier ones by address.

#include "alpaka/backend/emu/KernelFacts.hpp"

#include <cstdint>
#include <cstring>
#include <memory>
#include <unordered_map>

namespace alpaka::detail
{
    //! An element that the running thread has indexed, with the bytes that it held then.
    struct Touched
    {
        static constexpr std::size_t maxBytes = 64;
        static constexpr std::size_t maxRank = 4;

        unsigned char const* address;
        //! 0 once it is known to have been indexed for an atomic.
        std::size_t bytes;
        bool shared;
        bool hasMembers;
        std::size_t rank;
        std::ptrdiff_t index[maxRank];
        std::ptrdiff_t extents[maxRank];
        unsigned char before[maxBytes];

        void assign(IndexedElement const& element)
        {
            address = static_cast<unsigned char const*>(element.address);
            bytes = element.bytes;
            shared = element.shared;
            hasMembers = element.hasMembers;
            rank = element.rank;
            for(std::size_t d = 0; d != rank && d != maxRank; ++d)
            {
                index[d] = element.index[d];
                extents[d] = element.extents[d];
            }
            for(std::size_t b = 0; b != element.bytes; ++b)
                before[b] = load(b);
        }

        [[nodiscard]] auto holds(void const* target) const -> bool
        {
            return addressOf(target) - addressOf(address) < bytes;
        }

        [[nodiscard]] auto hasChanged() const -> bool
        {
            return std::memcmp(before, address, bytes) != 0;
        }

        //! Like `hasChanged`, but no data race while other streams update the element atomically.
        [[nodiscard]] auto hasChangedAmidAtomics() const -> bool
        {
            for(std::size_t b = 0; b != bytes; ++b)
                if(before[b] != load(b))
                    return true;
            return false;
        }

        //! A bit for each of the four bytes from `offset` on that has changed.
        [[nodiscard]] auto changedBytes(std::size_t offset) const -> unsigned
        {
            unsigned changed = 0;
            for(auto b = offset; b != offset + 4 && b != bytes; ++b)
                changed |= (before[b] != address[b] ? 1U : 0U) << (b - offset);
            return changed;
        }

        [[nodiscard]] auto name() const -> std::string
        {
            auto const shown = smaller(rank, maxRank);
            return message(
                "the element ",
                KernelFacts::text({index, index + shown}),
                " of the extents ",
                KernelFacts::text({extents, extents + shown}),
                shown == rank ? "" : " (in the first dimensions)");
        }

    private:
        //! Atomic, since the element may have been indexed for an atomic operation, which other streams make too.
        [[nodiscard]] auto load(std::size_t byte) const -> unsigned char
        {
            return __atomic_load_n(address + byte, __ATOMIC_RELAXED);
        }
    };

    //! Shadow memory: a zeroed `TCell` for every address, created on demand. A page holds the cells of addresses that
    //! are four bytes apart, so that aligned elements need a quarter of the pages.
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

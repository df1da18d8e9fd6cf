#pragma once

#include "alpaka/backend/emu/KernelFacts.hpp"

#include <cstring>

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

        //! Slower, but safe while other streams update the element.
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
        //! Other streams may be updating an element whose address is taken for an atomic.
        [[nodiscard]] auto load(std::size_t byte) const -> unsigned char
        {
            return __atomic_load_n(address + byte, __ATOMIC_RELAXED);
        }
    };
} // namespace alpaka::detail

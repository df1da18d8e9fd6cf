#pragma once

#include "alpaka/backend/emu/Memory.hpp"

#include <algorithm>

namespace alpaka::detail
{
    //! A copy of a kernel's parameters in which each word that points to freed memory points to poison instead. Such a
    //! word may be padding that holds a stale address, so only an access through it is an error.
    class Decoys
    {
    public:
        Decoys(void const* parameters, std::size_t bytes, EmuBuffers const& freed) : m_parameters(bytes)
        {
            auto* const copy = static_cast<std::byte*>(std::memcpy(m_parameters.first(), parameters, bytes));
            for(auto const& original : freed)
            {
                auto const& decoy = m_buffers.emplace_back(std::make_shared<GuardedMemory>(original->bytes()));
                decoy->fillElements(emuPoison);
                for(std::uintptr_t offset = 0, word = 0; offset + sizeof word <= bytes; offset += sizeof word)
                {
                    std::memcpy(&word, copy + offset, sizeof word);
                    if(original->isNear(word))
                        word += addressOf(decoy->first()) - addressOf(original->first());
                    std::memcpy(copy + offset, &word, sizeof word);
                }
            }
        }

        [[nodiscard]] auto parameters() const -> void const*
        {
            return m_parameters.first();
        }

        [[nodiscard]] auto buffers() const -> EmuBuffers const&
        {
            return m_buffers;
        }

        [[nodiscard]] auto areWritten() const -> bool
        {
            for(auto const& decoy : m_buffers)
                if(auto const* const first = static_cast<unsigned char const*>(decoy->first());
                   std::any_of(first, first + decoy->bytes(), [](unsigned char byte) { return byte != emuPoison; }))
                    return true;
            return false;
        }

    private:
        GuardedMemory m_parameters;
        EmuBuffers m_buffers;
    };
} // namespace alpaka::detail

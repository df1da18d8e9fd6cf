#pragma once

#include "machine/Memory.hpp"
#include "runtime/Call.hpp"

#include <cstring>

namespace ptxrun
{
    //! The size of a copy or a fill.
    struct Shape
    {
        Word rowBytes = 0;
        Word rows = 1;
        Word slices = 1;

        [[nodiscard]] auto isEmpty() const -> bool
        {
            return rowBytes == 0 || rows == 0 || slices == 0;
        }
    };

    //! One side of a copy, or the target of a fill. Its shape must not be empty.
    class Region
    {
    public:
        //! Fails the call unless the region is pageable memory or lies within one allocation.
        Region(Word address, Shape shape, Word rowPitch = 0, Word slicePitch = 0)
            : m_address(address)
            , m_shape(shape)
            , m_rowPitch(rowPitch)
            , m_slicePitch(slicePitch)
            , m_allocation(memory().find(address))
        {
            auto const span
                = __uint128_t{shape.slices - 1} * slicePitch + __uint128_t{shape.rows - 1} * rowPitch + shape.rowBytes;
            require(span <= ~address);
            if(isPageable())
                require(address != 0 && !memory().isDeviceAddress(address));
            else
                require(m_allocation->contains(address, static_cast<Word>(span)));
        }

        [[nodiscard]] auto shape() const -> Shape
        {
            return m_shape;
        }

        [[nodiscard]] auto isPageable() const -> bool
        {
            return m_allocation == nullptr;
        }

        [[nodiscard]] auto isOnHost() const -> bool
        {
            return isPageable() || m_allocation->origin == Origin::pinned;
        }

        [[nodiscard]] auto isDeviceOnly() const -> bool
        {
            return !isPageable() && m_allocation->isDeviceOnly();
        }

        //! Null for pageable memory.
        [[nodiscard]] auto allocation() const -> Allocation const*
        {
            return m_allocation.get();
        }

        void fill(int byte) const
        {
            requireAlive();
            for(Word slice = 0; slice != m_shape.slices; ++slice)
                for(Word row = 0; row != m_shape.rows; ++row)
                    std::memset(storageOf(slice, row), byte, m_shape.rowBytes);
        }

        //! `source` has the same shape.
        void copyFrom(Region const& source) const
        {
            requireAlive();
            source.requireAlive();
            for(Word slice = 0; slice != m_shape.slices; ++slice)
                for(Word row = 0; row != m_shape.rows; ++row)
                    copyRow(storageOf(slice, row), source.storageOf(slice, row));
        }

    private:
        void requireAlive() const
        {
            if(!isPageable() && (m_allocation->isDormant || memory().find(m_address) != m_allocation))
                undefinedBehaviour(formatted("a queued copy or fill reaches %#lx, which has been freed", m_address));
        }

        [[nodiscard]] auto storageOf(Word slice, Word row) const -> void*
        {
            auto const address = m_address + slice * m_slicePitch + row * m_rowPitch;
            return isPageable() ? pointerTo(address) : m_allocation->storageAt(address);
        }

        void copyRow(void* to, void const* from) const
        {
            auto const distance = std::max(addressOf(to), addressOf(from)) - std::min(addressOf(to), addressOf(from));
            if(distance < m_shape.rowBytes)
                undefinedBehaviour(formatted("the copy to %#lx overlaps its source", m_address));
            std::memcpy(to, from, m_shape.rowBytes);
        }

        Word m_address;
        Shape m_shape;
        Word m_rowPitch;
        Word m_slicePitch;
        AllocationPtr m_allocation;
    };
} // namespace ptxrun

#pragma once

#include "alpaka/backend/gpu/Marker.hpp"
#include "alpaka/launch/Constant.hpp"

#include <list>

namespace alpaka::detail
{
    //! What a source file that uses `asConstant` takes of its 64 KiB of constant memory.
    struct alignas(maxConstantAlignment) ConstantPool
    {
        std::byte bytes[constantMemBytes];
    };

    //! Lends parts of one device's ConstantPool to launches.
    template<typename TApi>
    class ConstantSlots
    {
    public:
        struct Slot
        {
            std::size_t offset;
            std::size_t bytes;
            typename TApi::Stream stream;
            //! Behind the last launch that reads it; null while a host thread is queueing that launch.
            std::shared_ptr<Marker<TApi>> lastUse;
        };

        //! Null if the pool is full: waiting for another stream could deadlock.
        auto take(std::size_t bytes, typename TApi::Stream stream) -> Slot*
        {
            std::lock_guard const lock(m_mutex);
            // A stream may refill its own slot at once, because its copy runs after its earlier kernel.
            for(auto& slot : m_slots)
                if(slot.lastUse && slot.stream == stream && slot.bytes >= bytes)
                {
                    slot.lastUse.reset();
                    return &slot;
                }
            m_slots.remove_if([](Slot const& slot) { return slot.lastUse && slot.lastUse->isReached(); });
            std::size_t offset = 0;
            auto next = m_slots.begin();
            for(; next != m_slots.end() && offset + bytes > next->offset; ++next)
                offset = roundUp(next->offset + next->bytes, maxConstantAlignment);
            return offset + bytes > sizeof(ConstantPool) ? nullptr
                                                         : &*m_slots.insert(next, {offset, bytes, stream, nullptr});
        }

        //! Call it after the launch, also one that failed. If this throws, the slot is never lent again.
        void giveBack(Slot& slot, DevGpu<TApi> const& dev)
        {
            auto marker = Marker<TApi>::at(dev, slot.stream);
            std::lock_guard const lock(m_mutex);
            slot.lastUse = std::move(marker);
        }

        template<typename TFile>
        static auto of(DevGpu<TApi> const& dev) -> ConstantSlots&
        {
            static auto* const byDevice = new std::vector<ConstantSlots>(PlatformGpu<TApi>::allFacts().size());
            return (*byDevice)[static_cast<std::size_t>(dev.getNativeHandle())];
        }

    private:
        std::mutex m_mutex;
        //! By rising offset.
        std::list<Slot> m_slots;
    };
} // namespace alpaka::detail

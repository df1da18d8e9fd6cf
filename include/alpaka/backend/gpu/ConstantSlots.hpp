#pragma once

#include "alpaka/launch/Constant.hpp"

#include <atomic>
#include <mutex>
#include <vector>

namespace alpaka::detail
{
    //! The part of its 64 KiB of constant memory that a source file reserves for `asConstant`.
    struct alignas(maxConstantAlignment) ConstantPool
    {
        std::byte bytes[constantMemBytes];
    };

    //! A part of a ConstantPool, which is reserved for as long as the launches that read it keep the lease alive.
    struct ConstantLease
    {
        std::size_t offset = 0;
        //! True until the launch that took the lease has queued its upload and its kernel.
        std::atomic<bool> beingFilled{true};
    };

    //! Lends parts of one device's ConstantPool. It keeps no handle of the runtime, so it outlasts a device's reset.
    class ConstantSlots
    {
    public:
        //! Null if the pool is full: waiting for another stream could deadlock.
        auto take(std::size_t bytes, void const* stream) -> std::shared_ptr<ConstantLease>
        {
            std::lock_guard const lock(m_mutex);
            // A stream may refill its own slot at once, because its copy runs after its earlier kernel.
            for(auto const& slot : m_slots)
                if(slot.stream == stream && slot.bytes >= bytes)
                    if(auto lease = slot.lease.lock(); lease && !lease->beingFilled.exchange(true))
                        return lease;
            std::erase_if(m_slots, [](Slot const& slot) { return slot.lease.expired(); });
            std::size_t offset = 0;
            auto next = m_slots.begin();
            for(; next != m_slots.end() && offset + bytes > next->offset; ++next)
                offset = roundUp(next->offset + next->bytes, maxConstantAlignment);
            if(offset + bytes > sizeof(ConstantPool))
                return nullptr;
            auto lease = std::make_shared<ConstantLease>();
            lease->offset = offset;
            m_slots.insert(next, {offset, bytes, stream, lease});
            return lease;
        }

    private:
        struct Slot
        {
            std::size_t offset;
            std::size_t bytes;
            void const* stream;
            std::weak_ptr<ConstantLease> lease;
        };

        std::mutex m_mutex;
        //! Sorted by offset.
        std::vector<Slot> m_slots;
    };
} // namespace alpaka::detail

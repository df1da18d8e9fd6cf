#pragma once

#include "alpaka/target/Forks.hpp"

#include <list>
#include <memory>
#include <vector>

namespace alpaka::detail
{
    //! The living objects of one type in the whole program, so that a device can find its queues. Each `TKey` has a
    //! list of its own.
    template<typename T, typename TKey = void>
    class ALPAKA_PROCESS_WIDE Registry
    {
    public:
        [[gnu::cold]] ALPAKA_FN_OUTLINED static void add(std::shared_ptr<T> const& object)
        {
            auto& self = detail::processWide<Registry>();
            std::lock_guard const lock(self.m_mutex);
            auto slot = self.m_slots.begin();
            while(slot != self.m_slots.end() && !slot->expired())
                ++slot;
            (slot != self.m_slots.end() ? *slot : self.m_slots.emplace_back()) = object;
        }

        //! Holds no lock while it calls `visit(shared pointer)`.
        template<typename TVisit>
        static void forEach(TVisit const& visit)
        {
            auto& self = detail::processWide<Registry>();
            std::unique_lock lock(self.m_mutex);
            for(auto const& slot : self.m_slots)
                if(auto object = slot.lock())
                {
                    lock.unlock();
                    visit(std::exchange(object, nullptr));
                    lock.lock();
                }
        }

        static auto living() -> std::vector<std::shared_ptr<T>>
        {
            std::vector<std::shared_ptr<T>> objects;
            forEach([&](std::shared_ptr<T> object) { objects.push_back(std::move(object)); });
            return objects;
        }

    private:
        ForkSafeMutex m_mutex;
        //! Reused and never erased, so that a walk can go on after it has let go of the lock.
        std::list<std::weak_ptr<T>> m_slots;
    };
} // namespace alpaka::detail

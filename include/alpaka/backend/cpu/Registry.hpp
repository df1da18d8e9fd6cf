#pragma once

#include "alpaka/core/Config.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace alpaka::detail
{
    //! The living objects of one type in the whole program, so that a device can find its queues.
    template<typename T>
    class ALPAKA_PROCESS_WIDE Registry
    {
    public:
        [[gnu::cold]] ALPAKA_FN_OUTLINED static void add(std::shared_ptr<T> const& object)
        {
            std::lock_guard const lock(state().mutex);
            auto** at = &state().first;
            while(*at != nullptr && !(*at)->object.expired())
                at = &(*at)->next;
            if(*at == nullptr)
                *at = new Entry;
            (*at)->object = object;
        }

        static auto living() -> std::vector<std::shared_ptr<T>>
        {
            std::vector<std::shared_ptr<T>> objects;
            std::lock_guard const lock(state().mutex);
            for(auto const* entry = state().first; entry != nullptr; entry = entry->next)
                if(auto object = entry->object.lock())
                    objects.push_back(std::move(object));
            return objects;
        }

    private:
        //! Reused, never freed: global handles may outlive any destructor.
        struct Entry
        {
            std::weak_ptr<T> object;
            Entry* next = nullptr;
        };

        struct State
        {
            std::mutex mutex;
            Entry* first = nullptr;
        };

        static auto state() -> State&
        {
            static auto* const created = new State;
            return *created;
        }
    };
} // namespace alpaka::detail

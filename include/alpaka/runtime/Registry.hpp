#pragma once

#include "alpaka/target/Forks.hpp"

#include <algorithm>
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
            ForkLock const lock;
            auto& [first, cursor] = state();
            // Tries a few nodes for an expired one to reuse, starting where the previous call stopped.
            for(int looked = 0; looked != 4 && first != nullptr; ++looked)
            {
                cursor = cursor == nullptr || cursor->next == nullptr ? first : cursor->next;
                if(cursor->object.expired())
                {
                    cursor->object = object;
                    return;
                }
            }
            first = new Node{object, first};
        }

        static auto living() -> std::vector<std::shared_ptr<T>>
        {
            std::vector<std::shared_ptr<T>> objects;
            ForkLock const lock;
            for(auto const* node = state().first; node != nullptr; node = node->next)
                if(auto object = node->object.lock())
                    objects.push_back(std::move(object));
            std::reverse(objects.begin(), objects.end());
            return objects;
        }

        //! Needs no memory, and holds no lock while it calls `visit(object)`.
        template<typename TVisit>
        static void forEach(TVisit const& visit)
        {
            auto const locked = [](auto const& read)
            {
                ForkLock const lock;
                return read();
            };
            for(auto const* node = locked([] { return state().first; }); node != nullptr; node = node->next)
                if(auto const object = locked([node] { return node->object.lock(); }))
                    visit(*object);
        }

    private:
        //! Reused, never freed: global handles may outlive any destructor.
        struct Node
        {
            std::weak_ptr<T> object;
            Node* next = nullptr;
        };

        struct State
        {
            Node* first = nullptr;
            Node* cursor = nullptr;
        };

        static auto state() -> State&
        {
            return detail::processWideConstinit<State>();
        }
    };
} // namespace alpaka::detail

#pragma once

#include "standin/Call.hpp"
#include "standin/Refusal.hpp"

#include <bit>
#include <cstdint>
#include <map>
#include <memory>

namespace standin
{
    //! The live objects of one kind. A handle is a number that is never used twice, so a stale one is always caught.
    //! A null handle fails the call with `NullStatus`.
    template<typename THandle, typename TObject, auto NullStatus>
    class HandleTable
    {
    public:
        //! `kind` names the objects in messages.
        explicit HandleTable(char const* kind) : m_kind(kind)
        {
        }

        auto add(std::shared_ptr<TObject> object) -> THandle
        {
            m_last += sizeof(void*);
            auto const handle = std::bit_cast<THandle>(m_last);
            m_objects[handle] = std::move(object);
            return handle;
        }

        [[nodiscard]] auto at(THandle handle) const -> std::shared_ptr<TObject>
        {
            if(handle == nullptr)
                throw FailedCall<decltype(NullStatus)>{NullStatus};
            auto const found = m_objects.find(handle);
            if(found == m_objects.end())
                undefinedBehaviour(
                    formatted("the %s %p is destroyed, or never existed", m_kind, static_cast<void*>(handle)));
            return found->second;
        }

        //! Work that is under way keeps the object alive.
        auto remove(THandle handle) -> std::shared_ptr<TObject>
        {
            auto object = at(handle);
            m_objects.erase(handle);
            return object;
        }

        void removeAllOf(int device)
        {
            std::erase_if(m_objects, [=](auto const& entry) { return entry.second->device == device; });
        }

    private:
        char const* m_kind;
        std::uintptr_t m_last = 0x1000;
        std::map<THandle, std::shared_ptr<TObject>> m_objects;
    };
} // namespace standin
